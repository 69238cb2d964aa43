//! The tuned counter for chess and Chess960. It is fast for three reasons:
//!
//! 1. Each lane of a vector holds a position, so up to eight are worked on at once, without a branch or a
//!    table look-up ([`lanes`], [`geometry`]).
//! 2. Two plies from the leaves, most moves are not played. The replies to a pass are counted once and
//!    multiplied by the number of moves that leave the enemy king's safety alone ([`sieve`], [`replies`]).
//! 3. What such moves do change, the reach of sliders and pawns, is read from a map in the parent ([`shade`]).

mod batch;
mod boards;
mod castling;
mod columns;
mod count;
mod expand;
mod geometry;
mod kernel;
mod lanes;
mod pawns;
mod replies;
mod safety;
mod shade;
mod sieve;
#[cfg(test)]
mod tests;
mod worklist;

use super::{Counts, Method};
use batch::Batch;
use boards::Boards;
use castling::{Castle, Castles};
use kernel::{Kernel, Merge, Task, Totals, Work};
use logic::variants::{Chess, Position};
use worklist::Rows;

/// The tuned code for `method`, if it has any and this processor can run it.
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

/// One thread's kernel and working memory.
pub(super) struct Tuned {
    kernel: Kernel,
    rows: Rows,
    /// One for each ply, the root's first.
    batches: Vec<Batch>,
}

impl Tuned {
    pub fn new(kernel: Kernel) -> Tuned {
        Tuned { kernel, rows: Rows::new(), batches: Vec::new() }
    }

    /// The count must fit in 64 bits.
    pub fn count(&mut self, position: &Chess, depth: u32, breakdown: bool) -> Counts {
        if depth == 0 {
            return Counts::of_nodes(1);
        }
        // Only a breakdown looks at the leaves themselves.
        let plies = depth as usize + usize::from(breakdown);
        self.batches.resize_with(plies.max(self.batches.len()), Batch::new);
        self.batches[0].start_with(&Boards::of(position));
        let us = position.side_to_move();
        let castles = [&Castle::both(position, us), &Castle::both(position, !us)];

        let mut walk =
            Walk { kernel: self.kernel, rows: &mut self.rows, breakdown, totals: Totals::default() };
        walk.descend(&mut self.batches[..plies], castles);
        let Totals { nodes, captures, en_passant, castles, promotions, checks, mates } = walk.totals;
        if breakdown {
            Counts::from_array(
                [nodes, captures, en_passant, castles, promotions, checks, mates].map(u128::from),
            )
        } else {
            Counts::of_nodes(nodes)
        }
    }
}

/// A depth-first walk whose steps are whole batches.
struct Walk<'a> {
    kernel: Kernel,
    rows: &'a mut Rows,
    breakdown: bool,
    totals: Totals,
}

impl Walk<'_> {
    /// Counts below the first of `batches`, and uses the others for the plies that follow.
    fn descend(&mut self, batches: &mut [Batch], castles: [&Castles; 2]) {
        let [batch, deeper @ ..] = batches else { return };
        let merge = match (deeper.len(), self.breakdown) {
            (0, _) => {
                let work = if self.breakdown { Work::Classify } else { Work::CountMoves };
                return (self.kernel)(Task { batch, castles, totals: &mut self.totals, work });
            }
            (1, true) => Merge::ForChecks,
            (1, false) => Merge::ForReplies,
            _ => Merge::Nothing,
        };
        let (mut row, mut ignored) = (0, Totals::default());
        while row < batch.len() {
            let totals = if deeper.len() == 1 { &mut self.totals } else { &mut ignored };
            let work = Work::Expand { next_row: &mut row, merge, rows: self.rows, children: &mut deeper[0] };
            (self.kernel)(Task { batch, castles, totals, work });
            self.descend(deeper, [castles[1], castles[0]]);
        }
    }
}
