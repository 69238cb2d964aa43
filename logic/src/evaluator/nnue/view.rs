//! How one side sees the board: which input each piece switches on.

use crate::models::{Color, Piece, Placed, Square};
use crate::variants::Variant;

/// Two owners, six kinds and 64 squares.
pub const INPUTS: usize = 768;
/// A pocket has an input for "at least one" of a piece, one for "at least two", and so on up to this many.
const POCKET_STEPS: u8 = 8;

/// How many inputs a network for `variant` has: [`INPUTS`], and then those of the pockets, if it has any.
pub fn inputs(variant: Variant) -> usize {
    INPUTS + if variant.has_drops() { 10 * usize::from(POCKET_STEPS) } else { 0 }
}

/// The board turned so that a side plays upwards, and mirrored so that its king is on files a to d.
/// What the network learns about one colour and wing then holds for all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    side: Color,
    /// XOR with 56 flips the ranks, and with 7 the files.
    flip: usize,
}

impl View {
    /// Two sides and two wings.
    pub(super) const COUNT: usize = 4;

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.side.index() + self.flip % 2
    }

    /// The view of `side`, whose king stands on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> View {
        View { side, flip: side.pick(0, 56) ^ if king.file() >= 4 { 7 } else { 0 } }
    }

    /// The input for a piece: 128 × its kind, + 64 if it is the opponent's, + its square in this view.
    #[inline(always)]
    pub fn input(self, Placed { piece, square }: Placed) -> usize {
        (piece.index() ^ self.side.index()) * 64 + (square.index() ^ self.flip)
    }

    /// The input for holding at least `count` of `piece`, if there is one for so many.
    #[inline(always)]
    pub fn pocket_input(self, piece: Piece, count: u8) -> Option<usize> {
        let first = INPUTS + (piece.index() ^ self.side.index()) * usize::from(POCKET_STEPS);
        (1..=POCKET_STEPS).contains(&count).then(|| first + usize::from(count) - 1)
    }
}
