//! Squares, and sets of squares.

use std::fmt;

/// A set of squares in 64 bits: a1 is bit 0, b1 is bit 1, and h8 is bit 63.
/// So 0 is the empty set, `&` the intersection, `|` the union and `!` the complement.
pub type Bitboard = u64;

/// Files to the right and ranks up, as White sees the board.
pub type Step = (i8, i8);

/// Both count from 0, so a1 is (0, 0) and h8 is (7, 7).
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Square {
    pub file: i8,
    pub rank: i8,
}

impl Square {
    pub fn parse(name: &str) -> Option<Square> {
        let [file @ b'a'..=b'h', rank @ b'1'..=b'8'] = *name.as_bytes() else { return None };
        Some(Square { file: (file - b'a') as i8, rank: (rank - b'1') as i8 })
    }

    /// The set of this square alone.
    pub fn bit(self) -> Bitboard {
        1 << (8 * self.rank + self.file)
    }

    pub fn is_in(self, set: Bitboard) -> bool {
        set & self.bit() != 0
    }

    pub fn halfway_to(self, other: Square) -> Square {
        Square { file: (self.file + other.file) / 2, rank: (self.rank + other.rank) / 2 }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

/// The eight squares of one rank.
pub fn rank(rank: i8) -> Bitboard {
    0xff << (8 * rank)
}

/// Moves every square of a set by the same step. Those that would leave the board are dropped.
pub fn shift(set: Bitboard, (files, ranks): Step) -> Bitboard {
    // h1 and a2 are neighbouring bits, so without this mask a piece would come back in at the other edge.
    let staying_files: u8 = if files > 0 { 0xff >> files } else { 0xff << -files };
    let staying = set & u64::from_le_bytes([staying_files; 8]);
    let bits = 8 * ranks + files;
    if bits > 0 { staying << bits } else { staying >> -bits }
}

/// The squares of a set, lowest bit first: `for square in squares(knights)`.
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as i8)?;
        set ^= 1 << lowest;
        Some(Square { file: lowest % 8, rank: lowest / 8 })
    })
}
