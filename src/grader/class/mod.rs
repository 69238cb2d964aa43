//! Grades a whole class: unpacks, builds, checks and plays each team's submission, inside a sandbox.

mod assessment;
mod build;
mod gradebook;
mod machine;
mod makefile;
mod mounts;
mod opponent;
mod roster;
mod sandbox;
mod state;
mod table;
mod tournament;
mod unpack;
mod watchdog;

pub use assessment::Assignment;
pub use gradebook::Gradebook;
pub use opponent::Opponent;
pub use roster::{Team, roster};
pub use sandbox::Sandbox;
pub use table::Row;
pub use unpack::Unpacker;

use std::path::Path;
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

impl Quota {
    /// The most that a team's folder may hold while it is built and run.
    fn folder_size(self) -> u64 {
        4 * self.size
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn write(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    crate::files::replace(path, |out| Ok(out.write_all(content)?))
}
