//! Octad: chess on the 4x4 board in the a1 corner. Its pawns start on the back rank, and it castles three ways.

mod castling;

use super::fen::{self, FenError};
use super::{Description, Position, Setup, SetupError, Variant};
use crate::generators::pawn::PawnRanks;
use crate::generators::{Masks, MoveSink, Wanted, attacks, bishop, knight, pawn, queen, rook};
use crate::models::{Bitboard, Color, Delta, Kind, Move};
use crate::state::Record;
use crate::update;

pub(super) const OCTAD: Description = Description {
    name: "octad",
    title: "Octad",
    cecp_name: "octad",
    aliases: &[],
    start_fen: "ppkn/4/4/NKPP w NCFncf - 0 1",
    size: 4,
    pawn_rank: 0,
    move_rule: 25,
    castling: &castling::RULES,
    draws_need_claim: false,
    has_two_leg_moves: true,
    is_zugzwang_common: true,
    assemble: |setup| Ok(Octad::from_setup(setup)?.into()),
    ..super::chess::CHESS
};

const AREA: Bitboard = Variant::Octad.area();

/// A position of Octad.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Octad {
    record: Record,
}

#[inline(always)]
fn pawn_ranks(side: Color) -> PawnRanks {
    PawnRanks { skipped: Bitboard::rank(side.pick(1, 2)), promotion: Bitboard::rank(side.pick(3, 0)) }
}

impl Octad {
    /// The start position.
    pub fn start() -> Octad {
        Octad::from_ofen(OCTAD.start_fen).expect("the start position is valid")
    }

    /// Reads an OFEN.
    pub fn from_ofen(text: &str) -> Result<Octad, FenError> {
        Ok(Octad::from_setup(fen::read(text, Variant::Octad)?)?)
    }

    /// Checks a setup, and drops the castling and en passant rights that its board contradicts.
    pub fn from_setup(mut setup: Setup) -> Result<Octad, SetupError> {
        let unpromoted = |side| setup.board.pieces(side, Kind::Pawn) & pawn_ranks(side).promotion;
        setup.check(AREA, unpromoted(Color::White) | unpromoted(Color::Black))?;
        setup.castling_rights &= castling::possible_rights(&setup.board);
        let skipped_rank = pawn_ranks(!setup.side_to_move).skipped;
        setup.en_passant = setup.en_passant.filter(|&square| setup.was_just_skipped(square, skipped_rank));
        Ok(Octad { record: setup.into_record() })
    }

    /// The same position with its clocks, but with no moves to take back or to repeat.
    pub fn without_history(&self) -> Octad {
        Octad { record: Setup::of(self).into_record() }
    }
}

impl Position for Octad {
    #[inline(always)]
    fn variant(&self) -> Variant {
        Variant::Octad
    }

    #[inline(always)]
    fn record(&self) -> &Record {
        &self.record
    }

    fn recent(&self) -> Self {
        Octad { record: self.record.recent() }
    }

    #[inline(always)]
    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        let masks = Masks::new(self.board(), self.side_to_move(), self.king_safety(), wanted, AREA);
        pawn::generate(&masks, pawn_ranks(masks.us), self.en_passant(), sink);
        knight::generate(&masks, sink);
        bishop::generate(&masks, sink);
        rook::generate(&masks, sink);
        queen::generate(&masks, sink);
        // With so few enemies, listing all that they attack is quicker than asking about each of the king's squares.
        let attacked = attacks::attacked_by(masks.board, !masks.us, masks.occupied ^ masks.king.bitboard());
        masks.emit(masks.king, attacks::king(masks.king) & !attacked, sink);
        castling::generate(&masks, self.castling_rights(), sink);
    }

    #[inline(always)]
    fn delta(&self, mv: Move) -> Delta {
        Delta::of(self.board(), mv, castling::destinations)
    }

    /// Unlike chess, losing a right restarts the clock, and every double step names its skipped square.
    #[inline(always)]
    fn make(&mut self, mv: Move) -> Delta {
        let (delta, rights) = (self.delta(mv), self.castling_rights());
        let skipped = update::make(&mut self.record, mv, &delta);
        self.record.state.set_en_passant(skipped);
        if self.castling_rights() != rights {
            self.record.state.restart_clock();
        }
        delta
    }

    fn pass(&mut self) {
        update::pass(&mut self.record);
    }

    #[inline(always)]
    fn unmake(&mut self) {
        update::unmake(&mut self.record);
    }
}
