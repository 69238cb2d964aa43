//! What the search, the notation and the tools need from a position of any variant.

use super::{Chess, Variant};
use crate::containers::MoveList;
use crate::generators::{KingSafety, MoveCounter, MoveFinder, MoveSink, Wanted};
use crate::models::{Bitboard, Board, Cause, Color, Delta, Kind, Move, Outcome, Piece, Pockets, Square};
use crate::state::Record;

/// A position with the moves that led to it. Only this crate implements the trait.
///
/// ```
/// use logic::variants::{Chess, Position};
/// let mut position = Chess::start();
/// let moves = position.legal_moves();
/// assert_eq!(moves.len(), 20);
/// position.make(moves[0]);
/// position.unmake();
/// assert_eq!(position, Chess::start());
/// ```
pub trait Position: Clone + Send + Sync + 'static {
    /// False if no position of this type has drops, so that generic code for them compiles to nothing.
    const HAS_DROPS: bool = false;

    /// The same for counting checks.
    const COUNTS_CHECKS: bool = false;

    /// Its variant.
    fn variant(&self) -> Variant;

    /// The data that all variants share. Only this crate can make or change one.
    #[doc(hidden)]
    fn record(&self) -> &Record;

    /// A copy that keeps only as many moves as the rules need, so that a long game costs the search nothing.
    #[doc(hidden)]
    fn recent(&self) -> Self;

    /// Hands `sink` the wanted legal moves.
    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink);

    /// What the legal move `mv` would do to the board.
    fn delta(&self, mv: Move) -> Delta;

    /// Plays `mv`, which must be legal, and returns what it did to the board.
    fn make(&mut self, mv: Move) -> Delta;

    /// Makes a null move: gives up the turn. The side to move must not be in check.
    fn pass(&mut self);

    /// Takes back the last move or pass, if there is one.
    fn unmake(&mut self);

    /// The position as plain chess or Chess960, which is all that books and tablebases know.
    #[inline(always)]
    fn as_chess(&self) -> Option<&Chess> {
        None
    }

    /// How many more checks White and Black need to win, in a variant that counts them.
    #[inline(always)]
    fn checks_to_win(&self) -> Option<[u8; 2]> {
        None
    }

    /// The pieces in hand, in a variant with drops.
    #[inline(always)]
    fn pockets(&self) -> Option<&Pockets> {
        None
    }

    /// How many pieces of this kind `side` has in hand.
    #[inline(always)]
    fn pocket(&self, side: Color, kind: Kind) -> u8 {
        self.pockets().map_or(0, |pockets| pockets.count(Piece::new(side, kind)))
    }

    /// The promoted pieces, in a variant where they go into the pocket as pawns.
    #[inline(always)]
    fn promoted(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Where the side to move may drop a piece of this kind. Nowhere, if it holds none.
    #[inline(always)]
    fn drop_squares(&self, _kind: Kind) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Hands `sink` the legal drops of this kind that land on `targets`.
    #[inline(always)]
    fn generate_drops(&self, kind: Kind, targets: Bitboard, sink: &mut impl MoveSink) {
        sink.drops(kind, self.drop_squares(kind) & targets);
    }

    /// What the legal move `mv` would put into the mover's pocket.
    #[inline(always)]
    fn pocket_gain(&self, mv: Move) -> Option<Kind> {
        if self.pockets().is_none() || !mv.is_capture() {
            return None;
        }
        let square = mv.victim_square();
        let victim = self.board().piece_on(square)?;
        Some(if self.promoted().contains(square) { Kind::Pawn } else { victim.kind() })
    }

    /// The chess position underneath, in a variant whose moves are all those of chess.
    fn underlying_chess(&self) -> Option<&Chess> {
        self.as_chess()
    }

    /// The piece that the legal move `mv` moves or drops.
    #[inline(always)]
    fn moving_piece(&self, mv: Move) -> Piece {
        match mv.dropped() {
            Some(kind) if Self::HAS_DROPS => Piece::new(self.side_to_move(), kind),
            _ => self.board().piece_on(mv.from()).unwrap_or(Piece::WhitePawn),
        }
    }

    /// Where the piece that makes the legal move `mv` lands. In castling that is not [`Move::to`].
    fn destination(&self, mv: Move) -> Square {
        self.delta(mv).added.square
    }

    /// Where the pieces stand.
    #[inline(always)]
    fn board(&self) -> &Board {
        &self.record().board
    }

    /// Whose turn it is.
    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.record().state.side_to_move
    }

    /// The Zobrist key: a hash of all that counts for repetition.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.record().state.key
    }

    /// The checks and pins against the side to move.
    #[inline(always)]
    fn king_safety(&self) -> KingSafety {
        self.record().state.safety
    }

    /// True if the side to move is in check.
    #[inline(always)]
    fn in_check(&self) -> bool {
        self.king_safety().checkers.any()
    }

    /// The pieces, of both sides, that may still castle with their king.
    #[inline(always)]
    fn castling_rights(&self) -> Bitboard {
        self.record().state.castling_rights
    }

    /// The square that a pawn has just skipped. Chess names it only if the capture is legal.
    #[inline(always)]
    fn en_passant(&self) -> Option<Square> {
        self.record().state.en_passant
    }

    /// The plies that count towards the variant's move rule.
    #[inline(always)]
    fn halfmove_clock(&self) -> u16 {
        self.record().state.halfmove_clock
    }

    /// The number of the move about to be played, from 1. It stops at the largest that a FEN may have.
    fn move_number(&self) -> usize {
        ((self.record().first_ply + self.record().history.len()) / 2 + 1).min(u32::MAX as usize)
    }

    /// Every legal move.
    fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(Wanted::All, &mut moves);
        moves
    }

    /// How many legal moves there are, without listing them.
    #[inline]
    fn count_moves(&self) -> u32 {
        let mut counter = MoveCounter(0);
        self.generate(Wanted::All, &mut counter);
        counter.0
    }

    /// Checks any move at all, such as one from a hash table.
    fn is_legal(&self, mv: Move) -> bool {
        let mut finder = MoveFinder { sought: mv, found: false };
        self.generate(Wanted::All, &mut finder);
        finder.found
    }

    /// True if neither side can win any more.
    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        self.board().has_insufficient_material()
    }

    /// False if the material alone rules out a win by `side`, however badly the opponent plays.
    #[doc(hidden)]
    fn has_winning_material(&self, side: Color) -> bool {
        !self.has_insufficient_material() && self.board().has_mating_material(side)
    }

    /// A win by the variant's own rule, which leaves the position without moves.
    #[inline(always)]
    fn special_outcome(&self) -> Option<Outcome> {
        None
    }

    /// How many plies ago this same position stood on the board, the latest time first. It looks back 200 plies.
    #[inline(always)]
    fn repetitions(&self) -> impl Iterator<Item = usize> {
        let record @ Record { state, .. } = self.record();
        // It takes both sides two moves to come back.
        (2..=usize::from(state.repeatable_plies) / 2)
            .map(|moves| 2 * moves)
            .filter(|&plies| record.state_before(plies).is_some_and(|earlier| earlier.key == state.key))
    }

    /// True once the move rule's count is full. A mate on that very move still outranks it.
    #[inline(always)]
    fn move_rule_reached(&self) -> bool {
        self.halfmove_clock() >= 2 * u16::from(self.variant().move_rule())
    }

    /// How the rules end the game here, draws that chess grants only on a claim included.
    fn outcome(&self) -> Option<Outcome> {
        if let Some(outcome) = self.special_outcome() {
            return Some(outcome);
        }
        let draw = match self.count_moves() {
            0 if self.in_check() => return Some(Outcome::win(!self.side_to_move(), Cause::Checkmate)),
            0 => Cause::Stalemate,
            _ if self.has_insufficient_material() => Cause::InsufficientMaterial,
            _ if self.repetitions().nth(1).is_some() => Cause::Repetition,
            _ if self.move_rule_reached() => Cause::MoveRule(self.variant().move_rule()),
            _ => return None,
        };
        Some(Outcome::draw(draw))
    }
}

/// Makes `mv`, calls `visit` on the resulting position, and unmakes it.
pub fn after_move<P: Position, T>(position: &mut P, mv: Move, visit: impl FnOnce(&mut P) -> T) -> T {
    position.make(mv);
    let result = visit(position);
    position.unmake();
    result
}

/// Plays a move of a recorded line, which may be [`Move::PASS`].
pub fn make_or_pass(position: &mut impl Position, mv: Move) {
    if mv == Move::PASS {
        position.pass();
    } else {
        position.make(mv);
    }
}
