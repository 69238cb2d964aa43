//! PEXT bitboards: one BMI2 instruction packs the blockers into a table index.
//!
//! Its inverse, PDEP, spreads an entry of 16 bits over the rays, so the table takes a quarter of the cache.

#![allow(unsafe_code)]

use super::tables::{BY_PEXT, Slot};
use crate::models::Bitboard;

#[inline]
#[target_feature(enable = "bmi2")]
#[cfg_attr(not(target_feature = "bmi2"), allow(dead_code))]
pub(super) fn look_up(slot: &Slot, occupied: Bitboard) -> Bitboard {
    let index = slot.offset as usize + std::arch::x86_64::_pext_u64(occupied.0, slot.mask) as usize;
    // SAFETY: the table has an entry for every subset of the slot's mask, and PEXT numbers just those.
    let packed = unsafe { *BY_PEXT.get_unchecked(index) };
    Bitboard(std::arch::x86_64::_pdep_u64(packed.into(), slot.reach))
}

/// A bishop's attacks.
#[cfg(target_feature = "bmi2")]
#[inline(always)]
pub fn bishop(from: crate::models::Square, occupied: Bitboard) -> Bitboard {
    // SAFETY: this build requires BMI2 throughout.
    unsafe { look_up(&super::tables::BISHOP_SLOTS[from.index()], occupied) }
}

/// A rook's attacks.
#[cfg(target_feature = "bmi2")]
#[inline(always)]
pub fn rook(from: crate::models::Square, occupied: Bitboard) -> Bitboard {
    // SAFETY: this build requires BMI2 throughout.
    unsafe { look_up(&super::tables::ROOK_SLOTS[from.index()], occupied) }
}
