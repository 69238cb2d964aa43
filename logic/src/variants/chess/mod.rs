//! Chess, and Chess960, which differs only in where the kings and rooks start.

pub(super) mod castling;

use super::fen::{self, FenError};
use super::{Description, Position, Setup, SetupError, Variant};
use crate::generators::pawn::{self, PawnRanks};
use crate::generators::{Masks, MoveSink, Wanted, castling::destinations, combiner};
use crate::models::{Bitboard, Board, Color, Delta, Kind, Move, Piece, Square};
use crate::state::{Chess, Record};
use crate::update;

pub(super) const CHESS: Description = Description {
    name: "chess",
    title: "Chess",
    cecp_name: "normal",
    aliases: &["standard", "classical", "fromposition"],
    start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    size: 8,
    pawn_rank: 1,
    move_rule: 50,
    castling: &castling::RULES,
    is_shuffled: false,
    draws_need_claim: true,
    counts_checks: false,
    has_drops: false,
    has_two_leg_moves: false,
    is_zugzwang_common: false,
    assemble: |setup| Ok(Chess::from_setup_as_needed(setup)?.into()),
};

pub(super) const CHESS960: Description = Description {
    name: "chess960",
    title: "Chess960",
    cecp_name: "fischerandom",
    aliases: &["960", "frc", "fischerrandom"],
    castling: &castling::CHESS960_RULES,
    is_shuffled: true,
    assemble: |setup| Ok(Chess::from_setup(setup, true)?.into()),
    ..CHESS
};

impl Chess {
    /// The standard start position.
    pub fn start() -> Chess {
        Chess { is_chess960: false, ..Chess::start_960(518) }
    }

    /// The Chess960 array with this Scharnagl number, taken modulo 960. Number 518 is the standard one.
    pub fn start_960(number: u32) -> Chess {
        let mut board = Board::EMPTY;
        for (file, kind) in (0..8).zip(back_rank(number as usize % 960)) {
            for side in Color::ALL {
                board.set(Square::new(file, 0).relative_to(side), Some(Piece::new(side, kind)));
                board.set(Square::new(file, 1).relative_to(side), Some(Piece::new(side, Kind::Pawn)));
            }
        }
        let setup = Setup { castling_rights: board.kind(Kind::Rook), ..Setup::new(board, Color::White) };
        Chess { record: setup.into_record(), is_chess960: true }
    }

    /// Checks a setup, and drops the castling and en passant rights that its board contradicts.
    pub fn from_setup(mut setup: Setup, is_chess960: bool) -> Result<Chess, SetupError> {
        let (board, us) = (&setup.board, setup.side_to_move);
        setup.check(Bitboard::FULL, board.kind(Kind::Pawn) & (Bitboard::rank(0) | Bitboard::rank(7)))?;
        setup.castling_rights = castling::possible_rights(setup.castling_rights, board, is_chess960);
        setup.en_passant = setup.en_passant.filter(|&square| {
            setup.was_just_skipped(square, PawnRanks::of_chess(!us).skipped)
                && pawn::en_passant_capturers(board, us, square).any()
        });
        Ok(Chess { record: setup.into_record(), is_chess960 })
    }

    /// Reads a standard FEN. One whose castling rights name other files than a and h gives Chess960.
    pub fn from_fen(text: &str) -> Result<Chess, FenError> {
        Ok(Chess::from_setup_as_needed(fen::read(text, Variant::Chess)?)?)
    }

    /// Standard chess, unless the setup claims castling rights that only Chess960 can honour.
    pub(super) fn from_setup_as_needed(setup: Setup) -> Result<Chess, SetupError> {
        let is_chess960 =
            setup.may_be_chess960 && castling::needs_chess960(setup.castling_rights, &setup.board);
        Chess::from_setup(setup, is_chess960)
    }

    #[inline(always)]
    pub(super) fn masks(&self, wanted: Wanted) -> Masks<'_> {
        Masks::new(self.board(), self.side_to_move(), self.king_safety(), wanted, Bitboard::FULL)
    }
}

/// Reads a Scharnagl number as mixed-radix digits that place the bishops, the queen and the knights.
fn back_rank(number: usize) -> [Kind; 8] {
    const KNIGHT_PAIRS: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    let (first_knight, second_knight) = KNIGHT_PAIRS[number / 96];
    let mut rank = vec![Kind::Rook, Kind::King, Kind::Rook];
    rank.insert(first_knight, Kind::Knight);
    rank.insert(second_knight, Kind::Knight);
    rank.insert(number / 16 % 6, Kind::Queen);
    rank.insert(light.min(dark), Kind::Bishop);
    rank.insert(light.max(dark), Kind::Bishop);
    std::array::from_fn(|file| rank[file])
}

impl Position for Chess {
    #[inline(always)]
    fn variant(&self) -> Variant {
        if self.is_chess960 { Variant::Chess960 } else { Variant::Chess }
    }

    #[inline(always)]
    fn record(&self) -> &Record {
        &self.record
    }

    fn recent(&self) -> Self {
        Chess { record: self.record.recent(), ..*self }
    }

    #[inline(always)]
    fn as_chess(&self) -> Option<&Chess> {
        Some(self)
    }

    #[inline(always)]
    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        combiner::generate(&self.masks(wanted), self.en_passant(), self.castling_rights(), sink);
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        combiner::is_legal(self.masks(Wanted::All), self.en_passant(), self.castling_rights(), mv)
    }

    #[inline(always)]
    fn delta(&self, mv: Move) -> Delta {
        Delta::of(self.board(), mv, destinations)
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Delta {
        let delta = self.delta(mv);
        // A right that cannot be used must stay out of the key, or repetitions would be missed.
        if let Some(skipped) = update::make(&mut self.record, mv, &delta)
            && pawn::en_passant_capturers(self.board(), self.side_to_move(), skipped).any()
        {
            self.record.state.set_en_passant(Some(skipped));
        }
        delta
    }

    #[inline]
    fn pass(&mut self) {
        update::pass(&mut self.record);
    }

    #[inline(always)]
    fn unmake(&mut self) {
        update::unmake(&mut self.record);
    }
}
