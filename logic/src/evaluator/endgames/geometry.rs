//! Distances and areas, as a king walks them.

use crate::generators::attacks;
use crate::models::{Bitboard, Square};

/// From 0 in a corner to 6 in the centre.
pub(super) fn centrality(square: Square) -> i32 {
    [square.file(), square.rank()].into_iter().map(|line| i32::from(line.min(7 - line))).sum()
}

pub(super) fn manhattan_distance(from: Square, to: Square) -> i32 {
    i32::from(from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()))
}

/// How many `free` squares the king reaches in a given number of moves.
pub(super) fn king_area(king: Square, free: Bitboard, moves: u32) -> i32 {
    (0..moves).fold(king.bitboard(), |reached, _| reached | around(reached) & free).len() as i32
}

/// The squares that a king on any of `squares` attacks.
pub(super) fn around(squares: Bitboard) -> Bitboard {
    let beside = (squares & !Bitboard::file(7)).shift(1) | (squares & !Bitboard::file(0)).shift(-1);
    beside | (squares | beside).shift(8) | (squares | beside).shift(-8)
}

/// Where a bare king is not stalemated, and can move only to `lost` squares. `attacked` leaves out the `strong_king`.
pub(super) fn without_escape(strong_king: Square, attacked: Bitboard, lost: Bitboard) -> Bitboard {
    let near_strong_king = attacks::king(strong_king) | strong_king.bitboard();
    let free = !near_strong_king & !attacked;
    !near_strong_king & (around(free) | attacked) & !around(free & !lost)
}
