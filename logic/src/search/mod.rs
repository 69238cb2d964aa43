//! The search: iterative deepening over a principal variation search, with selective pruning, reductions and extensions.
//!
//! Read `deepening.rs`, then `node.rs`, whose numbered steps name the other files. To run a search, use
//! [`crate::engine::Engine`].

mod deepening;
mod draws;
mod extensions;
mod history;
mod limits;
mod mate;
mod memory;
mod move_pruning;
mod node;
#[cfg(not(feature = "tune"))]
mod params;
#[cfg(feature = "tune")]
pub mod params;
mod picker;
mod pool;
mod probes;
mod pruning;
mod qsearch;
mod reductions;
mod report;
mod root;
mod see;
mod static_eval;
#[cfg(test)]
mod tests;
mod threats;
mod time;
mod tt;
#[cfg(feature = "tune")]
mod tune;
mod window;
mod worker;

pub use limits::{Clock, Limits};
pub(crate) use pool::{Job, ThreadPool};
pub use report::{Line, Progress, Report, Watcher};
pub(crate) use time::TimeManager;
pub(crate) use tt::TranspositionTable;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// The stack that a thread needs to search: the recursion has a move list in every frame.
pub const STACK_BYTES: usize = 8 << 20;
/// No line is followed further than this, extensions and captures included.
const MAX_PLY: usize = 127;
