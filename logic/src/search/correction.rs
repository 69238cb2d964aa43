//! Correction history: where the search keeps disagreeing with the evaluator, believe the search.
//!
//! The evaluator's errors tend to last as long as some part of the position does, such as the pawns.

use super::history::{PieceTo, apply_gravity, zeros};
use super::params;
use crate::models::{Bitboard, Color, Kind};
use crate::rules::variants::Position;

const SLOT_BITS: u32 = 14;
const PARTS: usize = 4;
const LIMIT: i32 = 1024;

/// Where a position's parts are found in the tables.
#[derive(Clone, Copy)]
pub(super) struct Slots([usize; PARTS]);

pub(super) struct Corrections(Box<[[i16; 1 << SLOT_BITS]; PARTS]>);

impl Slots {
    /// The parts are the pawns, each side's other pieces, and the last two moves.
    #[inline(always)]
    pub fn of(position: &impl Position, last_moves: [PieceTo; 2]) -> Slots {
        let (board, side) = (position.board(), position.side_to_move());
        let slot = |first: Bitboard, second: Bitboard| {
            let mixed = first.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) ^ second.0;
            (mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - SLOT_BITS)) as usize ^ side.index()
        };
        let pawns = |color| board.pieces(color, Kind::Pawn);
        let pieces =
            |color| slot(board.color(color) ^ pawns(color), board.straight_sliders() & board.color(color));
        let [last, before] = last_moves.map(|piece_to| Bitboard(piece_to.index() as u64));
        Slots([
            slot(pawns(Color::White), pawns(Color::Black)),
            pieces(Color::White),
            pieces(Color::Black),
            slot(last, before),
        ])
    }
}

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(zeros())
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// What to add to the evaluation, in centipawns.
    #[inline(always)]
    pub fn get(&self, slots: Slots) -> i32 {
        self.0.iter().zip(slots.0).map(|(table, slot)| i32::from(table[slot])).sum::<i32>()
            / params::correction_grain()
    }

    /// A search of `depth` found the corrected evaluation too low by `error`. Deeper ones count for more.
    #[inline]
    pub fn learn(&mut self, slots: Slots, error: i32, depth: i32) {
        let bonus = (error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots.0) {
            apply_gravity(&mut table[slot], bonus, LIMIT);
        }
    }
}
