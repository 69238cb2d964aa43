//! `tree`: plain minimax and plain alpha-beta on one position.

use crate::cli::position::PositionArgs;
use crate::files;
use crate::teaching::{self, Found, Observer};
use logic::notation::{MoveFormat, write_move};
use logic::variants::AnyPosition;
use std::io::Write;
use std::path::PathBuf;

/// Search a position on material with plain minimax and alpha-beta, and compare the nodes that they visit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad tree 4\n  dyad tree 2 --algorithm alpha-beta --svg tree.svg")]
pub struct Args {
    /// Plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Run only this one [default: both, or alpha-beta for --json and --svg]
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Print the move, its score in centipawns and the nodes as JSON
    #[arg(long)]
    json: bool,
    /// Draw the tree, with its cut-offs
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algorithm {
    Minimax,
    AlphaBeta,
}

#[derive(serde::Serialize)]
struct Report {
    r#move: Option<String>,
    score: i32,
    mate: Option<i32>,
    nodes: u64,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        let (position, chosen) = (self.position.position()?, self.algorithm.unwrap_or(Algorithm::AlphaBeta));
        if let Some(path) = &self.svg {
            let svg = teaching::picture(&position, |mut observer| {
                self.search(chosen, &position, &mut observer).score
            })?;
            files::Output::new(path, &[])?.replace(|file| Ok(file.write_all(svg.as_bytes())?))?;
        }
        let spell =
            |found: Found| Some(write_move(&mut position.clone(), found.best?, MoveFormat::Coordinates));
        let mut stdout = std::io::stdout();
        if self.json {
            let found @ Found { score, nodes, .. } = self.search(chosen, &position, &mut ());
            let report = Report { r#move: spell(found), score: score.0, mate: score.moves_to_mate(), nodes };
            return Ok(writeln!(stdout, "{}", serde_json::to_string(&report)?)?);
        }
        writeln!(stdout, "{:10}  {:5}  {:>6}  {:>13}", "", "move", "score", "nodes")?;
        let both = self.algorithm.is_none() && self.svg.is_none();
        for algorithm in both.then_some(Algorithm::Minimax).into_iter().chain([chosen]) {
            let name = if matches!(algorithm, Algorithm::Minimax) { "minimax" } else { "alpha-beta" };
            let found = self.search(algorithm, &position, &mut ());
            let mv = spell(found).unwrap_or("none".into());
            writeln!(stdout, "{name:10}  {mv:5}  {:>6}  {:>13}", found.score, found.nodes)?;
        }
        Ok(())
    }

    fn search(&self, algorithm: Algorithm, position: &AnyPosition, observer: &mut impl Observer) -> Found {
        match algorithm {
            Algorithm::Minimax => teaching::minimax(&mut position.clone(), self.depth, observer),
            Algorithm::AlphaBeta => teaching::alpha_beta(&mut position.clone(), self.depth, observer),
        }
    }
}
