//! Sets of squares, a bit each.

use super::Square;
use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};
use std::fmt;

/// A set of squares. Iterating yields them from a1 upwards, and `Display` draws the set as a grid.
///
/// ```
/// use logic::models::Bitboard;
/// let corner = Bitboard::file(7) & Bitboard::rank(0);
/// assert_eq!(corner.first().unwrap().to_string(), "h1");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
// The operators of sets: intersection, union, symmetric difference and complement.
#[derive(BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(!0);
    /// The squares of a1's colour.
    pub const DARK: Bitboard = Bitboard(0xAA55_AA55_AA55_AA55);

    /// A whole file, counted from 0.
    #[inline]
    pub const fn file(file: u8) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << file)
    }

    /// A whole rank, counted from 0.
    #[inline]
    pub const fn rank(rank: u8) -> Bitboard {
        Bitboard(0xFF << (8 * rank))
    }

    /// True for the empty set.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// True unless the set is empty.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// True for two squares or more.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// True if `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bitboard().0 != 0
    }

    /// The lowest square.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }

    /// The highest square.
    #[inline]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_index(self.0.ilog2() as usize)) }
    }

    /// Adds `delta` to every square's number. Masking the edge files is up to the caller.
    #[inline]
    pub const fn shift(self, delta: i8) -> Bitboard {
        Bitboard(if delta >= 0 { self.0 << delta } else { self.0 >> -delta })
    }
}

/// The squares of a [`Bitboard`], a1 first.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let lowest = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(lowest)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square.bitboard())
    }
}

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "{}", rank + 1)?;
            for file in 0..8 {
                f.write_str(if self.contains(Square::new(file, rank)) { " x" } else { " ." })?;
            }
            writeln!(f)?;
        }
        write!(f, "  a b c d e f g h")
    }
}
