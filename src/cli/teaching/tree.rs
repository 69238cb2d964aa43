//! `tree`: plain minimax and plain alpha-beta on one position.

use crate::cli::position::PositionArgs;
use crate::files;
use crate::teaching::{self, Observer, SearchResult};
use logic::notation::{MoveFormat, write_move};
use logic::variants::AnyPosition;
use std::io::Write;
use std::path::PathBuf;

/// Search with plain minimax and alpha-beta on material, and compare their node counts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad tree 4\n  dyad tree 2 --algorithm alpha-beta --svg tree.svg")]
pub struct Args {
    /// Depth in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Run only this algorithm [default: both, or alpha-beta for --json and --svg]
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Print the move, its score in centipawns and the nodes as JSON
    #[arg(long)]
    json: bool,
    /// Draw the tree, with its cutoffs
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algorithm {
    Minimax,
    AlphaBeta,
}

impl Algorithm {
    fn search(self, position: &AnyPosition, depth: u32, observer: &mut dyn Observer) -> SearchResult {
        match self {
            Algorithm::Minimax => teaching::minimax(&mut position.clone(), depth, observer),
            Algorithm::AlphaBeta => teaching::alpha_beta(&mut position.clone(), depth, observer),
        }
    }
}

#[derive(serde::Serialize)]
struct TreeJson {
    r#move: Option<String>,
    score: i32,
    mate: Option<i32>,
    nodes: u64,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        let (position, chosen) = (self.position.position()?, self.algorithm.unwrap_or(Algorithm::AlphaBeta));
        if let Some(path) = &self.svg {
            let svg = teaching::draw_tree(&position, |observer| {
                chosen.search(&position, self.depth, observer).score
            })?;
            files::Output::new(path, &[])?.replace(|file| Ok(file.write_all(svg.as_bytes())?))?;
        }
        let best_move = |result: SearchResult| {
            Some(write_move(&mut position.clone(), result.best?, MoveFormat::Coordinates))
        };
        let mut stdout = std::io::stdout();
        if self.json {
            let result @ SearchResult { score, nodes, .. } = chosen.search(&position, self.depth, &mut ());
            let json =
                TreeJson { r#move: best_move(result), score: score.0, mate: score.moves_to_mate(), nodes };
            return Ok(writeln!(stdout, "{}", serde_json::to_string(&json)?)?);
        }
        writeln!(stdout, "{:10}  {:5}  {:>6}  {:>13}", "", "move", "score", "nodes")?;
        let both = self.algorithm.is_none() && self.svg.is_none();
        for algorithm in both.then_some(Algorithm::Minimax).into_iter().chain([chosen]) {
            let name = if matches!(algorithm, Algorithm::Minimax) { "minimax" } else { "alpha-beta" };
            let result = algorithm.search(&position, self.depth, &mut ());
            let mv = best_move(result).unwrap_or("none".into());
            writeln!(stdout, "{name:10}  {mv:5}  {:>6}  {:>13}", result.score, result.nodes)?;
        }
        Ok(())
    }
}
