//! Grades a whole class: unpacks, builds, checks and plays each team's submission, inside a sandbox.

mod assessment;
mod build;
mod gradebook;
mod makefile;
mod opponent;
mod roster;
mod sandbox;
mod state;
mod unpack;
mod watchdog;

pub use assessment::Assignment;
pub use gradebook::Gradebook;
pub use opponent::Opponent;
pub use roster::{Team, roster};
pub use sandbox::Sandbox;
pub use state::Row;
pub use unpack::Unpacker;

use std::time::Duration;

/// What one submission may use.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// In bytes, unpacked.
    pub size: u64,
    pub files: usize,
    pub build_time: Duration,
    /// In bytes, for each process.
    pub memory: u64,
}
