//! Magic bitboards: a multiplication turns the blockers into a table index. It works on any processor.

use super::tables::{BISHOP_SLOTS, BY_MAGIC, ROOK_SLOTS, Slot};
use crate::models::{Bitboard, Square};

#[inline(always)]
fn look_up(slot: &Slot, occupied: Bitboard) -> Bitboard {
    let index = (occupied.0 & slot.mask).wrapping_mul(slot.magic) >> slot.shift;
    Bitboard(BY_MAGIC[slot.offset as usize + index as usize])
}

/// A bishop's attacks.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    look_up(&BISHOP_SLOTS[from.index()], occupied)
}

/// A rook's attacks.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    look_up(&ROOK_SLOTS[from.index()], occupied)
}
