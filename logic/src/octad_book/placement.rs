//! The 4x4 board in one word, as the side to move sees it. Cells count from 0 (a1) to 15 (d4).

use super::index_bits::{exchange, reverse};
use crate::models::Kind;

const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
/// Where a cell's file and rank lie in the index of a placement's bit.
const FILE: usize = 2;
const RANK: usize = 4;

/// A piece of the side to move, whose pawns go up the board, or of the side that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Man(u8);

impl Man {
    const WAITS: u8 = 8;

    pub const fn new(kind: Kind, moves: bool) -> Man {
        Man(kind as u8 + 1 + if moves { 0 } else { Man::WAITS })
    }

    #[inline]
    pub fn kind(self) -> Kind {
        Kind::ALL[usize::from(self.0 % Man::WAITS - 1)]
    }

    #[inline]
    pub const fn moves(self) -> bool {
        self.0 < Man::WAITS
    }

    /// A number from 1 to 15.
    pub const fn code(self) -> u8 {
        self.0
    }
}

/// One of the board's eight symmetries. Its parts apply in the order of the fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    pub mirror: bool,
    pub flip: bool,
    pub transpose: bool,
}

impl Symmetry {
    pub const fn numbered(number: usize) -> Symmetry {
        Symmetry { mirror: number & 1 != 0, flip: number & 2 != 0, transpose: number & 4 != 0 }
    }
}

/// Four bits for each cell: 0, or the code of the man on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(u64);

impl Placement {
    #[inline]
    pub fn on(self, cell: u8) -> Option<Man> {
        let code = (self.0 >> (4 * cell)) as u8 & 15;
        (code != 0).then_some(Man(code))
    }

    #[inline]
    pub fn with(self, cell: u8, man: Man) -> Placement {
        Placement(self.without(cell).0 | u64::from(man.0) << (4 * cell))
    }

    #[inline]
    pub fn without(self, cell: u8) -> Placement {
        Placement(self.0 & !(15 << (4 * cell)))
    }

    /// The lowest bit of every occupied cell.
    #[inline]
    fn marks(self) -> u64 {
        (self.0 | self.0 >> 1 | self.0 >> 2) & LOWEST_BITS
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.marks().count_ones()
    }

    /// Every man with its cell, lowest cell first.
    #[inline]
    pub fn men(self) -> impl Iterator<Item = (u8, Man)> {
        ones(self.marks()).map(move |bit| (bit / 4, Man((self.0 >> bit) as u8 & 15)))
    }

    /// A bit for each occupied cell.
    #[inline]
    pub fn occupied(self) -> u16 {
        self.men().fold(0, |cells, (cell, _)| cells | 1 << cell)
    }

    /// The same board as the other side sees it.
    #[inline]
    pub fn turned(self) -> Placement {
        Placement(reverse(reverse(self.0 ^ (self.marks() * u64::from(Man::WAITS)), FILE), RANK))
    }

    #[inline(always)]
    pub fn under(self, symmetry: Symmetry) -> Placement {
        let mirrored = if symmetry.mirror { reverse(self.0, FILE) } else { self.0 };
        let flipped = if symmetry.flip { reverse(mirrored, RANK) } else { mirrored };
        Placement(if symmetry.transpose { exchange(flipped, FILE, RANK) } else { flipped })
    }

    /// The least of the placements that play alike, and the symmetry that gives it. Pawns allow only the mirror.
    #[inline]
    pub fn canonical(self) -> (Placement, Symmetry) {
        let has_pawns = self.0 & !(self.0 >> 1 | self.0 >> 2) & LOWEST_BITS != 0;
        if has_pawns { self.least_of::<2>() } else { self.least_of::<8>() }
    }

    #[inline(always)]
    fn least_of<const SYMMETRIES: usize>(self) -> (Placement, Symmetry) {
        let image = |number| (self.under(Symmetry::numbered(number)), number);
        let (least, number) = (1..SYMMETRIES).map(image).fold((self, 0), std::cmp::min);
        (least, Symmetry::numbered(number))
    }
}

/// The indices of a word's set bits, lowest first.
#[inline]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = u8> {
    let mut rest = word.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
        rest &= rest - 1;
        Some(lowest)
    })
}
