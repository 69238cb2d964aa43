//! The two sides.

use std::ops::Not;

/// A side. `!color` is its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Color {
    /// Moves first, up the board.
    White,
    /// Moves second, down the board.
    Black,
}

impl Color {
    /// Both sides, White first.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White and 1 for Black, for indexing tables.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Chooses the value that belongs to this side.
    #[inline]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Color::White => white,
            Color::Black => black,
        }
    }

    /// What a pawn's step adds to a square's index.
    #[inline]
    pub const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        self.pick(Color::Black, Color::White)
    }
}
