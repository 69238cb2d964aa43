//! Grades a whole class: unpacks, builds, checks and plays each team's submission, inside a sandbox.

mod assessment;
mod build;
mod gradebook;
mod ledger;
mod makefile;
mod opponent;
mod roster;
mod sandbox;
mod unpack;
mod watchdog;

pub use assessment::Assignment;
pub use gradebook::Gradebook;
pub use ledger::Row;
pub use opponent::Opponent;
pub use roster::{Team, roster};
pub use sandbox::Sandbox;

use std::time::Duration;

/// What one submission may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// In bytes, unpacked.
    pub size: u64,
    pub files: usize,
    pub build_time: Duration,
    /// In bytes, for each process.
    pub memory: u64,
}
