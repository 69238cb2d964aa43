//! One thread's perft: recursion through the hash table, down to a counter for the last plies.

use super::key::PerftKey;
use super::simd::{self, SimdCounter};
use super::table::PerftTable;
use super::{Counts, Method, PerftOptions, plain};
use logic::variants::{AnyPosition, Position};

/// The counters for the last plies add in 64 bits, which a tree of this depth cannot overflow.
const MAX_DIRECT_DEPTH: u32 = 5;

/// A thread's own data, aligned to avoid false sharing.
#[repr(align(128))]
pub(super) struct PerftWorker {
    options: PerftOptions,
    /// Allocated on first use, since a thread may never get work.
    simd: Option<SimdCounter>,
}

impl PerftWorker {
    pub fn new(options: PerftOptions) -> PerftWorker {
        PerftWorker { options, simd: None }
    }

    pub fn count(&mut self, position: &mut AnyPosition, depth: u32, table: Option<&PerftTable>) -> Counts {
        // Nearer the leaves, counting is faster than probing.
        let min_hashed_depth =
            if self.options.method.for_variant(position.variant()).is_simd() { 3 } else { 2 };
        let table = table.filter(|_| depth >= min_hashed_depth);
        let entry = table.map(|table| (table, PerftKey::new(position, depth as u8)));
        if let Some(counts) = entry.as_ref().and_then(|(table, key)| table.get(key)) {
            return counts;
        }
        let mut counts = Counts::default();
        if depth <= if table.is_some() { min_hashed_depth } else { MAX_DIRECT_DEPTH } {
            counts = self.count_directly(position, depth);
        } else {
            plain::for_each_child(position, |child, _| {
                if counts.nodes < u128::MAX {
                    counts.add(self.count(child, depth - 1, table));
                }
            });
        }
        entry.inspect(|(table, key)| table.insert(key, counts));
        counts
    }

    fn count_directly(&mut self, position: &mut AnyPosition, depth: u32) -> Counts {
        match position {
            AnyPosition::Chess(chess) => match simd::kernel(self.options.method) {
                Some(kernel) => {
                    let counter = self.simd.get_or_insert_with(|| SimdCounter::new(kernel));
                    counter.count(chess, depth, self.options.stats)
                }
                None => self.count_plain(chess, depth),
            },
            AnyPosition::ThreeCheck(position) => self.count_plain(position, depth),
            AnyPosition::Octad(position) => self.count_plain(position, depth),
            AnyPosition::Crazyhouse(position) => self.count_plain(position, depth),
        }
    }

    fn count_plain(&self, position: &mut impl Position, depth: u32) -> Counts {
        match self.options.method {
            _ if self.options.stats => plain::stats(position, depth),
            Method::MakeUnmake => Counts::of_nodes(plain::make_unmake(position, depth)),
            _ => Counts::of_nodes(plain::bulk(position, depth)),
        }
    }
}
