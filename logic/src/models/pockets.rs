//! The pieces in hand, in games where a captured piece can be dropped back onto the board.

use super::{Color, Kind, Piece};
use std::fmt;

/// How many of each piece the two sides hold. `Display` gives FEN's form, such as `QPPn`.
///
/// ```
/// use logic::models::{Piece, Pockets};
/// let mut pockets = Pockets::default();
/// pockets.set(Piece::BlackKnight, 1);
/// pockets.set(Piece::WhitePawn, 2);
/// assert_eq!(pockets.to_string(), "PPn");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "holdings", alias = "hand")]
pub struct Pockets([u8; 12]);

impl Pockets {
    /// The kinds that can be in a pocket, cheapest first.
    pub const KINDS: [Kind; 5] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

    /// The pieces that can be in a pocket, White's first.
    pub fn pieces() -> impl Iterator<Item = Piece> {
        Color::ALL.into_iter().flat_map(|side| Pockets::KINDS.map(|kind| Piece::new(side, kind)))
    }

    /// How many of `piece` its side holds.
    #[inline(always)]
    pub fn count(&self, piece: Piece) -> u8 {
        self.0[piece.index()]
    }

    /// Changes how many of `piece` its side holds.
    #[inline(always)]
    pub fn set(&mut self, piece: Piece, count: u8) {
        self.0[piece.index()] = count;
    }

    /// The kinds that `side` holds, each with its count, from the queen down.
    pub fn of(&self, side: Color) -> impl Iterator<Item = (Kind, u8)> + use<> {
        let counts = Kind::ALL.map(|kind| (kind, self.count(Piece::new(side, kind))));
        counts.into_iter().rev().filter(|&(_, count)| count > 0)
    }

    /// The number of pieces in both pockets.
    pub fn len(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    /// True if neither side holds anything.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Display for Pockets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = |side| {
            self.of(side)
                .flat_map(move |(kind, count)| (0..count).map(move |_| Piece::new(side, kind).letter()))
        };
        f.pad(&Color::ALL.into_iter().flat_map(letters).collect::<String>())
    }
}
