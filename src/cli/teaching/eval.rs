//! `eval`: the classical evaluation term by term, beside the other evaluators' scores.

use anyhow::Context;
use logic::evaluator::{Classical, Evaluator, Material, Nnue, Term};
use logic::variants::{Chess, Position, Variant};
use std::io::Write;

/// Print the classical evaluation of a chess position term by term, in centipawns
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad eval --fen \"4k3/8/8/3P4/8/8/8/4K2R w K - 0 1\"")]
pub struct Args {
    /// The position [default: the start position]
    #[arg(long)]
    fen: Option<String>,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        let fen = self.fen.as_deref().unwrap_or(Variant::Chess.start_fen());
        let (position, mut stdout) = (Chess::from_fen(fen).context("bad chess position")?, std::io::stdout());
        writeln!(stdout, "{:16}{:>7}{:>7}{:>7}", "", "White", "Black", "Lead")?;
        for Term { name, white, black } in Classical::terms(&position) {
            writeln!(stdout, "{name:16}{white:>7}{black:>7}{:>+7}", white - black)?;
        }
        writeln!(stdout, "\nWhite's lead, by evaluator")?;
        let scores = [
            ("material", Material.evaluate_once(&position)),
            ("classical", Classical::default().evaluate_once(&position)),
            ("nnue", Nnue::default().evaluate_once(&position)),
        ];
        for (name, score) in scores {
            writeln!(stdout, "{name:30}{:>+7}", position.side_to_move().pick(score, -score).0)?;
        }
        Ok(())
    }
}
