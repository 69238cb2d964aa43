//! OpenBench's way of asking for openings: `dyad "genfens N seed S book None" quit`.

use crate::files;
use crate::pgn::{Lines, Reader};
use anyhow::{Context, bail, ensure};
use logic::engine::Engine;
use logic::game::Game;
use logic::variants::{Position, Variant};
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "the form is: genfens N seed S book None|FILE";
/// How much of a book is looked at to tell games from positions.
const HEAD_BYTES: u64 = 64 << 10;
/// OpenBench's books have millions of lines, and it runs one process for each core.
const MOST_STARTS: usize = 20_000;

pub fn run(command: &str) -> anyhow::Result<ExitCode> {
    let words: Vec<&str> = command.split_whitespace().collect();
    // OpenBench appends a test's own extra words.
    let ["genfens", count, "seed", seed, "book", book, ..] = words[..] else { bail!(USAGE) };
    let (count, seed): (u64, u64) = (count.parse().context(USAGE)?, seed.parse().context(USAGE)?);
    let with_spaces = command.split_once(" book ").map(|(_, rest)| rest.trim());
    let book = with_spaces.filter(|name| Path::new(name).is_file()).unwrap_or(book);
    let starts = if book == "None" { Vec::new() } else { read_book(Path::new(book), seed)? };
    let (mut engine, mut random) = (Engine::new(), fastrand::Rng::with_seed(seed));
    for _ in 0..count {
        let opening = engine.random_opening(&starts, &mut random);
        writeln!(std::io::stdout(), "info string genfens {}", opening.position().fen())?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A book of games, which begin openings where they end, or of positions. A large one is sampled.
fn read_book(path: &Path, seed: u64) -> anyhow::Result<Vec<Game>> {
    let (mut input, mut head) = (files::open(path)?, Vec::new());
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_remark = |text: &str| text.trim().is_empty() || text.trim().starts_with('#');
    let is_position = |text: &str| text.split_whitespace().next().is_some_and(|first| first.contains('/'));
    let first = Lines::new(&head[..]).flatten().find(|(_, text)| !is_remark(text));
    let input = head.chain(input);
    let starts = if first.is_none_or(|(_, text)| is_position(&text)) {
        let lines = Lines::new(input).filter(|line| !line.as_ref().is_ok_and(|(_, text)| is_remark(text)));
        let read =
            |(number, text): (usize, String)| position(&text).with_context(|| format!("line {number}"));
        sample(lines.map(|line| read(line?)), seed)
    } else {
        sample(Reader::new(input, Variant::Chess).map(|record| Ok(record?.game())), seed)
    };
    let starts = starts.with_context(|| path.display().to_string())?;
    ensure!(!starts.is_empty(), "{} has no positions", path.display());
    Ok(starts)
}

/// Reads FEN or EPD. It is Chess960 if only that game honours all the castling rights.
fn position(line: &str) -> anyhow::Result<Game> {
    let fields: Vec<&str> = line.split_whitespace().take(4).collect();
    let claimed = fields.get(2).map_or(0, |rights| rights.matches(char::is_alphabetic).count());
    let is_whole = |game: &Game| game.position().castling_rights().into_iter().count() == claimed;
    let chess = Game::from_fen(Variant::Chess, &fields.join(" "))?;
    if is_whole(&chess) {
        return Ok(chess);
    }
    Ok(Game::from_fen(Variant::Chess960, &fields.join(" ")).ok().filter(is_whole).unwrap_or(chess))
}

/// Reservoir sampling: each game has the same chance, and only the chosen are held.
fn sample(games: impl Iterator<Item = anyhow::Result<Game>>, seed: u64) -> anyhow::Result<Vec<Game>> {
    let (mut chosen, mut random) = (Vec::new(), fastrand::Rng::with_seed(seed).fork());
    for (index, game) in games.enumerate() {
        let game = Game::from_position(game?.position().clone());
        if index < MOST_STARTS {
            chosen.push(game);
        } else if let Some(slot) = chosen.get_mut(random.usize(..=index)) {
            *slot = game;
        }
    }
    Ok(chosen)
}
