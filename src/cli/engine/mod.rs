//! The program as an engine: the protocols on stdin and stdout, and what testing frameworks call.

pub mod bench;
mod genfens;

pub use genfens::run as generate_openings;

use crate::files;
use crate::pgn::Lines;
use logic::engine::Engine;
use logic::settings::{EvaluatorKind, Setting};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// The initial values of the engine's options.
#[derive(clap::Args)]
pub struct Args {
    /// Read commands from FILE, waiting for each search to end. The same script always gives the same moves
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Playing strength: 0 is a random mover, 1 to 9 are rated from 200 to 2750, and 10 is full strength
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(0..=10))]
    level: u32,
    /// Random seed; with 0, each game gets a new one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The evaluator: material, classical or nnue
    #[arg(long, value_name = "E", default_value = EvaluatorKind::default().name())]
    evaluator: EvaluatorKind,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut engine = Engine::new();
        for setting in
            [Setting::Level(self.level), Setting::Seed(self.seed), Setting::Evaluator(self.evaluator)]
        {
            engine.set(setting)?;
        }
        Ok(match &self.script {
            Some(path) => {
                let lines = Lines::new(files::open(path)?);
                controller::run_script(
                    engine,
                    lines.map(|line| Ok(line.map_err(|error| error.problem.to_string())?.1)),
                )
            }
            None => controller::run(engine),
        })
    }
}

/// Sends the logs that `RUST_LOG` asks for to stderr, which xboard reads as protocol, as comments.
pub fn start_logging() {
    let mut builder = env_logger::Builder::from_default_env();
    builder.format(|stderr, record| {
        let thread = std::thread::current();
        let label = thread.name().filter(|&name| name != "main").unwrap_or("controller");
        stderr.write_all(controller::comment(label, &record.args().to_string()).as_bytes())
    });
    builder.init();
}
