//! Castling. The king and rook may start on any files, so this is Chess960's rule and chess's alike.

use super::{Masks, MoveSink, Wanted, attacks};
use crate::models::{Bitboard, Move, MoveKind, Square};

/// The destinations of the king and the rook: on g and f, or on c and d.
#[inline]
pub fn destinations(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    (Square::new(king_file, king.rank()), Square::new(rook_file, king.rank()))
}

/// The squares from `from` to `to`, the second included.
#[inline]
pub fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | to.bitboard()
}

/// `rights` holds the rooks, of both sides, that may still castle.
#[inline(always)]
pub(crate) fn generate(masks: &Masks, rights: Bitboard, sink: &mut impl MoveSink) {
    if masks.wanted == Wanted::Noisy || masks.safety.checkers.any() {
        return;
    }
    let king = masks.king;
    for rook in rights & masks.board.color(masks.us) {
        let (king_to, rook_to) = destinations(king, rook);
        // Remove both: in Chess960 the rook may be all that shelters the king's destination.
        let others = masks.occupied ^ king.bitboard() ^ rook.bitboard();
        let is_safe = |square| attacks::attackers(masks.board, square, !masks.us, others).is_empty();
        let is_clear = ((path(king, king_to) | path(rook, rook_to)) & others).is_empty();
        if is_clear && path(king, king_to).into_iter().all(is_safe) {
            sink.single(Move::new(king, rook, MoveKind::Castle));
        }
    }
}
