//! A game as the page lists it: its tags, and its tree in written order. `page/types.js` describes the fields.

use super::line::side_name;
use crate::human::words;
use crate::pgn::{self, Record};
use logic::variants::Position;
use serde::Serialize;

/// This many plies tell games without names apart.
const PLIES_IN_SUMMARY: usize = 6;

#[derive(Serialize)]
pub struct Outline {
    pgn: String,
    variant: &'static str,
    title: &'static str,
    tags: Vec<(String, String)>,
    summary: Summary,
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
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Item {
    Move {
        path: String,
        parent: Option<String>,
        number: usize,
        side: &'static str,
        san: String,
        marks: Vec<u8>,
    },
    Comment {
        text: String,
    },
    Open,
    Close,
}

pub fn describe(record: &Record, pgn: String) -> Outline {
    let mut items = Vec::new();
    record.walk(|item| match item {
        pgn::Item::Move { path, position, node, san, .. } => {
            items.push(Item::Move {
                path: path.to_string(),
                parent: path.back().map(|parent| parent.to_string()),
                number: position.move_number(),
                side: side_name(position.side_to_move()),
                san: san.to_string(),
                marks: node.glyphs.clone(),
            });
        }
        pgn::Item::Comment(text) => items.push(Item::Comment { text: text.to_string() }),
        pgn::Item::Open => items.push(Item::Open),
        pgn::Item::Close => items.push(Item::Close),
    });
    let variant = record.start.variant();
    Outline {
        pgn,
        variant: variant.name(),
        title: variant.title(),
        tags: record.export_tags().into_iter().map(|(name, value)| (name.into(), value.into())).collect(),
        summary: summarise(record),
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
