//! Kinds of piece, and pieces with a colour.

use super::Color;
use bytemuck::Contiguous;

/// A kind of piece, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Contiguous, derive_more::Display)]
#[display(rename_all = "lowercase")]
#[repr(u8)]
#[allow(missing_docs)]
#[doc(alias = "PieceType", alias = "Role")]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    /// Every kind, cheapest first.
    pub const ALL: [Kind; 6] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];
    /// What a pawn may become, best first.
    pub const PROMOTIONS: [Kind; 4] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

    /// The kind's place in [`Kind::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The upper-case English letter.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads a letter of either case.
    pub fn from_letter(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// A kind and a colour. An `Option<Piece>` fits in a byte, which keeps the mailbox in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Contiguous)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    /// The piece of this colour and kind.
    #[inline]
    pub fn new(color: Color, kind: Kind) -> Piece {
        Piece::from_integer(2 * kind as u8 + color as u8).expect("there are twelve pieces")
    }

    /// A number below 12, for indexing tables.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Whose piece it is.
    #[inline]
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What piece it is.
    #[inline]
    pub fn kind(self) -> Kind {
        Kind::from_integer(self as u8 / 2).expect("there are six piece types")
    }

    /// The FEN letter: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.kind().letter();
        self.color().pick(letter, letter.to_ascii_lowercase())
    }

    /// Reads a FEN letter.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Kind::from_letter(letter).map(|kind| Piece::new(color, kind))
    }
}
