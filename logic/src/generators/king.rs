//! The king's steps. Castling has a file of its own.

use super::{Masks, MoveSink, attacks};

#[inline(always)]
pub(crate) fn generate(masks: &Masks, sink: &mut impl MoveSink) {
    // Remove the king, or it would seem to shelter the square behind it from a checking slider.
    let occupied = masks.occupied ^ masks.king.bitboard();
    let mut targets = attacks::king(masks.king) & (masks.victims | masks.vacant);
    for to in targets {
        if attacks::attackers(masks.board, to, !masks.us, occupied).any() {
            targets ^= to.bitboard();
        }
    }
    masks.emit(masks.king, targets, sink);
}
