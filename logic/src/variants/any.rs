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

/// Evaluates `$body` with `$inner` bound to the position inside, whatever its type.
macro_rules! with_inner {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            AnyPosition::Chess($inner) => $body,
            AnyPosition::ThreeCheck($inner) => $body,
            AnyPosition::Octad($inner) => $body,
            AnyPosition::Crazyhouse($inner) => $body,
        }
    };
}

impl AnyPosition {
    /// A variant's first position.
    pub fn start(variant: Variant) -> AnyPosition {
        AnyPosition::from_fen(variant, variant.start_fen()).expect("the first position is valid")
    }

    /// A first position for a new game. `number`, taken modulo 960, chooses it if the variant is shuffled.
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

    fn variant(&self) -> Variant {
        with_inner!(self, inner => inner.variant())
    }

    #[inline]
    fn record(&self) -> &Record {
        with_inner!(self, inner => inner.record())
    }

    fn recent(&self) -> Self {
        with_inner!(self, inner => inner.recent().into())
    }

    fn as_chess(&self) -> Option<&Chess> {
        with_inner!(self, inner => inner.as_chess())
    }

    fn checks_to_win(&self) -> Option<[u8; 2]> {
        with_inner!(self, inner => inner.checks_to_win())
    }

    fn pockets(&self) -> Option<&Pockets> {
        with_inner!(self, inner => inner.pockets())
    }

    fn promoted(&self) -> Bitboard {
        with_inner!(self, inner => inner.promoted())
    }

    fn drop_squares(&self, kind: Kind) -> Bitboard {
        with_inner!(self, inner => inner.drop_squares(kind))
    }

    fn underlying_chess(&self) -> Option<&Chess> {
        with_inner!(self, inner => inner.underlying_chess())
    }

    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        with_inner!(self, inner => inner.generate(wanted, sink))
    }

    fn is_legal(&self, mv: Move) -> bool {
        with_inner!(self, inner => inner.is_legal(mv))
    }

    fn delta(&self, mv: Move) -> Delta {
        with_inner!(self, inner => inner.delta(mv))
    }

    fn make(&mut self, mv: Move) -> Delta {
        with_inner!(self, inner => inner.make(mv))
    }

    fn pass(&mut self) {
        with_inner!(self, inner => inner.pass())
    }

    fn unmake(&mut self) {
        with_inner!(self, inner => inner.unmake())
    }

    fn has_dead_material(&self) -> bool {
        with_inner!(self, inner => inner.has_dead_material())
    }

    fn has_winning_material(&self, side: Color) -> bool {
        with_inner!(self, inner => inner.has_winning_material(side))
    }

    fn special_outcome(&self) -> Option<Outcome> {
        with_inner!(self, inner => inner.special_outcome())
    }
}
