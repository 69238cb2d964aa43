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
const TABLES: usize = 8;
/// The pawn, non-pawn, minor and major tables come first, and then the continuation tables.
const BOARD_TABLES: usize = 5;
const LIMIT: i32 = 1024;

/// A position's index into each correction table.
#[derive(Clone, Copy)]
pub(in crate::search) struct CorrectionKeys([usize; TABLES]);

/// Shared by all threads. An update that is lost in a race does no harm.
#[derive(bytemuck::Zeroable)]
pub(in crate::search) struct Corrections([[AtomicI16; 1 << SLOT_BITS]; TABLES]);

impl CorrectionKeys {
    /// `earlier` holds the moves made one, two and four plies ago. The keys are in the order of `weights`.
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
fn weights() -> [i32; TABLES] {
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
        (0..TABLES)
            .map(|table| i32::from(self.0[table][keys.0[table]].load(Relaxed)) * weights[table])
            .sum::<i32>()
            / LIMIT
    }

    /// `error` is the search score minus the corrected evaluation. The bonus grows with `depth`.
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
        for (table, slot) in self.0.iter().zip(keys.0).take(BOARD_TABLES) {
            add(&table[slot ^ 1], loss);
        }
    }
}
