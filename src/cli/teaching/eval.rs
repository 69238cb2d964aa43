//! `eval`: the classical evaluation term by term, and each evaluator's static evaluation as the engine shows it.

use anyhow::Context;
use logic::engine::Engine;
use logic::evaluator::{Classical, Term};
use logic::game::Game;
use logic::settings::{EvaluatorKind, Setting};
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
        writeln!(stdout, "{:16}{:>7}{:>7}{:>7}", "", "White", "Black", "Diff")?;
        for Term { name, white, black } in Classical::terms(&position) {
            writeln!(stdout, "{name:16}{white:>7}{black:>7}{:>+7}", white - black)?;
        }
        writeln!(stdout, "\nStatic evaluation for White")?;
        let (mut engine, game) = (Engine::new(), Game::from_position(position.clone().into()));
        for (name, kind) in [
            ("material", EvaluatorKind::Material),
            ("classical", EvaluatorKind::Classical),
            ("nnue", EvaluatorKind::Nnue),
        ] {
            engine.set(Setting::Evaluator(kind))?;
            let score = engine.evaluate(&game);
            writeln!(stdout, "{name:30}{:>+7}", position.side_to_move().pick(score, -score).0)?;
        }
        Ok(())
    }
}
