//! A game as the page lists it: its tags, and its tree in written order. `page/types.js` describes the fields.

use super::line::side_name;
use crate::human::words;
use crate::pgn::{self, Path, Record};
use logic::variants::Position;
use serde::Serialize;
use std::collections::BTreeMap;

/// This many plies tell games without names apart.
const PLIES_IN_SUMMARY: usize = 6;

#[derive(Serialize)]
pub struct Outline {
    pgn: String,
    variant: &'static str,
    title: &'static str,
    tags: BTreeMap<String, String>,
    summary: Summary,
    /// The comments at the first position.
    notes: Notes,
    items: Vec<Item>,
}

/// What a list shows of a game, and is searched by. What is unknown is empty.
#[derive(Serialize)]
pub struct Summary {
    white: String,
    black: String,
    event: String,
    site: String,
    date: String,
    round: String,
    opening: String,
    result: String,
    start: String,
}

#[derive(Serialize)]
struct Notes {
    prose: String,
    /// The comments as they stand, with commands such as `[%clk 0:05:00]`.
    text: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Item {
    Move {
        path: String,
        parent: Option<String>,
        number: usize,
        side: &'static str,
        san: String,
        is_numbered: bool,
        marks: Vec<u8>,
        notes: Notes,
    },
    Comment {
        prose: String,
    },
    Open,
    Close,
}

pub fn describe(record: &Record, pgn: String) -> Outline {
    let notes =
        |path: &Path, comments: &[String]| Notes { prose: record.comment(path), text: comments.join(" ") };
    let mut items = Vec::new();
    record.walk(|item| match item {
        pgn::Item::Move { path, position, node, san, is_numbered } => {
            items.push(Item::Move {
                path: path.to_string(),
                parent: path.back().map(|parent| parent.to_string()),
                number: position.move_number(),
                side: side_name(position.side_to_move()),
                san: san.to_string(),
                is_numbered,
                marks: node.glyphs.clone(),
                notes: notes(path, &node.comments().map(str::to_string).collect::<Vec<_>>()),
            });
        }
        pgn::Item::Comment(text) => items.push(Item::Comment { prose: pgn::prose(text) }),
        pgn::Item::Open => items.push(Item::Open),
        pgn::Item::Close => items.push(Item::Close),
    });
    let variant = record.start.variant();
    Outline {
        pgn,
        variant: variant.name(),
        title: variant.title(),
        tags: record.tags.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect(),
        summary: summarise(record),
        notes: notes(&Path::default(), &record.main_line.comments),
        items,
    }
}

pub fn summarise(record: &Record) -> Summary {
    let tag = |name| words::known_tag(record, name).unwrap_or_default().to_string();
    let moves: Vec<_> = record.main_line.moves().take(PLIES_IN_SUMMARY).collect();
    let date = words::known_tag(record, "Date").map_or_else(|| tag("UTCDate"), str::to_string);
    Summary {
        white: tag("White"),
        black: tag("Black"),
        event: tag("Event"),
        site: tag("Site"),
        date: date.trim_end_matches(['?', '.']).to_string(),
        round: tag("Round"),
        opening: format!("{} {}", tag("ECO"), tag("Opening")).trim().to_string(),
        result: record.result.to_string(),
        start: if moves.is_empty() { record.start.fen() } else { words::line(&record.start, &moves) },
    }
}
