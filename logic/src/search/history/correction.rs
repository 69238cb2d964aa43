//! Correction history: corrects the static evaluation by how far the search has differed from it in similar positions.
//!
//! The evaluator's errors tend to last as long as some part of the position does, such as the pawns.

use super::{PieceTo, hash, pawn_hash, with_gravity};
use crate::models::{Color, Kind};
use crate::search::memory::prefetch;
use crate::search::params;
use crate::variants::Position;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

const SLOT_BITS: u32 = 14;
const PARTS: usize = 8;
/// The first parts are sets of pieces, and the others the latest moves.
const BOARD_PARTS: usize = 5;
const LIMIT: i32 = 1024;

/// Where a position's parts are found in the tables.
#[derive(Clone, Copy)]
pub(in crate::search) struct CorrectionKeys([usize; PARTS]);

/// Shared by all threads. An update that is lost in a race does no harm.
#[derive(bytemuck::Zeroable)]
pub(in crate::search) struct Corrections([[AtomicI16; 1 << SLOT_BITS]; PARTS]);

impl CorrectionKeys {
    /// `earlier` holds the moves made one, two and four plies ago. The parts are in the order of `weights`.
    #[inline(always)]
    pub fn of(position: &impl Position, earlier: [PieceTo; 3]) -> CorrectionKeys {
        let (board, side) = (position.board(), position.side_to_move());
        let non_pawns = |color| {
            let ours = board.color(color);
            hash((ours & !board.kind(Kind::Pawn)).0, (ours & board.straight_sliders()).0)
        };
        let kings = board.kind(Kind::King);
        let minors = board.kind(Kind::Knight) | board.kind(Kind::Bishop) | kings;
        let majors = board.straight_sliders() | kings;
        let white = board.color(Color::White);
        let [last, second, fourth] = earlier.map(|piece_to| piece_to.index() as u64);
        let hashes = [
            pawn_hash(board),
            non_pawns(Color::White),
            non_pawns(Color::Black),
            hash((minors & white).0, (minors & !white).0),
            hash((majors & white).0, (majors & !white).0),
            hash(last, 0),
            hash(0, last << 16 | second),
            hash(0, last << 16 | fourth),
        ];
        CorrectionKeys(hashes.map(|hash| (hash >> (64 - SLOT_BITS)) as usize ^ side.index()))
    }
}

#[inline(always)]
fn weights() -> [i32; PARTS] {
    [
        params::correction_pawn(),
        params::correction_non_pawn(),
        params::correction_non_pawn(),
        params::correction_minor(),
        params::correction_major(),
        params::correction_last_move(),
        params::correction_continuation(),
        params::correction_far_continuation(),
    ]
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch(&self, keys: CorrectionKeys) {
        self.0.iter().zip(keys.0).for_each(|(table, slot)| prefetch(&table[slot]));
    }

    /// What to add to the evaluation, in centipawns.
    #[inline(always)]
    pub fn get(&self, keys: CorrectionKeys) -> i32 {
        let weights = weights();
        (0..PARTS)
            .map(|part| i32::from(self.0[part][keys.0[part]].load(Relaxed)) * weights[part])
            .sum::<i32>()
            / LIMIT
    }

    /// A search of `depth` found the corrected evaluation too low by `error`. Deeper ones count for more.
    #[inline]
    pub fn update(&self, keys: CorrectionKeys, error: i32, depth: i32) {
        let add =
            |entry: &AtomicI16, bonus| entry.store(with_gravity(entry.load(Relaxed), bonus, LIMIT), Relaxed);
        let bonus = (error * (depth + 1) * params::correction_rate() / 1024).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter().zip(keys.0) {
            add(&table[slot], bonus);
        }
        // The lowest bit of a slot is the side to move, and one side's gain is the other's loss.
        let loss = -bonus * params::correction_other_side_percent() / 100;
        for (table, slot) in self.0.iter().zip(keys.0).take(BOARD_PARTS) {
            add(&table[slot ^ 1], loss);
        }
    }
}
