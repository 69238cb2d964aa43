//! The 64 squares.

use super::{Bitboard, Color};

/// A square, numbered from a1 = 0 through h1 = 7 to h8 = 63.
///
/// ```
/// use logic::models::Square;
/// let e4 = Square::parse("e4").unwrap();
/// assert_eq!((e4.file(), e4.rank(), e4.index()), (4, 3, 28));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug, derive_more::Display)]
#[display("{}{}", self.file_letter(), self.rank() + 1)]
#[debug("{self}")]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from 0 to 7.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Square {
        debug_assert!(file < 8 && rank < 8);
        Square::from_index(rank as usize * 8 + file as usize)
    }

    /// The square numbered by the low six bits of `index`.
    #[inline]
    pub const fn from_index(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    /// Reads a name such as `e4`.
    pub fn parse(name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Square::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The square's number. The mask lets the compiler drop bounds checks on tables of 64.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 63
    }

    /// 0 for file a, to 7 for file h.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the first rank, to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// The file's letter.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The set that holds this square alone.
    #[inline]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `delta` further in the numbering. The caller knows that it is on the board.
    #[inline]
    pub const fn offset(self, delta: i8) -> Square {
        Square::from_index(self.0.wrapping_add_signed(delta) as usize)
    }

    /// The square `files` to the right and `ranks` up, unless that is off the board.
    #[inline]
    pub const fn step(self, files: i8, ranks: i8) -> Option<Square> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < 8 && rank < 8 { Some(Square::new(file, rank)) } else { None }
    }

    /// The square as `side` sees it, with its own back rank first.
    #[inline]
    pub const fn relative_to(self, side: Color) -> Square {
        Square(self.0 ^ (56 * side as u8))
    }

    /// How many king moves lie between two squares.
    #[inline]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}
