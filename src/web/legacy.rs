//! `/api/game` and `/api/read`, for programs written against release 1.0. They see only a game's main line.

use super::line::{self, NumberedMove};
use super::outline::summarise;
use super::{list, place, position, study};
use crate::human::{typed, words};
use crate::pgn::{GameResult, Language, Path, Record};
use anyhow::{bail, ensure};
use logic::variants::{Position, Variant};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MOST_ENTRIES: usize = 500;

#[derive(Deserialize)]
pub struct Request {
    pgn: Option<String>,
    ply: Option<usize>,
    variant: Option<String>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    play: Option<String>,
    keep: Option<usize>,
    resign: Option<String>,
}

#[derive(Serialize)]
pub struct View {
    pgn: String,
    variant: &'static str,
    players: Option<String>,
    history: Vec<NumberedMove>,
    ply: usize,
    #[serde(flatten)]
    position: position::View,
}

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

pub fn game(request: &Request) -> anyhow::Result<View> {
    let mut record = request.pgn.as_deref().map_or_else(|| new_record(request), place::read)?;
    let mut ply = place::checked_ply(request.keep.or(request.ply), &record)?;
    if let Some(text) = &request.play {
        play(&mut record, &Path::main_line(ply), text)?;
        ply += 1;
    } else if request.keep.is_some() {
        record.main_line.nodes.truncate(ply);
        record.result = GameResult::Unknown;
    } else if let Some(side) = &request.resign {
        resign(&mut record, side)?;
    }
    let pgn = place::write(&record)?;
    let record = place::read(&pgn)?;
    let mut position = position::describe(&record, &Path::main_line(ply))?;
    position.legal.retain(|_| position.ending.is_none());
    let history = line::numbered(&record.start, &record.main_line.moves().collect::<Vec<_>>());
    Ok(View {
        pgn,
        variant: record.start.variant().name(),
        players: words::players(&record),
        history,
        ply,
        position,
    })
}

fn new_record(request: &Request) -> anyhow::Result<Record> {
    let mut record = study::new_record(request.variant.as_deref(), None)?;
    request.tags.iter().for_each(|(name, value)| record.set_tag(name, value));
    Ok(record)
}

fn require_unfinished(record: &Record, path: &Path) -> anyhow::Result<()> {
    ensure!(position::describe(record, path)?.ending.is_none(), "the game is over");
    Ok(())
}

/// The move becomes the game's, and the old continuation a variation.
fn play(record: &mut Record, path: &Path, text: &str) -> anyhow::Result<()> {
    require_unfinished(record, path)?;
    let mv = typed::read(record.game_at(path)?.position(), text)?;
    if record.main_line.moves().nth(path.ply()) != Some(mv) {
        let mut path = record.add_move(path, mv)?;
        while !path.is_main_line() {
            path = record.promote(&path)?;
        }
        record.result = record.final_position().outcome().into();
    }
    Ok(())
}

fn resign(record: &mut Record, side: &str) -> anyhow::Result<()> {
    require_unfinished(record, &place::end(record))?;
    record.result = match side {
        "white" => GameResult::BlackWins,
        "black" => GameResult::WhiteWins,
        _ => bail!("resign must be white or black"),
    };
    Ok(())
}

pub fn read(file: &[u8], present: Variant) -> Listing {
    let mut entries: Vec<_> = list::find(file, present, Language::default()).take(MOST_ENTRIES + 1).collect();
    let is_cut = entries.len() > MOST_ENTRIES;
    entries.truncate(MOST_ENTRIES);
    let mut problems: Vec<_> = entries.iter().filter_map(|entry| entry.as_ref().err()).cloned().collect();
    problems.extend(is_cut.then(|| format!("Only the first {MOST_ENTRIES} are listed.")));
    problems.extend(entries.is_empty().then(|| list::NOTHING_FOUND.to_string()));
    Listing { games: entries.iter().flatten().map(|found| describe(&found.record)).collect(), problems }
}

fn describe(record: &Record) -> Found {
    let mut title = vec![words::players(record).unwrap_or_else(|| summarise(record).start)];
    title.extend(
        ["Event", "Date"].iter().filter_map(|name| words::known_tag(record, name)).map(str::to_string),
    );
    Found { title: title.join(", "), pgn: record.to_string(), has_moves: !record.main_line.nodes.is_empty() }
}
