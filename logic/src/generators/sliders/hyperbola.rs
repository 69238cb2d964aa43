//! Hyperbola quintessence: slider attacks by subtraction, with next to no tables.
//!
//! Subtracting the slider from the blockers borrows through every empty square up to the first blocker,
//! so the bits that change are the attacks upwards. Reversing the board gives those downwards.

use super::rays;
use crate::models::{Bitboard, Square};

/// For each square: its two diagonals, its file and its rank, without the square itself.
static LINES: [[u64; 4]; 64] = {
    let mut table = [[0; 4]; 64];
    let mut pair = 0;
    while pair < 64 * 4 {
        let from = Square::from_index(pair % 64);
        let (files, ranks) = [(1, 1), (1, -1), (0, 1), (1, 0)][pair / 64];
        table[pair % 64][pair / 64] = rays::ray(from, Bitboard::EMPTY, (files, ranks)).0
            | rays::ray(from, Bitboard::EMPTY, (-files, -ranks)).0;
        pair += 1;
    }
    table
};

#[inline(always)]
fn along(line: u64, from: Square, occupied: Bitboard, reverse: impl Fn(u64) -> u64) -> Bitboard {
    let (slider, blockers) = (from.bitboard().0, occupied.0 & line);
    let upwards = blockers.wrapping_sub(slider);
    let downwards = reverse(reverse(blockers).wrapping_sub(reverse(slider)));
    Bitboard((upwards ^ downwards) & line)
}

/// A bishop's attacks. A line with one square a rank is reversed by a byte swap, which is cheaper than reversing bits.
#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling, ..] = LINES[from.index()];
    along(rising, from, occupied, u64::swap_bytes) | along(falling, from, occupied, u64::swap_bytes)
}

/// A rook's attacks.
#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let [.., file, rank] = LINES[from.index()];
    along(file, from, occupied, u64::swap_bytes) | along(rank, from, occupied, u64::reverse_bits)
}
