//! The lab: makes the engine's network from its own games. docs/strength.md has the recipe.

mod eval;
mod fit;
mod games;
mod import;
mod selfplay;
mod starts;
mod train;
#[cfg(feature = "tune")]
mod tune;

use anyhow::Context;
use clap::Parser;
use dyad::cli::note;
use logic::evaluator::nnue::Network;
use std::path::Path;
use std::process::ExitCode;

/// Self-play and training for Dyad's network.
#[derive(Parser)]
#[command(name = "lab", version)]
enum Command {
    Selfplay(selfplay::Args),
    Import(import::Args),
    Train(train::Args),
    Fit(fit::Args),
    Eval(eval::Args),
    #[cfg(feature = "tune")]
    Tune(tune::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Eval(args) => eval::run(&args),
        #[cfg(feature = "tune")]
        Command::Tune(args) => tune::run(&args),
        Command::Fit(args) => fit::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(format!("lab: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn open_network(path: &Path) -> anyhow::Result<Network> {
    Network::open(path).with_context(|| format!("cannot read {}", path.display()))
}
