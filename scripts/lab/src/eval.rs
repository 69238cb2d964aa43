//! A network's raw output, against which the GPU lab is tested.

use anyhow::Context;
use logic::evaluator::{Evaluator, Nnue, nnue::Network};
use logic::variants::{AnyPosition, Variant};
use std::io::Write;
use std::path::PathBuf;

/// Print the network's raw output in centipawns, for the side to move, for each FEN on stdin
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab eval --network first.nnue <positions.fen")]
pub struct Args {
    /// The network file [default: the built-in one for chess]
    #[arg(long)]
    network: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let network = match &args.network {
        Some(path) => crate::open_network(path)?.into(),
        None => Network::built_in(Variant::Chess),
    };
    let (variant, mut nnue) = (network.variant(), Nnue::new(network));
    for (line, number) in std::io::stdin().lines().zip(1..) {
        let position = AnyPosition::from_fen(variant, &line?).with_context(|| format!("line {number}"))?;
        writeln!(std::io::stdout(), "{}", nnue.evaluate_once(&position).0)?;
    }
    Ok(())
}
