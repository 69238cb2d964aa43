//! The search: alpha-beta, deepened a ply at a time, which looks hardest at the moves that promise most.
//!
//! Read `deepening.rs`, then `node.rs`, whose numbered steps name the other files. To run a search, use
//! [`crate::engine::Engine`].

mod budget;
mod correction;
mod deepening;
mod depth;
mod exchange;
mod handicap;
mod history;
mod learning;
mod limits;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod threads;
pub(crate) mod tt;
mod worker;

pub use crate::models::Bound;
pub(crate) use handicap::Handicap;
pub use limits::{Clock, Limits};
pub use report::{Line, Progress, Report, Watcher};
pub(crate) use threads::{Job, search, try_threads};
pub(crate) use worker::Memory;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// No line is followed further than this, extensions and captures included.
const MAX_PLY: usize = 127;
