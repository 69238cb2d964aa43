//! `/api/list`: finds the games or positions in what a player pasted or chose, and sends them as it does.

use super::line::side_name;
use super::outline::{Summary, summarise};
use super::{place, response};
use crate::pgn::{Epd, EpdReader, Language, Lines, ReadError, Reader, Record};
use axum::body::Bytes;
use axum::extract::Query;
use axum::response::Response;
use logic::variants::{Position, Variant};
use serde::Serialize;

const MAX_ENTRIES: usize = 100_000;
/// If none of this many entries can be read, the variant was guessed wrong.
const ENTRIES_TRIED: usize = 20;
const NOTHING_FOUND: &str = "This holds neither a game nor a position.";

struct Found {
    record: Record,
    is_position: bool,
}

type Findings<'a> = Box<dyn Iterator<Item = Result<Found, String>> + 'a>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message {
    Entry { number: usize, pgn: String, summary: Box<Summary>, turn_of_position: Option<&'static str> },
    Problem(String),
    End(()),
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Options {
    /// The variant on the player's board.
    variant: String,
    language: String,
}

pub async fn answer(Query(options): Query<Options>, file: Bytes) -> Response {
    let (present, language) =
        (options.variant.parse().unwrap_or_default(), options.language.parse().unwrap_or_default());
    let (client, response) = response::stream();
    tokio::task::spawn_blocking(move || {
        let mut findings = find(&file, present, language).peekable();
        if findings.peek().is_none() {
            client.send(&Message::Problem(NOTHING_FOUND.to_string()));
        }
        for (number, found) in (1..=MAX_ENTRIES).zip(&mut findings).take_while(|_| !client.has_disconnected())
        {
            client.send(&entry(number, found).unwrap_or_else(Message::Problem));
        }
        if findings.next().is_some() {
            client.send(&Message::Problem(format!("Only the first {MAX_ENTRIES} are listed.")));
        }
        client.send(&Message::End(()));
    });
    response
}

fn entry(number: usize, found: Result<Found, String>) -> Result<Message, String> {
    let Found { record, is_position } = found?;
    Ok(Message::Entry {
        number,
        pgn: place::write(&record).map_err(|error| format!("game {number}: {error}"))?,
        summary: Box::new(summarise(&record)),
        turn_of_position: is_position.then(|| side_name(record.start.side_to_move())),
    })
}

/// A bare position is most likely of the present variant, and a game that names none is most likely chess.
fn find(file: &[u8], present: Variant, language: Language) -> Findings<'_> {
    let positions = |variant| -> Findings {
        Box::new(
            EpdReader::new(file, variant)
                .map(|epd| Ok(Found { record: as_game(epd.map_err(explain)?), is_position: true })),
        )
    };
    let games = |variant| -> Findings {
        let reader = Reader::new(file, variant).with_language(language);
        Box::new(reader.map(|record| Ok(Found { record: record.map_err(explain)?, is_position: false })))
    };
    if Lines::new(file).flatten().any(|(_, line)| is_pgn(&line)) || positions(present).next().is_none() {
        either(games, Variant::Chess, present)
    } else {
        Box::new(either(positions, present, Variant::Chess).chain(stray_moves(file).map(Err)))
    }
}

/// A tag or a comment. EPD has brackets and braces only in pockets and in quotes.
fn is_pgn(line: &str) -> bool {
    let unquoted = line.split('"').next().unwrap_or_default().trim();
    unquoted.starts_with('[') || unquoted.contains('{')
}

/// Moves among bare positions belong to no game, but must not go unnoticed.
fn stray_moves(file: &[u8]) -> impl Iterator<Item = String> {
    let has_board = |text: &str| text.matches('/').count() >= 3;
    let is_game = |text: &str| Reader::new(text.as_bytes(), Variant::Chess).next().is_some();
    let lines = Lines::new(file).flatten().filter(move |(_, text)| !has_board(text) && is_game(text));
    lines.map(|(line, _)| {
        format!("line {line}: moves can follow a position only if that is in a [FEN \"...\"] tag")
    })
}

fn explain(error: ReadError) -> String {
    let advice = |language: Language| format!(". Load it again with {} piece letters", language.name());
    format!("{error}{}", error.problem.language().map(advice).unwrap_or_default())
}

fn either<'a>(read: impl Fn(Variant) -> Findings<'a>, likely: Variant, other: Variant) -> Findings<'a> {
    let fits = |&variant: &Variant| read(variant).take(ENTRIES_TRIED).any(|found| found.is_ok());
    read([likely, other].into_iter().find(fits).unwrap_or(likely))
}

/// The position's name becomes the event, and its other operations a comment.
fn as_game(epd: Epd) -> Record {
    let mut record = Record::new(epd.position);
    for (opcode, operands) in epd.operations {
        match &opcode[..] {
            "id" => record.set_tag("Event", operands.join(" ")),
            "hmvc" | "fmvn" => {}
            _ => record.main_line.comments.push(format!("{opcode} {};", operands.join(" "))),
        }
    }
    record
}
