//! Crazyhouse: chess in which a captured piece changes sides, and can be dropped back in place of a move.

pub(super) mod fen;
mod key;

use super::{Chess, Description, Position, Setup, SetupError, Variant};
use crate::generators::{MoveSink, Wanted, drops};
use crate::models::{Bitboard, Color, Delta, Kind, Move, Piece, Placed, Pockets};
use crate::state::Record;
use crate::update;

pub(super) const CRAZYHOUSE: Description = Description {
    name: "crazyhouse",
    title: "Crazyhouse",
    cecp_name: "crazyhouse",
    aliases: &["zh"],
    start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1",
    has_drops: true,
    assemble: |setup| Ok(Crazyhouse::from_setup(setup)?.into()),
    ..super::chess::CHESS
};

/// The board's room for pieces. No move changes their number, so no pocket ever holds more.
const MAX_PIECES: u32 = 64;

/// A chess position, two pockets and the marks on promoted pieces, all of which are in its key.
///
/// ```
/// use logic::{game::Game, variants::Variant};
/// let mut game = Game::new(Variant::Crazyhouse);
/// for text in ["e4", "d5", "exd5", "Qxd5", "P@e4"] {
///     game.play_text(text).unwrap();
/// }
/// assert_eq!(game.position().fen(), "rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR[p] b KQkq - 0 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crazyhouse {
    chess: Chess,
    pockets: Pockets,
    promoted: Bitboard,
    /// One for each entry of the chess position's undo stack.
    history: Vec<Undo>,
}

/// What chess's own unmake cannot take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Undo {
    pockets: Pockets,
    promoted: Bitboard,
}

impl Crazyhouse {
    /// Checks a setup.
    pub fn from_setup(mut setup: Setup) -> Result<Crazyhouse, SetupError> {
        let Setup { ref board, pockets, promoted, .. } = setup;
        let holds_king = |&side: &Color| pockets.count(Piece::new(side, Kind::King)) > 0;
        if let Some(side) = Color::ALL.into_iter().find(holds_king) {
            return Err(SetupError::KingInPocket(side));
        }
        if board.occupied().len() + pockets.len() > MAX_PIECES {
            return Err(SetupError::TooManyPieces);
        }
        let promotable = board.occupied() & !board.kind(Kind::Pawn) & !board.kind(Kind::King);
        if let Some(square) = (promoted & !promotable).first() {
            return Err(SetupError::NotPromotable(square));
        }
        setup.castling_rights &= !promoted;
        let mut chess = Chess::from_setup_as_needed(setup)?;
        chess.record.state.key ^= key::pockets(&pockets) ^ key::promoted(promoted);
        Ok(Crazyhouse { chess, pockets, promoted, history: Vec::new() })
    }

    /// Adds `step`, which is 1 or -1, to the pocket's count of `piece`, and returns [`Delta::pocket`].
    #[inline(always)]
    fn change_pocket(&mut self, piece: Piece, step: i8) -> (Piece, u8) {
        let before = self.pockets.count(piece);
        let after = before.wrapping_add_signed(step);
        self.pockets.set(piece, after);
        self.chess.record.state.key ^= key::pocket(piece, before) ^ key::pocket(piece, after);
        (piece, before.max(after))
    }

    /// A mark travels with its piece, and leaves the board with it.
    #[inline(always)]
    fn move_marks(&mut self, mv: Move) {
        let before = self.promoted;
        self.promoted &= !(mv.from().bitboard() | mv.to().bitboard());
        if before.contains(mv.from()) || mv.promotion().is_some() {
            self.promoted |= mv.to().bitboard();
        }
        self.chess.record.state.key ^= key::promoted(before ^ self.promoted);
    }
}

impl Position for Crazyhouse {
    const HAS_DROPS: bool = true;

    #[inline(always)]
    fn variant(&self) -> Variant {
        Variant::Crazyhouse
    }

    #[inline(always)]
    fn record(&self) -> &Record {
        self.chess.record()
    }

    fn recent(&self) -> Self {
        let chess = self.chess.recent();
        let history = self.history[self.history.len() - chess.record.history.len()..].to_vec();
        Crazyhouse { chess, history, ..*self }
    }

    #[inline(always)]
    fn pockets(&self) -> Option<&Pockets> {
        Some(&self.pockets)
    }

    #[inline(always)]
    fn promoted(&self) -> Bitboard {
        self.promoted
    }

    #[inline(always)]
    fn drop_squares(&self, kind: Kind) -> Bitboard {
        if self.pocket(self.side_to_move(), kind) == 0 {
            return Bitboard::EMPTY;
        }
        drops::squares(&self.chess.masks(Wanted::Quiet), kind)
    }

    #[inline]
    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        self.chess.generate(wanted, sink);
        if wanted != Wanted::Noisy {
            for kind in Pockets::KINDS {
                sink.drops(kind, self.drop_squares(kind));
            }
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        match mv.dropped() {
            Some(kind) => self.drop_squares(kind).contains(mv.to()),
            None => self.chess.is_legal(mv),
        }
    }

    #[inline]
    fn delta(&self, mv: Move) -> Delta {
        if mv.is_drop() {
            Delta::of_drop(Placed { piece: self.moving_piece(mv), square: mv.to() })
        } else {
            self.chess.delta(mv)
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Delta {
        let (us, state) = (self.side_to_move(), self.chess.record.state);
        self.history.push(Undo { pockets: self.pockets, promoted: self.promoted });
        let (delta, pocket) = if mv.is_drop() {
            let delta = self.delta(mv);
            update::make_drop(&mut self.chess.record, delta.added);
            (delta, Some(self.change_pocket(delta.added.piece, -1)))
        } else {
            let gain = self.pocket_gain(mv);
            let delta = self.chess.make(mv);
            self.move_marks(mv);
            (delta, gain.map(|kind| self.change_pocket(Piece::new(us, kind), 1)))
        };
        // Captured pieces and advanced pawns can come back, so no move rules out a repetition.
        self.chess.record.state.repeatable_plies = state.repeatable_plies_after_move();
        Delta { pocket, ..delta }
    }

    fn pass(&mut self) {
        self.chess.pass();
        self.history.push(Undo { pockets: self.pockets, promoted: self.promoted });
    }

    #[inline(always)]
    fn unmake(&mut self) {
        let Some(undo) = self.history.pop() else { return };
        self.chess.unmake();
        (self.pockets, self.promoted) = (undo.pockets, undo.promoted);
    }

    /// No piece ever leaves the game.
    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        false
    }

    /// Even a bare king can capture something to drop.
    fn has_winning_material(&self, _side: Color) -> bool {
        true
    }
}
