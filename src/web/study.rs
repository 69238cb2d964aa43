//! `/api/study`: starts a game, or edits the one that a request brings.

use super::outline::{self, Outline};
use super::review::{self, Finding};
use super::{place, position};
use crate::human::typed;
use crate::pgn::{GameResult, Path, Record};
use anyhow::Context;
use logic::variants::{AnyPosition, Position, Variant};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Request {
    pgn: Option<String>,
    /// Without `pgn`, these two describe a new game.
    variant: Option<String>,
    fen: Option<String>,
    path: Option<String>,
    #[serde(default)]
    edits: Vec<Edit>,
}

/// Each works at the path that the one before has left.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    Go(String),
    Play(String),
    Promote,
    Delete,
    Comment(String),
    /// The comment before the first move of a variation.
    Preface(String),
    Mark(u8),
    Tags(BTreeMap<String, String>),
    Annotate(Vec<Finding>),
}

#[derive(Serialize)]
pub struct Answer {
    game: Outline,
    path: String,
    position: position::PositionView,
}

pub fn answer(request: &Request) -> anyhow::Result<Answer> {
    let mut record = match &request.pgn {
        Some(pgn) => place::read(pgn)?,
        None => new_record(request.variant.as_deref(), request.fen.as_deref())?,
    };
    let mut path = request.path.as_deref().unwrap_or("0").parse()?;
    for edit in &request.edits {
        path = apply(edit, &mut record, path)?;
    }
    let written = place::write(&record)?;
    // The page's history is a chain of differences between texts, so a game that is only shown keeps its own.
    let pgn = request.pgn.clone().filter(|_| request.edits.is_empty()).unwrap_or(written);
    let record = place::read(&pgn)?;
    let position = position::describe(&record, &path)?;
    Ok(Answer { game: outline::describe(&record, pgn), path: path.to_string(), position })
}

fn new_record(variant: Option<&str>, fen: Option<&str>) -> anyhow::Result<Record> {
    let variant: Variant = variant.map(str::parse).transpose()?.unwrap_or_default();
    Ok(Record::new(match fen {
        Some(fen) => AnyPosition::from_fen(variant, fen)?,
        None => AnyPosition::numbered_start(variant, fastrand::u32(..960)),
    }))
}

fn apply(edit: &Edit, record: &mut Record, path: Path) -> anyhow::Result<Path> {
    match edit {
        Edit::Go(other) => return Ok(other.parse()?),
        Edit::Play(text) => return play(record, &path, text),
        Edit::Promote => return Ok(record.promote(&path)?),
        Edit::Delete => return Ok(record.delete(&path)?),
        Edit::Comment(prose) => record.set_comment(&path, prose)?,
        Edit::Preface(prose) => record.set_preface(&path, prose)?,
        Edit::Mark(glyph) => record.toggle_glyph(&path, *glyph)?,
        Edit::Tags(tags) => tags.iter().try_for_each(|(name, value)| set_tag(record, name, value.trim()))?,
        Edit::Annotate(findings) => review::annotate(record, findings)?,
    }
    Ok(path)
}

/// A new last move ends the game also by a draw that could be claimed.
fn play(record: &mut Record, path: &Path, text: &str) -> anyhow::Result<Path> {
    let is_open_end = *path == place::end(record) && record.result == GameResult::Unknown;
    let path = record.add_move(path, typed::read(record.game_at(path)?.position(), text)?)?;
    if is_open_end {
        record.result = record.final_position().outcome().into();
    }
    Ok(path)
}

fn set_tag(record: &mut Record, name: &str, value: &str) -> anyhow::Result<()> {
    match name {
        "Result" => record.result = GameResult::parse(value).context("a result is 1-0, 0-1, 1/2-1/2 or *")?,
        _ if value.is_empty() => drop(record.tags.remove(name)),
        _ => record.set_tag(name, value),
    }
    Ok(())
}
