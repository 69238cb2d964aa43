//! A position whose variant is chosen at run time.

use super::chess::castling;
use super::{Chess, Crazyhouse, Octad, Position, ThreeCheck, Variant};
use crate::generators::{MoveSink, Wanted};
use crate::models::{Bitboard, Color, Delta, Kind, Move, Outcome, Pockets};
use crate::state::Record;

/// A position of any variant. Hot loops match on it once, and then work with the type inside.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::From)]
pub enum AnyPosition {
    /// Chess or Chess960.
    Chess(Chess),
    /// Three-check.
    ThreeCheck(ThreeCheck),
    /// Octad.
    Octad(Octad),
    /// Crazyhouse.
    Crazyhouse(Crazyhouse),
}

impl AnyPosition {
    /// A variant's start position.
    pub fn start(variant: Variant) -> AnyPosition {
        AnyPosition::from_fen(variant, variant.start_fen()).expect("the start position is valid")
    }

    /// A start position for a new game. `number`, taken modulo 960, chooses it if the variant is shuffled.
    pub fn numbered_start(variant: Variant, number: u32) -> AnyPosition {
        if variant.is_shuffled() { Chess::start_960(number).into() } else { AnyPosition::start(variant) }
    }

    /// True if a UCI engine needs `UCI_Chess960` for this position: in Chess960, and wherever else a king or a
    /// rook may castle from another square than in chess.
    pub fn needs_chess960(&self) -> bool {
        self.variant().is_shuffled() || castling::needs_chess960(self.castling_rights(), self.board())
    }
}

impl Position for AnyPosition {
    const HAS_DROPS: bool = true;
    const COUNTS_CHECKS: bool = true;

    delegate::delegate! {
        to match self {
            AnyPosition::Chess(position) => position,
            AnyPosition::ThreeCheck(position) => position,
            AnyPosition::Octad(position) => position,
            AnyPosition::Crazyhouse(position) => position,
        } {
            fn variant(&self) -> Variant;
            fn record(&self) -> &Record;
            #[into]
            fn recent(&self) -> Self;
            fn as_chess(&self) -> Option<&Chess>;
            fn checks_to_win(&self) -> Option<[u8; 2]>;
            fn pockets(&self) -> Option<&Pockets>;
            fn promoted(&self) -> Bitboard;
            fn drop_squares(&self, kind: Kind) -> Bitboard;
            fn underlying_chess(&self) -> Option<&Chess>;
            fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink);
            fn is_legal(&self, mv: Move) -> bool;
            fn delta(&self, mv: Move) -> Delta;
            fn make(&mut self, mv: Move) -> Delta;
            fn pass(&mut self);
            fn unmake(&mut self);
            fn has_insufficient_material(&self) -> bool;
            fn has_winning_material(&self, side: Color) -> bool;
            fn special_outcome(&self) -> Option<Outcome>;
        }
    }
}
