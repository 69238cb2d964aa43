//! Setwise attack generation by shifts. Table lookups would need gathers, which are too slow.

use super::lanes::Lanes;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const NOT_A: u64 = !FILE_A;
const NOT_H: u64 = !FILE_H;
const NOT_AB: u64 = NOT_A & !(FILE_A << 1);
const NOT_GH: u64 = NOT_H & !(FILE_H >> 1);

/// The squares of a rank, numbered 1 to 8 from the side to move.
pub const fn rank(number: u32) -> u64 {
    0xff << (8 * (number - 1))
}

/// A direction, as the shift of one step. The side to move always plays north.
pub type Direction = i32;

pub const NORTH: Direction = 8;
pub const SOUTH: Direction = -8;
pub const EAST: Direction = 1;
pub const WEST: Direction = -1;

/// The squares that a step can reach without wrapping around the board.
#[inline(always)]
fn wrap_mask(direction: Direction) -> u64 {
    match direction & 7 {
        0 => !0,
        1 => NOT_A,
        _ => NOT_H,
    }
}

/// A pair of opposite directions. It can be used as an array index.
#[derive(Clone, Copy)]
pub enum Axis {
    File,
    Rank,
    Diagonal,
    Antidiagonal,
}

impl Axis {
    #[inline(always)]
    pub fn directions(self) -> (Direction, Direction) {
        let up = [NORTH, EAST, NORTH + EAST, NORTH + WEST][self as usize];
        (up, -up)
    }
}

/// Rook-like or bishop-like. A queen is both.
#[derive(Clone, Copy)]
pub enum Slider {
    Straight,
    Diagonal,
}

impl Slider {
    #[inline(always)]
    pub fn axes(self) -> (Axis, Axis) {
        match self {
            Self::Straight => (Axis::File, Axis::Rank),
            Self::Diagonal => (Axis::Diagonal, Axis::Antidiagonal),
        }
    }
}

#[inline(always)]
pub fn step<L: Lanes>(pieces: L, direction: Direction) -> L {
    pieces.shift(direction).masked(wrap_mask(direction))
}

/// Sliding attacks in one direction, by a Kogge-Stone occluded fill.
#[inline(always)]
pub fn kogge_stone<L: Lanes>(sliders: L, direction: Direction, occupied: L) -> L {
    let open_1 = (!occupied).masked(wrap_mask(direction));
    let open_2 = open_1 & open_1.shift(direction);
    let open_4 = open_2 & open_2.shift(2 * direction);
    let reach = sliders | (open_1 & sliders.shift(direction));
    let reach = reach | (open_2 & reach.shift(2 * direction));
    let reach = reach | (open_4 & reach.shift(4 * direction));
    step(reach, direction)
}

/// Attacks both ways along an axis.
#[inline(always)]
pub fn slide_along<L: Lanes>(sliders: L, axis: Axis, occupied: L) -> L {
    let (up, down) = axis.directions();
    sliders.slide(up, occupied) | sliders.slide(down, occupied)
}

#[inline(always)]
pub fn slider_attacks<L: Lanes>(sliders: L, slider: Slider, occupied: L) -> L {
    let (first, second) = slider.axes();
    slide_along(sliders, first, occupied) | slide_along(sliders, second, occupied)
}

/// The squares to the left and right.
#[inline(always)]
pub fn east_west<L: Lanes>(pieces: L) -> L {
    step(pieces, EAST) | step(pieces, WEST)
}

#[inline(always)]
pub fn king_attacks<L: Lanes>(kings: L) -> L {
    let row = kings | east_west(kings);
    east_west(kings) | row.shift(8) | row.shift(-8)
}

#[inline(always)]
pub fn two_files_away<L: Lanes>(pieces: L) -> (L, L) {
    (pieces.shift(2).masked(NOT_AB), pieces.shift(-2).masked(NOT_GH))
}

#[inline(always)]
pub fn knight_attacks<L: Lanes>(knights: L) -> L {
    let (east, west) = two_files_away(knights);
    let (near, far) = (east_west(knights), east | west);
    near.shift(16) | near.shift(-16) | far.shift(8) | far.shift(-8)
}

/// What pawns of the side to move attack, or where enemy pawns attack these squares from.
#[inline(always)]
pub fn attacks_north<L: Lanes>(pawns: L) -> L {
    east_west(pawns).shift(8)
}

/// What enemy pawns attack, or where pawns of the side to move attack these squares from.
#[inline(always)]
pub fn attacks_south<L: Lanes>(pawns: L) -> L {
    east_west(pawns).shift(-8)
}
