//! A structure of arrays, so that one vector load gets the same field of several rows.

use super::lanes::{LaneSet, Lanes, MAX_WIDTH};

/// No square can be entered from more than 16 others, and promotions add fewer than 128 moves.
const MAX_MOVES: usize = 64 * 16 + 128;

/// Room for the moves of a whole vector of positions, on top of a batch that is nearly full.
/// The odd size keeps the columns from falling into the same cache sets.
const CAPACITY: usize = MAX_WIDTH * MAX_MOVES + 1024 + 88;

#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
struct Column([u64; CAPACITY]);

/// `N` words to a row.
pub struct Columns<const N: usize> {
    columns: Box<[Column; N]>,
}

impl<const N: usize> Columns<N> {
    pub fn new() -> Self {
        Self { columns: bytemuck::zeroed_box() }
    }

    /// The rows from `row` on.
    #[inline(always)]
    pub fn read<L: Lanes>(&self, row: usize) -> [L; N] {
        let mut fields = [L::zero(); N];
        for (field, column) in fields.iter_mut().zip(self.columns.iter()) {
            *field = L::load(column.0[row..].first_chunk().expect("a column has room"));
        }
        fields
    }

    /// Overwrites a vector's worth of rows.
    #[inline(always)]
    pub fn write<L: Lanes>(&mut self, row: usize, fields: [L; N]) {
        for (field, column) in fields.into_iter().zip(self.columns.iter_mut()) {
            field.store(column.0[row..].first_chunk_mut().expect("a column has room"));
        }
    }

    /// Writes the `kept` lanes as consecutive rows, and returns how many they are.
    #[inline(always)]
    pub fn write_kept<L: Lanes>(&mut self, row: usize, mut fields: [L; N], kept: LaneSet) -> usize {
        for field in &mut fields {
            *field = field.compress(kept);
        }
        self.write(row, fields);
        kept.count_ones() as usize
    }
}
