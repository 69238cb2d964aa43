//! A queue of move sets that are waiting to be made.
//!
//! The number of moves that a piece has differs from lane to lane. Queueing the sets, and making one move from
//! each of the next few, keeps every lane busy.

use super::batch::Batch;
use super::boards::Boards;
use super::columns::Columns;
use super::lanes::Lanes;

/// A row holds origins, targets and a tag: the parent's lane in the low half, and the weight in the high half.
pub type QueueRows = Columns<3>;

const WEIGHT_SHIFT: i32 = 32;

pub struct MoveQueue<'a> {
    rows: &'a mut QueueRows,
    len: usize,
}

impl<'a> MoveQueue<'a> {
    pub fn new(rows: &'a mut QueueRows) -> Self {
        Self { rows, len: 0 }
    }

    /// Queues the moves of one piece, or of pawns that all take the same step.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, origins: L, targets: L) {
        if targets.any() {
            let row = [origins, targets, tags(L::splat(1))];
            self.len += self.rows.write_kept(self.len, row, targets.nonzero_lanes());
        }
    }

    /// Queues the removal of a piece, or a null move if `from` is empty, to stand for `weights` moves.
    #[inline(always)]
    pub fn push_weighted<L: Lanes>(&mut self, from: L, weights: L) {
        if weights.any() {
            self.len +=
                self.rows.write_kept(self.len, [from, L::zero(), tags(weights)], weights.nonzero_lanes());
        }
    }

    /// Makes every queued move, and returns the number of captures.
    #[inline(always)]
    pub fn make_all<L: Lanes>(mut self, parents: &Boards<L>, children: &mut Batch) -> u128 {
        let (mut row, mut captures) = (0, 0);
        while row < self.len {
            let count = L::WIDTH.min(self.len - row);
            let active = ((1u32 << count) - 1) as u8;
            let [origins, targets, tags] = self.rows.read::<L>(row);
            row += count;

            // Pawns pair up with their targets in order. A single piece stays the origin of its remaining targets.
            let more_origins = origins.without_lsb();
            let rest = [more_origins | origins.if_none(more_origins), targets.without_lsb(), tags];
            self.len += self.rows.write_kept(self.len, rest, rest[1].nonzero_lanes() & active);

            let (parents, to) = (parents.permute(tags), targets.lsb());
            captures += ((parents.occupied() & to).nonzero_lanes() & active).count_ones();
            children.push_first(count, &parents.make(origins.lsb(), to), tags.shift(-WEIGHT_SHIFT));
        }
        captures.into()
    }
}

#[inline(always)]
fn tags<L: Lanes>(weights: L) -> L {
    L::load(&[0, 1, 2, 3, 4, 5, 6, 7]) | weights.shift(WEIGHT_SHIFT)
}
