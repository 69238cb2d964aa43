//! What the opponent attacks, and with what. A piece attacked by a cheaper one has to move, defended or not.

use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Move};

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

    /// True if nothing can take the piece that makes `mv`, not even a slider behind the square that it leaves.
    #[inline(always)]
    pub fn is_safe(&self, mv: Move) -> bool {
        (self.all & (mv.from().bitboard() | mv.to().bitboard() | mv.victim_square().bitboard())).is_empty()
    }

    /// True if a cheaper piece attacks one of ours.
    #[inline(always)]
    pub fn threatens_piece(&self, board: &Board, us: Color) -> bool {
        let endangered = Kind::ALL.map(|kind| board.pieces(us, kind) & self.by_lesser_than(kind));
        endangered.into_iter().fold(Bitboard::EMPTY, |all, pieces| all | pieces).any()
    }

    /// For each kind of our pieces, the safe squares from which it would attack a more valuable one.
    #[inline(always)]
    pub fn attacking_squares(&self, board: &Board, us: Color) -> [Bitboard; 6] {
        let (occupied, theirs) = (board.occupied(), |kind| board.pieces(!us, kind));
        let pieces = board.color(!us) ^ theirs(Kind::Pawn) ^ theirs(Kind::King);
        let pawn = attacks::pawns(!us, pieces) & !self.by_lesser_than(Kind::Knight);
        let [mut knight, mut bishop, mut rook] = [Bitboard::EMPTY; 3];
        for target in theirs(Kind::Rook) {
            knight |= attacks::knight(target);
            bishop |= attacks::bishop(target, occupied);
        }
        for target in theirs(Kind::Queen) {
            knight |= attacks::knight(target);
            rook |= attacks::rook(target, occupied);
        }
        [pawn, knight & !self.all, bishop & !self.all, rook & !self.all, Bitboard::EMPTY, Bitboard::EMPTY]
    }
}
