//! Direct and discovered checks: detecting them, and generating the quiet ones.

use super::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Move, MoveKind, Piece, Square};

/// How one side can check the other's king.
#[derive(Clone, Copy)]
pub(crate) struct Checks {
    us: Color,
    king: Square,
    /// For each kind of piece, the squares from which it would attack the king.
    squares: [Bitboard; 6],
    /// Our pieces that alone stand between a slider of ours and the king.
    discoverers: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn of(board: &Board, us: Color) -> Checks {
        let (king, occupied, ours) = (board.king(!us), board.occupied(), board.color(us));
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(!us, king), attacks::knight(king));
        let aligned = (attacks::bishop_rays(king) & board.diagonal_sliders())
            | (attacks::rook_rays(king) & board.straight_sliders());
        let mut discoverers = Bitboard::EMPTY;
        for slider in aligned & ours {
            let blockers = attacks::between(king, slider) & occupied;
            if !blockers.has_several() {
                discoverers |= blockers & ours;
            }
        }
        let squares = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        Checks { us, king, squares, discoverers }
    }

    /// The squares from which a piece of this kind would attack the king.
    #[inline(always)]
    pub fn squares(&self, kind: Kind) -> Bitboard {
        self.squares[kind.index()]
    }

    /// Our pieces that can give a discovered check.
    #[inline(always)]
    pub fn discoverers(&self) -> Bitboard {
        self.discoverers
    }

    /// The squares on which a piece from `from` would give check, directly or by discovery.
    #[inline(always)]
    pub fn targets(&self, kind: Kind, from: Square) -> Bitboard {
        if self.discoverers.contains(from) {
            self.squares(kind) | !attacks::line(self.king, from)
        } else {
            self.squares(kind)
        }
    }

    /// True if `mv` uncovers a slider's attack on the king.
    #[inline(always)]
    pub fn is_discovered_by(&self, mv: Move) -> bool {
        self.discoverers.contains(mv.from())
            && !mv.is_drop()
            && !attacks::line(self.king, mv.from()).contains(mv.to())
    }

    /// True if `mv`, by a piece of this kind, checks. It misses what castling, promoting and en passant add.
    #[inline(always)]
    pub fn is_given_by(&self, mv: Move, kind: Kind) -> bool {
        self.squares(kind).contains(mv.to()) || self.is_discovered_by(mv)
    }

    /// Visits every quiet check but castling, among moves that the caller must test for legality.
    #[inline(always)]
    pub fn for_each_quiet(&self, board: &Board, mut visit: impl FnMut(Move)) {
        let (occupied, forward) = (board.occupied(), self.us.forward());
        let mut visit_checks = |kind: Kind, from: Square, reach: Bitboard| {
            for to in reach & self.targets(kind, from) & !occupied {
                visit(Move::new(from, to, MoveKind::Quiet));
            }
        };
        let two_steps = |from: Bitboard, step: i8| from.shift(step) | from.shift(2 * step);
        let near = two_steps(self.squares(Kind::Pawn), -forward);
        for from in board.pieces(self.us, Kind::Pawn) & (near | self.discoverers) {
            visit_checks(Kind::Pawn, from, two_steps(from.bitboard(), forward));
        }
        for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King] {
            for from in board.pieces(self.us, kind) {
                visit_checks(kind, from, attacks::of(Piece::new(self.us, kind), from, occupied));
            }
        }
    }
}
