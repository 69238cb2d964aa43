//! The legal pawn moves, all pawns at once.

use super::boards::Boards;
use super::geometry::{self, Axis, Direction, Slider, rank};
use super::lanes::Lanes;
use super::safety::Safety;

/// Target squares by kind of step. En passant is apart.
pub struct PawnMoves<L> {
    pub single: L,
    pub double: L,
    pub east: L,
    pub west: L,
}

impl<L: Lanes> PawnMoves<L> {
    #[inline(always)]
    pub fn of(boards: &Boards<L>, safety: &Safety<L>) -> Self {
        let pawns = boards.pawns() & boards.ours;
        let empty = !boards.occupied();
        let victims = safety.targets & !empty;
        let pushed = safety.free_along(Axis::File, pawns).shift(8) & empty;
        Self {
            single: pushed & safety.targets,
            double: pushed.masked(rank(3)).shift(8) & empty & safety.targets,
            east: geometry::step(safety.free_along(Axis::Diagonal, pawns), Direction::NorthEast) & victims,
            west: geometry::step(safety.free_along(Axis::Antidiagonal, pawns), Direction::NorthWest)
                & victims,
        }
    }
}

/// Our pawns that stand ready to capture en passant, legally or not.
#[inline(always)]
pub fn en_passant_candidates<L: Lanes>(boards: &Boards<L>) -> L {
    geometry::attacks_south(boards.en_passant()) & boards.pawns() & boards.ours
}

/// `pawn` in the lanes where its en passant capture is legal. Two pawns leave their squares at
/// once, which the pin masks do not foresee, so this looks from the king at the board afterwards.
#[inline(always)]
pub fn legal_en_passant<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>, pawn: L) -> L {
    let (king, victim) = (boards.kings() & boards.ours, boards.en_passant().shift(-8));
    let occupied = (boards.occupied() ^ pawn ^ victim) | boards.en_passant();
    let straight =
        geometry::slider_attacks(king, Slider::Straight, occupied) & boards.sliders(Slider::Straight);
    let diagonal =
        geometry::slider_attacks(king, Slider::Diagonal, occupied) & boards.sliders(Slider::Diagonal);
    let steppers = safety.checkers & (boards.pawns() | boards.knights()) & !victim;
    pawn.if_none(((straight | diagonal) & !boards.ours) | steppers)
}
