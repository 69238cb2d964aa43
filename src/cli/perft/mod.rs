//! The `perft` command: its flags, and the choice between a count, a suite and a comparison.

mod against;
mod count;
mod external;
mod progress;
mod suite;
mod suite_file;

use super::position::PositionArgs;
use crate::perft::{Counter, MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Method, PerftOptions};
use clap::builder::RangedU64ValueParser;
use external::ExternalPerft;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_HASH_MB: usize = 256;

/// Count the leaf nodes of the legal move tree, to test and time a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dyad perft 7
  dyad perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1'
  dyad perft --suite counts.epd --max-depth 5
  dyad perft 5 --against stockfish
  dyad perft 5 --against './mine divide {depth} {fen}'")]
pub struct Perft {
    /// Depth in plies
    #[arg(required_unless_present = "suite", value_parser = between::<u32>(0, MAX_DEPTH as usize))]
    depth: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    /// Print the count for each root move
    #[arg(long)]
    divide: bool,
    /// Also count captures, en passant, castles, promotions, checks and mates at the last ply
    #[arg(long)]
    stats: bool,
    /// Disable bulk counting: make and unmake every move
    #[arg(long, conflicts_with = "method")]
    no_bulk: bool,
    /// Counting method [default: the fastest that this processor supports]
    #[arg(long)]
    method: Option<Method>,
    /// Number of threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, MAX_THREADS))]
    threads: Option<usize>,
    /// Hash table size; 0 disables it [default: 256, or 0 with --no-bulk]
    #[arg(long, value_name = "MB", value_parser = between::<usize>(0, MAX_HASH_MB))]
    hash: Option<usize>,
    /// Check the counts in a file of lines like `FEN ;D1 20 ;D2 400`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide", "stats"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts that are deeper than this
    #[arg(long, value_name = "D", requires = "suite", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// Find the first position where another program's moves differ
    ///
    /// CMD is a UCI engine that knows `go perft`, or a command line with {depth} and {fen} that prints lines
    /// like `e2e4: 20`. If it has {moves} too, {fen} stays the root position.
    #[arg(long, value_name = "CMD", conflicts_with_all = ["suite", "divide", "stats"])]
    against: Option<String>,
    /// Time limit for each perft of the other program
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "against")]
    #[arg(value_parser = between::<u64>(1, 1_000_000))]
    timeout: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn between<T: TryFrom<u64>>(min: usize, max: usize) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(min as u64..=max as u64)
}

impl Perft {
    /// The default hash size is reduced until it can be allocated.
    fn counter(&self) -> anyhow::Result<Counter> {
        let mut options = self.options();
        loop {
            match Counter::new(options) {
                Err(_) if self.hash.is_none() && options.hash_mb > 0 => options.hash_mb /= 4,
                counter => return counter,
            }
        }
    }

    fn options(&self) -> PerftOptions {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let method =
            if self.no_bulk { Method::MakeUnmake } else { self.method.unwrap_or_else(Method::fastest) };
        let hash_mb = self.hash.unwrap_or(if method == Method::MakeUnmake { 0 } else { DEFAULT_HASH_MB });
        PerftOptions { method, stats: self.stats, threads: self.threads.unwrap_or(cores), hash_mb }
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let counter = &mut self.counter()?;
        let depth = self.depth.unwrap_or_default();
        let passed = if let Some(path) = &self.suite {
            suite::run(&self, counter, path)?
        } else if let Some(command) = &self.against {
            let other = ExternalPerft::new(command, Duration::from_secs(self.timeout))?;
            against::run(&self, counter, depth, &other)?
        } else {
            count::run(&self, counter, depth)?;
            true
        };
        Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
