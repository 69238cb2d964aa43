//! The number of legal moves, without listing them.
//!
//! Two pieces never reach the same square going the same way, so one popcount for each direction
//! counts the moves of all of them.

use super::boards::Boards;
use super::castling::Castles;
use super::geometry::{self, Axis, Direction, Slider, rank};
use super::lanes::Lanes;
use super::pawns::{self, PawnMoves};
use super::safety::Safety;

#[inline(always)]
pub fn legal_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>, castles: &Castles) -> L {
    king_moves(boards, safety, castles)
        .plus(pawn_moves(boards, safety))
        .plus(knight_moves(boards, safety))
        .plus(slider_moves(boards, safety, Slider::Straight))
        .plus(slider_moves(boards, safety, Slider::Diagonal))
        .plus(en_passant_moves(boards, safety))
}

#[inline(always)]
fn king_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>, castles: &Castles) -> L {
    let steps = geometry::king_attacks(boards.kings() & boards.ours) & !boards.ours & !safety.danger;
    steps.popcount().plus(castles[0].legal(boards, safety)).plus(castles[1].legal(boards, safety))
}

#[inline(always)]
fn pawn_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>) -> L {
    let PawnMoves { single, double, east, west } = PawnMoves::of(boards, safety);
    let moves = (single | double | east).popcount().plus(west.popcount());
    if !(single | east | west).masked(rank(8)).any() {
        return moves;
    }
    let promotions = (single | east).masked(rank(8)).popcount().plus(west.masked(rank(8)).popcount());
    moves.plus(promotions.times(L::splat(3)))
}

#[inline(always)]
fn en_passant_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>) -> L {
    let mut moves = L::zero();
    let mut candidates = pawns::en_passant_candidates(boards);
    while candidates.any() {
        moves = moves.plus(pawns::legal_en_passant(boards, safety, candidates.lowest()).popcount());
        candidates = candidates.without_lowest();
    }
    moves
}

#[inline(always)]
fn knight_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>) -> L {
    let knights = boards.knights() & boards.ours & !safety.pinned();
    if !knights.any() {
        return L::zero();
    }
    let (far_east, far_west) = geometry::two_files_away(knights);
    jumps(geometry::step(knights, Direction::East), 16, safety.targets)
        .plus(jumps(geometry::step(knights, Direction::West), 16, safety.targets))
        .plus(jumps(far_east, 8, safety.targets))
        .plus(jumps(far_west, 8, safety.targets))
}

/// Counts the jumps up and down the board of knights that have already moved sideways.
#[inline(always)]
fn jumps<L: Lanes>(knights: L, bits: i32, targets: L) -> L {
    (knights & targets.shift(-bits)).popcount().plus((knights & targets.shift(bits)).popcount())
}

#[inline(always)]
fn slider_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>, slider: Slider) -> L {
    let sliders = boards.sliders(slider) & boards.ours;
    if !sliders.any() {
        return L::zero();
    }
    let (first, second) = slider.axes();
    axis_moves(boards, safety, sliders, first).plus(axis_moves(boards, safety, sliders, second))
}

#[inline(always)]
fn axis_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>, sliders: L, axis: Axis) -> L {
    let (free, (up, down)) = (safety.free_along(axis, sliders), axis.directions());
    let upwards = free.slide(up, boards.occupied()) & safety.targets;
    let downwards = free.slide(down, boards.occupied()) & safety.targets;
    upwards.popcount().plus(downwards.popcount())
}
