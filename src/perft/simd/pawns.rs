//! The legal pawn moves, all pawns at once.

use super::attacks::{self, Axis, EAST, NORTH, Slider, WEST, rank};
use super::boards::Boards;
use super::check_info::CheckInfo;
use super::lanes::Lanes;

/// Target squares by type of move, without en passant.
pub struct PawnMoves<L> {
    pub single: L,
    pub double: L,
    pub east: L,
    pub west: L,
}

impl<L: Lanes> PawnMoves<L> {
    #[inline(always)]
    pub fn of(boards: &Boards<L>, info: &CheckInfo<L>) -> Self {
        let pawns = boards.pawns() & boards.ours;
        let empty = !boards.occupied();
        let victims = info.targets & !empty;
        let pushed = info.free_along(Axis::File, pawns).shift(8) & empty;
        Self {
            single: pushed & info.targets,
            double: pushed.masked(rank(3)).shift(8) & empty & info.targets,
            east: attacks::step(info.free_along(Axis::Diagonal, pawns), NORTH + EAST) & victims,
            west: attacks::step(info.free_along(Axis::Antidiagonal, pawns), NORTH + WEST) & victims,
        }
    }
}

/// Our pawns with a pseudo-legal en passant capture.
#[inline(always)]
pub fn en_passant_candidates<L: Lanes>(boards: &Boards<L>) -> L {
    attacks::attacks_south(boards.en_passant()) & boards.pawns() & boards.ours
}

/// `pawn` in the lanes where its en passant capture is legal. The capture vacates two squares, which the pin masks
/// do not cover, so this tests for check on the resulting occupancy.
#[inline(always)]
pub fn legal_en_passant<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>, pawn: L) -> L {
    let (king, victim) = (boards.kings() & boards.ours, boards.en_passant().shift(-8));
    let occupied = (boards.occupied() ^ pawn ^ victim) | boards.en_passant();
    let straight =
        attacks::slider_attacks(king, Slider::Straight, occupied) & boards.sliders(Slider::Straight);
    let diagonal =
        attacks::slider_attacks(king, Slider::Diagonal, occupied) & boards.sliders(Slider::Diagonal);
    let leapers = info.checkers & (boards.pawns() | boards.knights()) & !victim;
    pawn.if_none(((straight | diagonal) & !boards.ours) | leapers)
}
