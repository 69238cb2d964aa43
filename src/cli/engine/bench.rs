//! `bench`: a fixed search. Its node count is a fingerprint of the search and the evaluation.

use logic::engine::Engine;
use logic::game::Game;
use logic::search::Limits;
use logic::settings::{EvaluatorKind, Setting};
use logic::variants::Variant;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

const POSITIONS: &str = include_str!("bench.fen");
const HASH_MEGABYTES: u32 = 16;

/// Search fixed positions, and print the nodes and the speed. The nodes are the same in every run and build
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad bench --evaluator classical")]
pub struct Args {
    /// Search depth, in plies
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: u32,
    /// material, classical or nnue
    #[arg(long, value_name = "E", default_value = EvaluatorKind::default().name())]
    evaluator: EvaluatorKind,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::new();
    engine.set(Setting::HashMegabytes(HASH_MEGABYTES))?;
    engine.set(Setting::Evaluator(args.evaluator))?;
    let (mut stdout, started, mut nodes) = (std::io::stdout().lock(), Instant::now(), 0);
    for fen in POSITIONS.lines() {
        engine.new_game();
        let report =
            engine.search(&Game::from_fen(Variant::Chess, fen)?, &Limits::depth(args.depth), &mut ());
        writeln!(stdout, "{:>9}  {fen}", report.nodes)?;
        nodes += report.nodes;
    }
    writeln!(stdout, "{nodes} nodes {:.0} nps", nodes as f64 / started.elapsed().as_secs_f64())?;
    Ok(ExitCode::SUCCESS)
}
