//! Castling squares as data. They are fixed at the root, because moving ends the right.

use super::boards::{Boards, KING, ROOK};
use super::lanes::Lanes;
use super::safety::Safety;
use logic::generators::castling::{arrivals, path};
use logic::models::{Color, Square};
use logic::variants::{Chess, Position};

/// One way to castle, as seen by the side that does it: all squares are on the first rank.
#[derive(Clone, Copy)]
pub struct Castle {
    /// Where king and rook start.
    homes: u64,
    king_to: u64,
    rook_to: u64,
    must_be_empty: u64,
    must_be_safe: u64,
}

/// The two ways one side can castle.
pub type Castles = [Castle; 2];

impl Castle {
    /// Asks for rights that no position has.
    const NEVER: Self = Self { homes: !0, king_to: 0, rook_to: 0, must_be_empty: 0, must_be_safe: 0 };

    /// The ways in which `side` still has the right to castle.
    pub fn both(position: &Chess, side: Color) -> Castles {
        let king = position.board().king(side).relative_to(side);
        let rooks = position.castling_rights() & position.board().color(side);
        let mut castles = rooks.into_iter().map(|rook| Self::new(king, rook.relative_to(side)));
        std::array::from_fn(|_| castles.next().unwrap_or(Self::NEVER))
    }

    fn new(king: Square, rook: Square) -> Self {
        let (king_to, rook_to) = arrivals(king, rook);
        let homes = king.bitboard() | rook.bitboard();
        Self {
            homes: homes.0,
            king_to: king_to.bitboard().0,
            rook_to: rook_to.bitboard().0,
            must_be_empty: ((path(king, king_to) | path(rook, rook_to)) & !homes).0,
            must_be_safe: (path(king, king_to) | king.bitboard()).0,
        }
    }

    /// One in the lanes where the side to move can castle this way, else zero.
    #[inline(always)]
    pub fn legal<L: Lanes>(&self, boards: &Boards<L>, safety: &Safety<L>) -> L {
        // In Chess960 the rook may be all that shields the king's new square.
        let unfit = (!boards.rights | safety.pinned()).masked(self.homes);
        let blocked = boards.occupied().masked(self.must_be_empty);
        L::splat(1).if_none(unfit | blocked | safety.danger.masked(self.must_be_safe))
    }

    #[inline(always)]
    pub fn play<L: Lanes>(&self, boards: &Boards<L>) -> Boards<L> {
        let lifted = boards.without(L::splat(self.homes));
        lifted.with(KING, L::splat(self.king_to)).with(ROOK, L::splat(self.rook_to)).handed_over()
    }

    /// For a castling of the side not to move: the squares where a piece of ours, and those where
    /// an attack of ours, would prevent it. Both are empty if it is ruled out anyway.
    #[inline(always)]
    pub fn weak_spots<L: Lanes>(&self, boards: &Boards<L>) -> (L, L) {
        let path = L::splat(self.must_be_empty.swap_bytes());
        let ruled_out = (!boards.rights).masked(self.homes.swap_bytes()) | (boards.theirs() & path);
        (path.if_none(ruled_out), L::splat(self.must_be_safe.swap_bytes()).if_none(ruled_out))
    }
}
