//! A batch of positions at one ply.

use super::boards::Boards;
use super::columns::Columns;
use super::lanes::{LaneSet, Lanes, MAX_WIDTH};

/// Enough positions to keep the lanes busy, and few enough to stay in the L1 cache.
const FULL: usize = 192;

/// Each position has a weight: the number of positions it stands for.
pub struct Batch {
    rows: Columns<6>,
    len: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self { rows: Columns::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len >= FULL
    }

    /// Makes `root` the only position.
    pub fn start_with(&mut self, root: &Boards<u64>) {
        self.clear();
        self.push_first(1, root, 1);
        self.pad::<u64>();
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The positions from `row` on, and their weights.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, row: usize) -> (Boards<L>, L) {
        let [a, b, c, ours, rights, weights] = self.rows.read(row);
        (Boards { planes: [a, b, c], ours, rights }, weights)
    }

    /// Adds the first `count` lanes.
    #[inline(always)]
    pub fn push_first<L: Lanes>(&mut self, count: usize, boards: &Boards<L>, weights: L) {
        self.rows.write(self.len, fields(boards, weights));
        self.len += count;
    }

    /// Adds the `kept` lanes, with a weight of one.
    #[inline(always)]
    pub fn push_kept<L: Lanes>(&mut self, kept: LaneSet, boards: &Boards<L>) {
        self.len += self.rows.write_kept(self.len, fields(boards, L::splat(1)), kept);
    }

    /// Puts empty boards after the last position, so that a whole vector can be read there.
    #[inline(always)]
    pub fn pad<L: Lanes>(&mut self) {
        for row in (0..MAX_WIDTH).step_by(L::WIDTH) {
            self.rows.write(self.len + row, [L::zero(); 6]);
        }
    }
}

#[inline(always)]
fn fields<L: Lanes>(boards: &Boards<L>, weights: L) -> [L; 6] {
    let [a, b, c] = boards.planes;
    [a, b, c, boards.ours, boards.rights, weights]
}
