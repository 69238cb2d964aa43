//! `/api/read`: finds the games or positions in what a player pasted or chose.

use crate::human::words;
use logic::pgn::{EpdReader, ReadError, Reader, Record};
use logic::variants::Variant;
use serde::Serialize;

/// More would make a list that nobody reads.
const MOST_ENTRIES: usize = 500;

type Entries = Vec<Result<Record, ReadError>>;

#[derive(Serialize)]
pub struct Listing {
    games: Vec<Found>,
    problems: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    title: String,
    pgn: String,
    has_moves: bool,
}

/// `present` is the variant on the player's board.
pub fn answer(file: &[u8], present: Variant) -> Listing {
    let mut entries = entries(file, present);
    let is_cut = entries.len() > MOST_ENTRIES;
    entries.truncate(MOST_ENTRIES);
    let mut problems: Vec<_> =
        entries.iter().filter_map(|entry| entry.as_ref().err()).map(ToString::to_string).collect();
    problems.extend(is_cut.then(|| format!("Only the first {MOST_ENTRIES} are listed.")));
    problems.extend(entries.is_empty().then(|| "This holds neither a game nor a position.".to_string()));
    Listing { games: entries.iter().flatten().map(describe).collect(), problems }
}

/// A bare position is most likely of the present variant, and a game that names none is most likely chess.
fn entries(file: &[u8], present: Variant) -> Entries {
    let positions = |variant| {
        let records = EpdReader::new(file, variant).map(|entry| entry.map(|epd| Record::new(epd.position)));
        records.take(MOST_ENTRIES + 1).collect()
    };
    let games = |variant| Reader::new(file, variant).take(MOST_ENTRIES + 1).collect();
    let is_surely_pgn = file.iter().any(|byte| b"[{".contains(byte));
    let found = if is_surely_pgn { Vec::new() } else { either(positions, present, Variant::Chess) };
    if found.is_empty() { either(games, Variant::Chess, present) } else { found }
}

fn either(read: impl Fn(Variant) -> Entries, likely: Variant, other: Variant) -> Entries {
    let has_good = |entries: &Entries| entries.iter().any(Result::is_ok);
    let first = read(likely);
    if has_good(&first) { first } else { Some(read(other)).filter(has_good).unwrap_or(first) }
}

fn describe(record: &Record) -> Found {
    let moves: Vec<_> = record.main_line.moves().take(6).collect();
    let start = || if moves.is_empty() { record.start.fen() } else { words::line(&record.start, &moves) };
    let mut title = vec![words::players(record).unwrap_or_else(start)];
    title.extend(
        ["Event", "Date"].iter().filter_map(|name| words::known_tag(record, name)).map(str::to_string),
    );
    Found { title: title.join(", "), pgn: record.to_string(), has_moves: !moves.is_empty() }
}
