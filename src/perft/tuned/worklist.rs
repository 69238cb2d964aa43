//! Sets of moves waiting to be played.
//!
//! Positions differ in how many moves a piece has. Queueing the sets, and playing one move from
//! each of the next few, keeps every lane busy anyway.

use super::batch::Batch;
use super::boards::Boards;
use super::columns::Columns;
use super::lanes::Lanes;

/// A row holds origins, targets, and a tag: the parent's lane, with the weight above it.
pub type Rows = Columns<3>;

const WEIGHT_SHIFT: i32 = 32;

pub struct Worklist<'a> {
    rows: &'a mut Rows,
    len: usize,
}

impl<'a> Worklist<'a> {
    pub fn new(rows: &'a mut Rows) -> Self {
        Self { rows, len: 0 }
    }

    /// Queues the moves of one piece, or of pawns that all take the same step.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, origins: L, targets: L) {
        if targets.any() {
            self.len += self.rows.write_kept(
                self.len,
                [origins, targets, tags(L::splat(1))],
                targets.nonzero_lanes(),
            );
        }
    }

    /// Queues the lifting of a piece, or with no square a pass, to stand for `weights` moves.
    #[inline(always)]
    pub fn push_weighted<L: Lanes>(&mut self, from: L, weights: L) {
        if weights.any() {
            self.len +=
                self.rows.write_kept(self.len, [from, L::zero(), tags(weights)], weights.nonzero_lanes());
        }
    }

    /// Plays every queued move, and returns how many were captures.
    #[inline(always)]
    pub fn play<L: Lanes>(mut self, parents: &Boards<L>, children: &mut Batch) -> u64 {
        let (mut row, mut captures) = (0, 0);
        while row < self.len {
            let count = L::WIDTH.min(self.len - row);
            let in_use = ((1u32 << count) - 1) as u8;
            let [origins, targets, tags] = self.rows.read::<L>(row);
            row += count;

            // Pawns pair off with their targets in order. A lone piece stays for its next move.
            let more_origins = origins.without_lowest();
            let rest = [more_origins | origins.if_none(more_origins), targets.without_lowest(), tags];
            self.len += self.rows.write_kept(self.len, rest, rest[1].nonzero_lanes() & in_use);

            let (parents, to) = (parents.permute(tags), targets.lowest());
            captures += ((parents.occupied() & to).nonzero_lanes() & in_use).count_ones();
            children.push_first(count, &parents.after(origins.lowest(), to), tags.shift(-WEIGHT_SHIFT));
        }
        captures.into()
    }
}

#[inline(always)]
fn tags<L: Lanes>(weights: L) -> L {
    L::load(&[0, 1, 2, 3, 4, 5, 6, 7]) | weights.shift(WEIGHT_SHIFT)
}
