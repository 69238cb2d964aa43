//! The search: alpha-beta, deepened a ply at a time, which looks hardest at the moves that promise most.
//!
//! Read `deepening.rs`, then `node.rs`, whose numbered steps name the other files. To run a search, use
//! [`crate::engine::Engine`].

mod correction;
mod deepening;
mod draws;
mod extensions;
mod handicap;
mod history;
mod learning;
mod limits;
mod lookups;
mod mate;
mod move_pruning;
mod move_queue;
mod node;
mod pages;
#[cfg(not(feature = "tune"))]
mod params;
#[cfg(feature = "tune")]
pub mod params;
mod picker;
mod prefetch;
mod pruning;
mod quiescence;
mod ranking;
mod reductions;
mod report;
mod root;
mod see;
mod static_eval;
#[cfg(test)]
mod tests;
mod threads;
mod threats;
mod time;
pub(crate) mod tt;
#[cfg(feature = "tune")]
mod tune;
mod window;
mod worker;

pub use crate::models::Bound;
pub(crate) use handicap::Handicap;
pub use limits::{Clock, Limits};
pub(crate) use pages::Pages;
pub(crate) use report::amended;
pub use report::{Line, Progress, Report, Watcher};
pub(crate) use threads::{Job, search, try_threads};
pub(crate) use worker::Memory;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// The stack that a thread needs to search: the recursion has a move list in every frame.
pub const STACK_BYTES: usize = 8 << 20;
/// No line is followed further than this, extensions and captures included.
const MAX_PLY: usize = 127;
