//! `/api/study`: starts a game, or edits its moves. The page edits comments and tags by itself.

use super::outline::{self, Outline};
use super::position::{self, PositionView};
use super::review::{self, Finding};
use super::{place, playing};
use crate::pgn::{Path, Record};
use logic::variants::{AnyPosition, Variant};
use serde::{Deserialize, Serialize};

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

/// Each applies at the path where the one before ended. `loaded` is the game as it was before any edit.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    Go(String),
    Play(String),
    TakeBack { plies: u8, loaded: String },
    PlayOn { loaded: String },
    Promote,
    Delete,
    Mark(u8),
    Annotate(Vec<Finding>),
}

#[derive(Serialize)]
pub struct Answer {
    game: Outline,
    path: String,
    position: PositionView,
}

pub fn answer(request: &Request) -> anyhow::Result<Answer> {
    let before = request.pgn.as_deref().map_or_else(|| new_record(request), place::read)?;
    let (mut record, mut path) = (before.clone(), request.path.as_deref().unwrap_or("0").parse()?);
    for edit in &request.edits {
        path = apply(edit, &mut record, path)?;
    }
    // The page's undo history is a chain of text diffs, so an unchanged game keeps its exact text.
    let pgn = request.pgn.clone().filter(|_| record == before).map_or_else(|| place::write(&record), Ok)?;
    let record = place::read(&pgn)?;
    let position = position::describe(&record, &path)?;
    Ok(Answer { game: outline::describe(&record, pgn), path: path.to_string(), position })
}

fn new_record(request: &Request) -> anyhow::Result<Record> {
    let variant: Variant = request.variant.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    let mut record = Record::new(match &request.fen {
        Some(fen) => AnyPosition::from_fen(variant, fen)?,
        None => AnyPosition::numbered_start(variant, fastrand::u32(..960)),
    });
    playing::end_by_rule(&mut record);
    Ok(record)
}

fn apply(edit: &Edit, record: &mut Record, path: Path) -> anyhow::Result<Path> {
    Ok(match edit {
        Edit::Go(other) => other.parse()?,
        Edit::Play(text) => playing::play(record, &path, text)?,
        Edit::TakeBack { plies, loaded } => playing::take_back(record, &place::read(loaded)?, path, *plies)?,
        Edit::PlayOn { loaded } => playing::play_on(record, &place::read(loaded)?, path)?,
        Edit::Promote => record.promote(&path)?,
        Edit::Delete => record.delete(&path)?,
        Edit::Mark(glyph) => record.toggle_glyph(&path, *glyph).map(|()| path)?,
        Edit::Annotate(findings) => review::annotate(record, findings).map(|()| path)?,
    })
}
