//! What the opponent attacks, and with what. A piece attacked by a cheaper one has to move, guarded or not.

use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind};

#[derive(Clone, Copy)]
pub(super) struct Threats {
    pub all: Bitboard,
    /// For each kind of our pieces, the squares that cheaper pieces attack.
    by_lesser: [Bitboard; 6],
}

impl Threats {
    #[inline(always)]
    pub fn against(board: &Board, us: Color) -> Threats {
        let (occupied, theirs) = (board.occupied(), |kind| board.pieces(!us, kind));
        let by_pawn = attacks::pawns(!us, theirs(Kind::Pawn));
        let mut by_minor = by_pawn;
        for from in theirs(Kind::Knight) {
            by_minor |= attacks::knight(from);
        }
        for from in theirs(Kind::Bishop) {
            by_minor |= attacks::bishop(from, occupied);
        }
        let mut by_rook = by_minor;
        for from in theirs(Kind::Rook) {
            by_rook |= attacks::rook(from, occupied);
        }
        let mut all = by_rook | attacks::king(board.king(!us));
        for from in theirs(Kind::Queen) {
            all |= attacks::queen(from, occupied);
        }
        Threats { all, by_lesser: [Bitboard::EMPTY, by_pawn, by_pawn, by_minor, by_rook, Bitboard::EMPTY] }
    }

    #[inline(always)]
    pub fn by_lesser_than(&self, kind: Kind) -> Bitboard {
        self.by_lesser[kind.index()]
    }
}
