//! One thread's walk down the tree: through the hash table, as far as a counter for the last plies.

use super::key::Key;
use super::table::Table;
use super::tuned::{self, Tuned};
use super::{Counts, Method, Options, plain};
use logic::variants::{AnyPosition, Chess, Position};

/// The counters for the last plies add in 64 bits, which no tree this deep can fill.
const DEEPEST_DIRECT: u32 = 5;

/// One thread's part. It starts a cache line, or the threads would keep taking lines from each other.
#[repr(align(128))]
pub(super) struct Walker {
    options: Options,
    /// Made on first use, since a thread may never get work.
    tuned: Option<Tuned>,
}

impl Walker {
    pub fn new(options: Options) -> Walker {
        Walker { options, tuned: None }
    }

    pub fn count(&mut self, position: &mut AnyPosition, depth: u32, table: Option<&Table>) -> Counts {
        // Nearer the leaves, counting is quicker than looking up.
        let shallowest_hashed =
            if self.options.method.for_variant(position.variant()).is_tuned() { 3 } else { 2 };
        match table {
            None if depth <= DEEPEST_DIRECT => self.count_directly(position, depth),
            None => self.count_children(position, depth, None),
            Some(_) if depth < shallowest_hashed => self.count_directly(position, depth),
            Some(table) => {
                let key = Key::new(position, depth as u8);
                table.get(&key).unwrap_or_else(|| {
                    let counts = if depth == shallowest_hashed {
                        self.count_directly(position, depth)
                    } else {
                        self.count_children(position, depth, Some(table))
                    };
                    table.insert(&key, counts);
                    counts
                })
            }
        }
    }

    fn count_children(&mut self, position: &mut AnyPosition, depth: u32, table: Option<&Table>) -> Counts {
        let mut counts = Counts::default();
        plain::for_each_child(position, |child, _| {
            if counts.nodes < u128::MAX {
                counts.add(self.count(child, depth - 1, table));
            }
        });
        counts
    }

    fn count_directly(&mut self, position: &mut AnyPosition, depth: u32) -> Counts {
        match position {
            AnyPosition::Chess(position) => self.count_chess(position, depth),
            AnyPosition::ThreeCheck(position) => self.count_plainly(position, depth),
            AnyPosition::Octad(position) => self.count_plainly(position, depth),
            AnyPosition::Crazyhouse(position) => self.count_plainly(position, depth),
        }
    }

    fn count_chess(&mut self, position: &mut Chess, depth: u32) -> Counts {
        match tuned::kernel(self.options.method) {
            Some(kernel) => self.tuned.get_or_insert_with(|| Tuned::new(kernel)).count(
                position,
                depth,
                self.options.breakdown,
            ),
            None => self.count_plainly(position, depth),
        }
    }

    fn count_plainly(&self, position: &mut impl Position, depth: u32) -> Counts {
        match self.options.method {
            _ if self.options.breakdown => plain::breakdown(position, depth),
            Method::MakeUnmake => Counts::of_nodes(plain::make_unmake(position, depth)),
            _ => Counts::of_nodes(plain::bulk(position, depth)),
        }
    }
}
