//! Bulk counting: the number of legal moves, without generating them.
//!
//! Two pieces never reach the same square from the same direction, so one popcount per direction counts the moves
//! of all of them.

use super::attacks::{self, Axis, EAST, Slider, WEST, rank};
use super::boards::Boards;
use super::castling::Castles;
use super::check_info::CheckInfo;
use super::lanes::Lanes;
use super::pawns::{self, PawnMoves};

#[inline(always)]
pub fn legal_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>, castles: &Castles) -> L {
    king_moves(boards, info, castles)
        .plus(pawn_moves(boards, info))
        .plus(knight_moves(boards, info))
        .plus(slider_moves(boards, info, Slider::Straight))
        .plus(slider_moves(boards, info, Slider::Diagonal))
        .plus(en_passant_moves(boards, info))
}

#[inline(always)]
fn king_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>, castles: &Castles) -> L {
    let steps = attacks::king_attacks(boards.kings() & boards.ours) & !boards.ours & !info.attacked;
    steps.popcount().plus(castles[0].legal(boards, info)).plus(castles[1].legal(boards, info))
}

#[inline(always)]
fn pawn_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>) -> L {
    let PawnMoves { single, double, east, west } = PawnMoves::of(boards, info);
    let moves = (single | double | east).popcount().plus(west.popcount());
    if !(single | east | west).masked(rank(8)).any() {
        return moves;
    }
    let promotions = (single | east).masked(rank(8)).popcount().plus(west.masked(rank(8)).popcount());
    moves.plus(promotions.times(L::splat(3)))
}

#[inline(always)]
fn en_passant_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>) -> L {
    let mut moves = L::zero();
    let mut candidates = pawns::en_passant_candidates(boards);
    while candidates.any() {
        moves = moves.plus(pawns::legal_en_passant(boards, info, candidates.lsb()).popcount());
        candidates = candidates.without_lsb();
    }
    moves
}

#[inline(always)]
fn knight_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>) -> L {
    let knights = boards.knights() & boards.ours & !info.pinned();
    if !knights.any() {
        return L::zero();
    }
    let (far_east, far_west) = attacks::two_files_away(knights);
    jumps(attacks::step(knights, EAST), 16, info.targets)
        .plus(jumps(attacks::step(knights, WEST), 16, info.targets))
        .plus(jumps(far_east, 8, info.targets))
        .plus(jumps(far_west, 8, info.targets))
}

/// Counts the jumps up and down the board of knights that have already moved sideways.
#[inline(always)]
fn jumps<L: Lanes>(knights: L, bits: i32, targets: L) -> L {
    (knights & targets.shift(-bits)).popcount().plus((knights & targets.shift(bits)).popcount())
}

#[inline(always)]
fn slider_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>, slider: Slider) -> L {
    let sliders = boards.sliders(slider) & boards.ours;
    if !sliders.any() {
        return L::zero();
    }
    let (first, second) = slider.axes();
    axis_moves(boards, info, sliders, first).plus(axis_moves(boards, info, sliders, second))
}

#[inline(always)]
fn axis_moves<L: Lanes>(boards: &Boards<L>, info: &CheckInfo<L>, sliders: L, axis: Axis) -> L {
    let (free, (up, down)) = (info.free_along(axis, sliders), axis.directions());
    let upwards = free.slide(up, boards.occupied()) & info.targets;
    let downwards = free.slide(down, boards.occupied()) & info.targets;
    upwards.popcount().plus(downwards.popcount())
}
