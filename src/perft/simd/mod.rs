//! The SIMD counter for chess and Chess960. It is fast for three reasons:
//!
//! 1. Each vector lane holds a position, so up to eight are processed at once, without branches or table
//!    lookups ([`lanes`], [`attacks`]).
//! 2. Two plies from the leaves, most moves are never made. The opponent's moves after a null move are counted
//!    once, and multiplied by the number of our moves that do not affect the enemy king ([`filter`], [`two_ply`]).
//! 3. Such moves still block and unblock enemy sliders and pawns. The correction for that is read from a
//!    per-square map, which is built once in the parent ([`mobility`]).

mod attacks;
mod batch;
mod boards;
mod castling;
mod check_info;
mod columns;
mod count;
mod expand;
mod filter;
mod kernel;
mod lanes;
mod mobility;
mod move_queue;
mod pawns;
#[cfg(test)]
mod tests;
mod two_ply;

use super::{Counts, Method};
use batch::Batch;
use boards::Boards;
use castling::{Castle, Castles};
use kernel::{Kernel, KernelTask, Merge, Work};
use logic::variants::{Chess, Position};
use move_queue::QueueRows;

/// The kernel for `method`, if it has one and this processor can run it.
pub(super) fn kernel(method: Method) -> Option<Kernel> {
    match method {
        Method::Portable => Some(|task| task.run::<u64>()),
        #[cfg(target_arch = "x86_64")]
        Method::Avx2 => lanes::avx2::detect(),
        #[cfg(target_arch = "x86_64")]
        Method::Avx512 => lanes::avx512::detect(),
        _ => None,
    }
}

/// One thread's kernel and buffers.
pub(super) struct SimdCounter {
    kernel: Kernel,
    rows: QueueRows,
    /// One for each ply, the root's first.
    batches: Vec<Batch>,
    counts: Counts,
}

impl SimdCounter {
    pub fn new(kernel: Kernel) -> SimdCounter {
        SimdCounter { kernel, rows: QueueRows::new(), batches: Vec::new(), counts: Counts::default() }
    }

    /// The count must fit in 64 bits.
    pub fn count(&mut self, position: &Chess, depth: u32, stats: bool) -> Counts {
        if depth == 0 {
            return Counts::of_nodes(1);
        }
        // Only stats need the leaf positions themselves.
        let plies = depth as usize + usize::from(stats);
        let mut batches = std::mem::take(&mut self.batches);
        batches.resize_with(plies.max(batches.len()), Batch::new);
        batches[0].start_with(&Boards::of(position));
        let us = position.side_to_move();
        self.descend(
            &mut batches[..plies],
            [&Castle::both(position, us), &Castle::both(position, !us)],
            stats,
        );
        self.batches = batches;
        let counts = std::mem::take(&mut self.counts);
        if stats { counts } else { Counts { nodes: counts.nodes, ..Counts::default() } }
    }

    /// Depth-first over whole batches: counts below the first of `batches`, using the others for the later plies.
    fn descend(&mut self, batches: &mut [Batch], castles: [&Castles; 2], stats: bool) {
        let [batch, deeper @ ..] = batches else { return };
        let merge = match (deeper.len(), stats) {
            (0, _) => {
                let work = if stats { Work::Classify } else { Work::CountMoves };
                return (self.kernel)(KernelTask { batch, castles, counts: &mut self.counts, work });
            }
            (1, true) => Merge::NonChecks,
            (1, false) => Merge::LastTwoPlies,
            _ => Merge::None,
        };
        let (mut row, mut ignored) = (0, Counts::default());
        while row < batch.len() {
            let counts = if deeper.len() == 1 { &mut self.counts } else { &mut ignored };
            let work =
                Work::Expand { next_row: &mut row, merge, rows: &mut self.rows, children: &mut deeper[0] };
            (self.kernel)(KernelTask { batch, castles, counts, work });
            self.descend(deeper, [castles[1], castles[0]], stats);
        }
    }
}
