//! Attacks of whole sets of pieces by shifts. A vector cannot afford table look-ups.

use super::lanes::Lanes;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
pub const NOT_A: u64 = !FILE_A;
pub const NOT_H: u64 = !FILE_H;
pub const NOT_AB: u64 = NOT_A & !(FILE_A << 1);
pub const NOT_GH: u64 = NOT_H & !(FILE_H >> 1);

/// The squares of a rank, numbered 1 to 8 from the side to move.
pub const fn rank(number: u32) -> u64 {
    0xff << (8 * (number - 1))
}

/// The value is the shift of one step. The side to move always plays north.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    North = 8,
    South = -8,
    East = 1,
    West = -1,
    NorthEast = 9,
    SouthWest = -9,
    NorthWest = 7,
    SouthEast = -7,
}

impl Direction {
    #[inline(always)]
    pub fn opposite(self) -> Direction {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::NorthEast => Self::SouthWest,
            Self::SouthWest => Self::NorthEast,
            Self::NorthWest => Self::SouthEast,
            Self::SouthEast => Self::NorthWest,
        }
    }

    /// The squares a step can land on without having wrapped round the board.
    #[inline(always)]
    fn landing(self) -> u64 {
        match self {
            Self::North | Self::South => !0,
            Self::East | Self::NorthEast | Self::SouthEast => NOT_A,
            Self::West | Self::NorthWest | Self::SouthWest => NOT_H,
        }
    }
}

/// A pair of opposite directions. The value indexes arrays that hold something for each.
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
        match self {
            Self::File => (Direction::North, Direction::South),
            Self::Rank => (Direction::East, Direction::West),
            Self::Diagonal => (Direction::NorthEast, Direction::SouthWest),
            Self::Antidiagonal => (Direction::NorthWest, Direction::SouthEast),
        }
    }
}

/// The two ways of sliding. A queen does both.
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
    pieces.shift(direction as i32).masked(direction.landing())
}

/// A Kogge-Stone fill: the reach doubles three times.
#[inline(always)]
pub fn slide_by_doubling<L: Lanes>(sliders: L, direction: Direction, occupied: L) -> L {
    let bits = direction as i32;
    let open_1 = (!occupied).masked(direction.landing());
    let open_2 = open_1 & open_1.shift(bits);
    let open_4 = open_2 & open_2.shift(2 * bits);
    let reach = sliders | (open_1 & sliders.shift(bits));
    let reach = reach | (open_2 & reach.shift(2 * bits));
    let reach = reach | (open_4 & reach.shift(4 * bits));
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
pub fn beside<L: Lanes>(pieces: L) -> L {
    step(pieces, Direction::East) | step(pieces, Direction::West)
}

#[inline(always)]
pub fn king_attacks<L: Lanes>(kings: L) -> L {
    let row = kings | beside(kings);
    beside(kings) | row.shift(8) | row.shift(-8)
}

#[inline(always)]
pub fn two_files_away<L: Lanes>(pieces: L) -> (L, L) {
    (pieces.shift(2).masked(NOT_AB), pieces.shift(-2).masked(NOT_GH))
}

#[inline(always)]
pub fn knight_attacks<L: Lanes>(knights: L) -> L {
    let (east, west) = two_files_away(knights);
    let (near, far) = (beside(knights), east | west);
    near.shift(16) | near.shift(-16) | far.shift(8) | far.shift(-8)
}

/// What pawns of the side to move attack, or where enemy pawns attack these squares from.
#[inline(always)]
pub fn attacks_north<L: Lanes>(pawns: L) -> L {
    beside(pawns).shift(8)
}

/// What enemy pawns attack, or where pawns of the side to move attack these squares from.
#[inline(always)]
pub fn attacks_south<L: Lanes>(pawns: L) -> L {
    beside(pawns).shift(-8)
}
