//! OpenBench's command for datagen openings: `dyad "genfens N seed S book None" quit`.

use crate::contest::openings::{Book, BookFormat, datagen_opening, sample};
use crate::files;
use anyhow::{Context, bail, ensure};
use logic::engine::Engine;
use logic::game::Game;
use logic::variants::Variant;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "the form is: genfens N seed S book None|FILE";
/// OpenBench's books have millions of lines, and it runs one process for each core.
const MAX_STARTS: usize = 20_000;

pub fn run(command: &str) -> anyhow::Result<ExitCode> {
    let words: Vec<&str> = command.split_whitespace().collect();
    // OpenBench appends a test's own arguments.
    let ["genfens", count, "seed", seed, "book", book, ..] = words[..] else { bail!(USAGE) };
    let (count, seed): (u64, u64) = (count.parse().context(USAGE)?, seed.parse().context(USAGE)?);
    let with_spaces = command.split_once(" book ").map(|(_, rest)| rest.trim());
    let starts = match with_spaces.filter(|name| Path::new(name).is_file()).unwrap_or(book) {
        "None" => vec![Game::new(Variant::Chess)],
        book => final_positions(Path::new(book), seed)?,
    };
    let (mut engine, mut rng) = (Engine::new(), fastrand::Rng::with_seed(seed));
    for _ in 0..count {
        let opening = datagen_opening(&mut engine, &starts, &mut rng);
        writeln!(std::io::stdout(), "info string genfens {}", opening.position().fen())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn final_positions(path: &Path, seed: u64) -> anyhow::Result<Vec<Game>> {
    let format = BookFormat { is_pgn: files::is_named_pgn(path), ..BookFormat::default() };
    let book = Book::open(files::open(path)?, format)?;
    let positions = book.map(|game| game.map(|game| Game::from_position(game.position().clone())));
    let starts = sample(positions, MAX_STARTS, Some(seed)).with_context(|| files::display_name(path))?;
    ensure!(!starts.is_empty(), "{} has no positions", files::display_name(path));
    Ok(starts)
}
