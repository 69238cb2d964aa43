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

use clap::builder::TypedValueParser;
use std::path::Path;
use std::time::Duration;

/// What one submission may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Quota {
    /// Size limit of an unpacked submission
    #[arg(long = "max-size", value_name = "MIB", default_value = "256", value_parser = mib_as_bytes(1))]
    pub size: u64,
    /// Limit on its number of files
    #[arg(long = "max-files", value_name = "N", default_value_t = 10_000)]
    pub files: usize,
    /// Time limit of its build
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = crate::remote::parse_timeout)]
    pub build_time: Duration,
    /// Memory limit of each of its processes
    #[arg(long = "max-memory", value_name = "MIB", default_value = "2048", value_parser = mib_as_bytes(16))]
    pub memory: u64,
}

fn mib_as_bytes(min: i64) -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u32).range(min..).map(|mib| u64::from(mib) << 20)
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
