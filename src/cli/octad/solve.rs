//! `solve`: a position's value, the proof, or the engine's book.

use super::strategy_file;
use super::tables::TableArgs;
use crate::octad::{self, Solution, Solver, Tables, Value};
use crate::{cli::print, files};
use anyhow::{Context, ensure};
use logic::models::Color;
use logic::notation::{MoveFormat, write_move};
use logic::variants::{Octad, Position, Variant};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const OUT_OF_NODES: &str = "the search ran out of nodes; try a larger --men";

/// Find the exact value of an Octad position and of its moves, or prove that the game is a draw
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dyad solve --fen 'ppkn/4/2P1/NK1P b NFncf - 0 1'\n  dyad solve --proof proof"
)]
pub struct Args {
    /// The position, as OFEN [default: the start position]
    #[arg(long, value_name = "OFEN")]
    fen: Option<String>,
    /// The only variant that is solved
    #[arg(long, default_value = "octad", value_parser = ["octad"], ignore_case = true)]
    variant: String,
    /// Print JSON: `value`, and `moves` from each move in coordinates to its value
    #[arg(long)]
    json: bool,
    /// Time limit for a position that is not in the tables; unsolved values are "unknown"
    #[arg(long, value_name = "MS", default_value_t = 9000)]
    time: u64,
    /// Write both sides' strategies from the start into this folder, for `verify`
    #[arg(long, value_name = "DIR", conflicts_with_all = ["fen", "json", "time", "advice"])]
    proof: Option<PathBuf>,
    /// Write the book that the engine embeds for perfect play
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "json", "time"])]
    advice: Option<PathBuf>,
    #[command(flatten)]
    tables: TableArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    print(match (&args.proof, &args.advice) {
        (Some(folder), _) => write_proof(folder, &args.tables)?,
        (_, Some(file)) => write_book(file, &args.tables)?,
        _ => solve(args)?,
    })
}

fn solve(args: &Args) -> anyhow::Result<String> {
    let ofen = args.fen.as_deref().unwrap_or(Variant::Octad.start_fen());
    let mut position = Octad::from_ofen(ofen).context("bad octad position")?;
    let tables =
        args.tables.open(if position.outcome().is_some() { 0 } else { position.board().occupied().len() });
    let solution = Solver::new(&tables).solve(&position, Duration::from_millis(args.time));
    Ok(if args.json { as_json(&mut position, solution) } else { as_text(&mut position, solution) })
}

fn name(value: Option<Value>) -> String {
    value.map_or("unknown".to_string(), |value| value.to_string())
}

fn as_json(position: &mut Octad, solution: Solution) -> String {
    let entry = |(mv, value)| (write_move(position, mv, MoveFormat::Coordinates), name(value));
    let moves: BTreeMap<_, _> = solution.moves.into_iter().map(entry).collect();
    format!("{}\n", serde_json::json!({ "moves": moves, "value": name(solution.value) }))
}

fn as_text(position: &mut Octad, mut solution: Solution) -> String {
    let mut text = format!("{} to move: {}\n", position.side_to_move(), name(solution.value));
    if let Some(outcome) = position.outcome() {
        return text + &format!("The game is over: {outcome}\n");
    }
    solution.moves.sort_by_key(|&(_, value)| Reverse(value));
    for (mv, value) in solution.moves {
        let [san, coordinates] =
            [MoveFormat::San, MoveFormat::Coordinates].map(|format| write_move(position, mv, format));
        text += &format!("  {san:<8} {coordinates:<6} {}\n", name(value));
    }
    text
}

fn write_proof(folder: &Path, tables: &TableArgs) -> anyhow::Result<String> {
    ensure!(!folder.is_file(), "cannot write the proof into {}: it is a file", folder.display());
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let tables = tables.open(Tables::MAX_PIECES);
    let mut output = String::new();
    for side in Color::ALL {
        let (file, strategy) =
            (strategy_file(folder, side), octad::strategy(&tables, side).context(OUT_OF_NODES)?);
        files::replace(&file, |out| Ok(out.write_all(strategy.as_bytes())?))?;
        output += &format!("{}: {} positions\n", file.display(), strategy.lines().count());
    }
    Ok(output)
}

fn write_book(file: &Path, tables: &TableArgs) -> anyhow::Result<String> {
    let mut size = 0;
    files::Output::new(file, &[])?.replace(|out| {
        let book = octad::generate_book(&tables.open(Tables::MAX_PIECES)).context(OUT_OF_NODES)?;
        size = book.len();
        Ok(out.write_all(&book)?)
    })?;
    Ok(format!("{}: {size} bytes\n", file.display()))
}
