//! The 4x4 board in one word, with White to move. Squares count from 0 (a1) to 15 (d4).

use super::delta_swap::{exchange, reverse};
use crate::models::{Bitboard, Color, Kind, Piece};

const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
/// Where a square's file and rank lie in the index of a board's bit.
const FILE: usize = 2;
const RANK: usize = 4;

/// The bit that marks a black piece's code.
const BLACK: u8 = 8;

/// A piece's four bits, which are never 0.
#[inline]
pub fn code(piece: Piece) -> u8 {
    piece.kind() as u8 + 1 + piece.color() as u8 * BLACK
}

#[inline]
fn decode(code: u8) -> Piece {
    Piece::new(Color::ALL[usize::from(code & BLACK != 0)], Kind::ALL[usize::from(code % BLACK - 1)])
}

/// One of the board's eight symmetries. Its steps are applied in the order of the fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    pub mirror: bool,
    pub flip: bool,
    pub transpose: bool,
}

impl Symmetry {
    #[inline]
    pub const fn from_index(index: usize) -> Symmetry {
        Symmetry { mirror: index & 1 != 0, flip: index & 2 != 0, transpose: index & 4 != 0 }
    }
}

/// Four bits for each square: 0, or the code of the piece on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedBoard(u64);

impl PackedBoard {
    #[inline]
    pub fn piece_on(self, square: u8) -> Option<Piece> {
        let code = (self.0 >> (4 * square)) as u8 & 15;
        (code != 0).then(|| decode(code))
    }

    #[inline]
    pub fn with(self, square: u8, piece: Piece) -> PackedBoard {
        PackedBoard(self.without(square).0 | u64::from(code(piece)) << (4 * square))
    }

    #[inline]
    pub fn without(self, square: u8) -> PackedBoard {
        PackedBoard(self.0 & !(15 << (4 * square)))
    }

    /// The lowest bit of every occupied square.
    #[inline]
    fn occupancy_bits(self) -> u64 {
        (self.0 | self.0 >> 1 | self.0 >> 2) & LOWEST_BITS
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.occupancy_bits().count_ones()
    }

    /// Every piece with its square, lowest square first.
    #[inline]
    pub fn pieces(self) -> impl Iterator<Item = (u8, Piece)> {
        set_bits(self.occupancy_bits()).map(move |bit| (bit / 4, decode((self.0 >> bit) as u8)))
    }

    /// A bit for each occupied square.
    #[inline]
    pub fn occupied(self) -> u16 {
        self.pieces().fold(0, |squares, (square, _)| squares | 1 << square)
    }

    /// The board rotated by 180 degrees, with the colours swapped.
    #[inline]
    pub fn swap_sides(self) -> PackedBoard {
        PackedBoard(reverse(reverse(self.0 ^ (self.occupancy_bits() * u64::from(BLACK)), FILE), RANK))
    }

    #[inline]
    pub fn transform(self, symmetry: Symmetry) -> PackedBoard {
        let mirrored = if symmetry.mirror { reverse(self.0, FILE) } else { self.0 };
        let flipped = if symmetry.flip { reverse(mirrored, RANK) } else { mirrored };
        PackedBoard(if symmetry.transpose { exchange(flipped, FILE, RANK) } else { flipped })
    }

    /// The smallest equivalent board, and the symmetry that gives it. With pawns, only mirroring is allowed.
    #[inline]
    pub fn canonical(self) -> (PackedBoard, Symmetry) {
        let has_pawns = self.0 & !(self.0 >> 1 | self.0 >> 2) & LOWEST_BITS != 0;
        if has_pawns { self.min_over::<2>() } else { self.min_over::<8>() }
    }

    #[inline]
    fn min_over<const SYMMETRIES: usize>(self) -> (PackedBoard, Symmetry) {
        let image = |index| (self.transform(Symmetry::from_index(index)), index);
        let (min, index) = (1..SYMMETRIES).map(image).fold((self, 0), std::cmp::min);
        (min, Symmetry::from_index(index))
    }
}

/// The indices of a word's set bits, lowest first.
#[inline]
pub fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = u8> {
    Bitboard(word.into()).into_iter().map(|bit| bit.index() as u8)
}
