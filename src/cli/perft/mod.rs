//! The `perft` command: its flags, and the choice between a count, a suite and a comparison.

mod against;
mod count;
mod progress;
mod rival;
mod suite;
mod suite_file;

use super::position::PositionArgs;
use crate::perft::{Counter, MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Method, Options, PerftError};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use rival::Rival;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_HASH_MB: usize = 256;

/// Count the move sequences of a given length, to test and time a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dyad perft 7
  dyad perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1'
  dyad perft --suite counts.epd --max-depth 5
  dyad perft 5 --against stockfish
  dyad perft 5 --against './mine divide {depth} {fen}'")]
pub struct Perft {
    /// The length of the sequences, in plies
    #[arg(required_unless_present = "suite", value_parser = between::<u32>(0, MAX_DEPTH as usize))]
    depth: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    /// Give each first move's count
    #[arg(long)]
    divide: bool,
    /// Sort the last moves by kind: captures, en passant, castles, promotions, checks and mates
    #[arg(long)]
    stats: bool,
    /// Play and take back every move, even those of the last ply
    #[arg(long, conflicts_with = "method")]
    no_bulk: bool,
    /// How to count the last plies [default: the fastest that the processor can run]
    #[arg(long, value_parser = method_parser())]
    method: Option<Method>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = between::<usize>(1, MAX_THREADS))]
    threads: Option<usize>,
    /// The most memory for the hash table; 0 is no table [default: 256, or 0 with --no-bulk]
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
    /// like `e2e4: 20`. If it has {moves} too, {fen} stays the first position.
    #[arg(long, value_name = "CMD", conflicts_with_all = ["suite", "divide", "stats"])]
    against: Option<String>,
    /// How long the other program may take for one count
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "against")]
    #[arg(value_parser = between::<u64>(1, 1_000_000))]
    timeout: u64,
    /// Write the result as JSON
    #[arg(long)]
    json: bool,
}

fn between<T: TryFrom<u64>>(least: usize, most: usize) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let find = |name: String| Method::ALL.iter().copied().find(|method| method.name() == name).ok_or(name);
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name())).try_map(find)
}

impl Perft {
    /// A table that nobody asked for shrinks until the machine can give it.
    fn counter(&self) -> Result<Counter, PerftError> {
        let mut options = self.options();
        loop {
            match Counter::new(options) {
                Err(PerftError::Memory(1..)) if self.hash.is_none() => options.hash_mb /= 4,
                counter => return counter,
            }
        }
    }

    fn options(&self) -> Options {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let mut options = Options::default();
        options.method =
            if self.no_bulk { Method::MakeUnmake } else { self.method.unwrap_or(options.method) };
        options.breakdown = self.stats;
        options.threads = self.threads.unwrap_or(cores);
        options.hash_mb =
            self.hash.unwrap_or(if options.method == Method::MakeUnmake { 0 } else { DEFAULT_HASH_MB });
        options
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let counter = &mut self.counter()?;
        let depth = self.depth.unwrap_or_default();
        let passed = if let Some(path) = &self.suite {
            suite::run(&self, counter, path)?
        } else if let Some(command) = &self.against {
            against::run(&self, counter, depth, &Rival::new(command, Duration::from_secs(self.timeout))?)?
        } else {
            count::run(&self, counter, depth)?;
            true
        };
        Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
