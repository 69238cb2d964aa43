//! Castling masks. They are computed once at the root, since a king or rook that moves loses its right.

use super::boards::{Boards, KING, ROOK};
use super::check_info::CheckInfo;
use super::lanes::Lanes;
use logic::generators::castling::{destinations, path};
use logic::models::{Color, Square};
use logic::variants::{Chess, Position};

/// One way to castle, as seen by the side that does it: all squares are on the first rank.
#[derive(Clone, Copy)]
pub struct Castle {
    /// Where king and rook start.
    origins: u64,
    king_to: u64,
    rook_to: u64,
    must_be_empty: u64,
    must_be_unattacked: u64,
}

/// The two ways one side can castle.
pub type Castles = [Castle; 2];

impl Castle {
    /// Requires rights that no position has.
    const NEVER: Self = Self { origins: !0, king_to: 0, rook_to: 0, must_be_empty: 0, must_be_unattacked: 0 };

    /// The castling rights that `side` still has.
    pub fn both(position: &Chess, side: Color) -> Castles {
        let king = position.board().king(side).relative_to(side);
        let rooks = position.castling_rights() & position.board().color(side);
        let mut castles = rooks.into_iter().map(|rook| Self::new(king, rook.relative_to(side)));
        std::array::from_fn(|_| castles.next().unwrap_or(Self::NEVER))
    }

    fn new(king: Square, rook: Square) -> Self {
        let (king_to, rook_to) = destinations(king, rook);
        let origins = king.bitboard() | rook.bitboard();
        Self {
            origins: origins.0,
            king_to: king_to.bitboard().0,
            rook_to: rook_to.bitboard().0,
            must_be_empty: ((path(king, king_to) | path(rook, rook_to)) & !origins).0,
            must_be_unattacked: (path(king, king_to) | king.bitboard()).0,
        }
    }

    /// One in the lanes where the side to move can castle this way, else zero.
    #[inline(always)]
    pub fn legal<L: Lanes>(&self, boards: &Boards<L>, info: &CheckInfo<L>) -> L {
        // In Chess960 the rook may be all that shields the king's new square.
        let no_right = (!boards.rights | info.pinned()).masked(self.origins);
        let blocked = boards.occupied().masked(self.must_be_empty);
        L::splat(1).if_none(no_right | blocked | info.attacked.masked(self.must_be_unattacked))
    }

    #[inline(always)]
    pub fn make<L: Lanes>(&self, boards: &Boards<L>) -> Boards<L> {
        let removed = boards.without(L::splat(self.origins));
        removed.with(KING, L::splat(self.king_to)).with(ROOK, L::splat(self.rook_to)).flipped()
    }

    /// For the opponent's castling: the squares on which a piece of ours would prevent it, and those on which an
    /// attack of ours would. Both are empty if it is impossible anyway.
    #[inline(always)]
    pub fn enemy_path_masks<L: Lanes>(&self, boards: &Boards<L>) -> (L, L) {
        let path = L::splat(self.must_be_empty.swap_bytes());
        let impossible = (!boards.rights).masked(self.origins.swap_bytes()) | (boards.theirs() & path);
        (path.if_none(impossible), L::splat(self.must_be_unattacked.swap_bytes()).if_none(impossible))
    }
}
