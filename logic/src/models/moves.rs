//! Moves, packed into 16 bits.

use super::{Kind, Square};
use std::{fmt, num::NonZeroU16};

/// What a move does, apart from promoting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// A move to an empty square.
    Quiet = 1,
    /// Castling. The target is the partner's square, which tells it from a king's step in every variant.
    Castle = 2,
    /// A capture on the target square.
    Capture = 4,
    /// A pawn's capture en passant.
    EnPassant = 5,
}

/// A drop has no origin, so those bits hold its kind + 1. With zero there, it is a pass.
const DROP_TAG: u16 = 3;
const CAPTURE_BIT: u16 = 4;
const PROMOTION_BIT: u16 = 8;

/// A move: six bits of origin, six of target and a four-bit tag.
///
/// It has no `Display`, because its notation depends on the position: see [`crate::notation`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// Giving up the turn: the null move of analysis and of annotated games.
    #[doc(alias = "null move")]
    pub const PASS: Move = Move::pack(Square::from_index(0), Square::from_index(0), DROP_TAG);

    /// A move that does not promote.
    #[inline]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        Move::pack(from, to, kind as u16)
    }

    /// A pawn's move to the last rank. `piece` is one of [`Kind::PROMOTIONS`].
    #[inline]
    pub const fn promotion_to(from: Square, to: Square, piece: Kind, captures: bool) -> Move {
        let choice = (piece as u16).wrapping_sub(Kind::Knight as u16) & 3;
        Move::pack(from, to, PROMOTION_BIT | (captures as u16 * CAPTURE_BIT) | choice)
    }

    /// Putting a piece from the pocket onto `to`. `kind` is one of [`Pockets::KINDS`](super::Pockets::KINDS).
    #[inline]
    pub const fn drop(kind: Kind, to: Square) -> Move {
        Move::pack(Square::from_index(kind.index() + 1), to, DROP_TAG)
    }

    #[inline]
    const fn pack(from: Square, to: Square, tag: u16) -> Move {
        match NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | tag << 12) {
            Some(bits) => Move(bits),
            None => unreachable!(), // No tag is zero.
        }
    }

    /// The packed form, which is never zero.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Undoes [`Move::bits`]. Whether the result is legal anywhere is for a position to say.
    #[inline]
    pub fn from_bits(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).map(Move)
    }

    /// Where the piece starts, unless this is a drop or a pass.
    #[inline]
    pub const fn origin(self) -> Option<Square> {
        if self.tag() == DROP_TAG { None } else { Some(self.from()) }
    }

    /// Where the piece starts. For a drop the square means nothing: see [`Move::origin`].
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// Its destination; for castling, where the king's partner starts.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    #[inline]
    const fn tag(self) -> u16 {
        self.bits() >> 12
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub const fn promotion(self) -> Option<Kind> {
        if self.tag() & PROMOTION_BIT == 0 {
            return None;
        }
        Some(Kind::ALL[Kind::Knight.index() + (self.tag() & 3) as usize])
    }

    /// The kind that leaves the pocket, if this is a drop.
    #[inline]
    pub const fn dropped(self) -> Option<Kind> {
        let index = self.from().index().wrapping_sub(1);
        if self.tag() == DROP_TAG && index < Kind::King.index() { Some(Kind::ALL[index]) } else { None }
    }

    /// True for a drop. It counts as a quiet move.
    #[inline]
    pub const fn is_drop(self) -> bool {
        self.dropped().is_some()
    }

    /// True for every capture, en passant included.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.tag() & CAPTURE_BIT != 0
    }

    /// True for captures and promotions: the moves that change the material.
    #[inline]
    #[doc(alias = "tactical")]
    pub const fn is_noisy(self) -> bool {
        self.tag() >= CAPTURE_BIT
    }

    /// True for castling of any kind.
    #[inline]
    pub const fn is_castle(self) -> bool {
        self.tag() == MoveKind::Castle as u16
    }

    /// True for a capture en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.tag() == MoveKind::EnPassant as u16
    }

    /// Where the captured piece stands, if this is a capture.
    #[inline]
    pub const fn victim_square(self) -> Square {
        if self.is_en_passant() { Square::new(self.to().file(), self.from().rank()) } else { self.to() }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.dropped() {
            Some(kind) => write!(f, "{}@{}", kind.letter(), self.to()),
            None => write!(f, "{}{}/{}", self.from(), self.to(), self.tag()),
        }
    }
}
