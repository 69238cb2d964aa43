//! The check and pin masks, which make generated moves legal without trying them.

use super::{MoveSink, attacks};
use crate::models::{Bitboard, Board, Color, Kind, MoveKind, Square};
use crate::state::KingSafety;

/// Which moves a caller wants. The search often cuts off before it needs the quiet ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Every legal move.
    All,
    /// Captures and promotions.
    Noisy,
    /// Everything else.
    Quiet,
}

impl KingSafety {
    /// Looks outwards from the king of `us`.
    #[inline(always)]
    pub fn of(board: &Board, us: Color) -> KingSafety {
        let (king, theirs) = (board.king(us), board.color(!us));
        let leapers = (attacks::pawn(us, king) & board.kind(Kind::Pawn))
            | (attacks::knight(king) & board.kind(Kind::Knight));
        let aligned = (attacks::bishop_rays(king) & board.diagonal_sliders())
            | (attacks::rook_rays(king) & board.straight_sliders());
        let mut safety = KingSafety { checkers: leapers & theirs, pinned: Bitboard::EMPTY };
        for slider in aligned & theirs {
            let blockers = attacks::between(king, slider) & board.occupied();
            if blockers.is_empty() {
                safety.checkers |= slider.bitboard();
            } else if !blockers.has_several() {
                safety.pinned |= blockers & board.color(us);
            }
        }
        safety
    }
}

/// All that a piece generator needs to know about a position.
pub(crate) struct Masks<'a> {
    pub board: &'a Board,
    pub us: Color,
    pub king: Square,
    pub occupied: Bitboard,
    pub safety: KingSafety,
    pub wanted: Wanted,
    /// The enemy pieces and the empty squares, each only if moves to them are wanted.
    pub victims: Bitboard,
    pub vacant: Bitboard,
    /// Where a piece other than the king must go: anywhere, or onto a lone checker or into its path.
    pub check_mask: Bitboard,
}

impl<'a> Masks<'a> {
    /// `area` holds the squares that the variant plays on.
    #[inline(always)]
    pub fn new(board: &'a Board, us: Color, safety: KingSafety, wanted: Wanted, area: Bitboard) -> Self {
        let (king, occupied) = (board.king(us), board.occupied());
        let check_mask = match safety.checkers.first() {
            None => area,
            Some(_) if safety.checkers.has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | safety.checkers,
        };
        let victims = if wanted == Wanted::Quiet { Bitboard::EMPTY } else { board.color(!us) };
        let vacant = if wanted == Wanted::Noisy { Bitboard::EMPTY } else { area & !occupied };
        Masks { board, us, king, occupied, safety, wanted, victims, vacant, check_mask }
    }

    #[inline(always)]
    pub fn ours(&self, kind: Kind) -> Bitboard {
        self.board.pieces(self.us, kind)
    }

    /// Where the piece on `from` may go without leaving its king in check.
    #[inline(always)]
    pub fn allowed(&self, from: Square) -> Bitboard {
        if self.safety.pinned.contains(from) {
            self.check_mask & attacks::line(self.king, from)
        } else {
            self.check_mask
        }
    }

    /// Hands `sink` the wanted moves among `targets`.
    #[inline(always)]
    pub fn emit(&self, from: Square, targets: Bitboard, sink: &mut impl MoveSink) {
        sink.piece_moves(from, targets & self.victims, MoveKind::Capture);
        sink.piece_moves(from, targets & self.vacant, MoveKind::Quiet);
    }
}
