//! `/api/list`: streams the games or positions of a file, and the text between them, so that none is lost.

use super::line::side_name;
use super::outline::{Summary, summarise};
use super::response::{self, Client};
use super::{place, playing};
use crate::pgn::{self, Encoding, Epd, EpdReader, Language, ReadError, Reader, Record, Warning};
use axum::body::Bytes;
use axum::extract::Query;
use axum::response::Response;
use encoding_rs::UTF_8;
use logic::variants::{Position, Variant};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const MAX_ENTRIES: usize = 100_000;
/// If none of this many entries can be read, the variant was guessed wrong.
const ENTRIES_TRIED: usize = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The variant on the player's board.
    variant: String,
    language: String,
    /// Empty for a guess.
    encoding: String,
}

struct Found {
    record: Record,
    /// Where it is in the file's text.
    span: Range<usize>,
    warning: Option<Warning>,
    is_position: bool,
}

type Entries<'a> = Box<dyn Iterator<Item = Result<Found, String>> + 'a>;

/// `before` and `after` are the text that was not read: bad games, and whatever stands between games.
#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message<'a> {
    Entry {
        number: usize,
        pgn: String,
        summary: Box<Summary>,
        turn_of_position: Option<&'a str>,
        before: &'a str,
    },
    Problem(String),
    Warning(String),
    Error(String),
    End {
        after: &'a str,
    },
}

pub async fn answer(Query(options): Query<Options>, file: Bytes) -> Response {
    let (client, response) = response::stream();
    tokio::task::spawn_blocking(move || {
        match pgn::read_text(&file[..], Encoding::for_label(options.encoding.as_bytes())) {
            Ok((text, decoding)) => {
                decoding.warnings().for_each(|warning| client.send(&Message::Warning(warning)));
                send_entries(&text, &options, &client);
            }
            Err(error) => client.send(&Message::Error(error.problem.to_string())),
        }
    });
    response
}

fn send_entries(text: &str, options: &Options, client: &Client) {
    let (variant, language) =
        (options.variant.parse().unwrap_or_default(), options.language.parse().unwrap_or_default());
    let (mut entries, mut read) = (find(text, variant, language), 0);
    for (number, found) in (1..=MAX_ENTRIES).zip(&mut entries).take_while(|_| !client.has_disconnected()) {
        let entry = found.and_then(|Found { mut record, span, warning, is_position }| {
            if record.main_line.nodes.is_empty() {
                playing::end_by_rule(&mut record);
            }
            let pgn = place::write(&record).map_err(|error| error.to_string())?;
            if let Some(warning) = warning {
                client.send(&Message::Warning(format!("game {number}, {warning}")));
            }
            let before = text[std::mem::replace(&mut read, span.end)..span.start].trim();
            let turn_of_position = is_position.then(|| side_name(record.start.side_to_move()));
            Ok(Message::Entry {
                number,
                pgn,
                summary: Box::new(summarise(&record)),
                turn_of_position,
                before,
            })
        });
        client.send(&entry.unwrap_or_else(|problem| Message::Problem(format!("game {number}, {problem}"))));
    }
    if entries.next().is_some() {
        client.send(&Message::Problem(format!("only the first {MAX_ENTRIES} games are listed")));
    }
    client.send(&Message::End { after: text[read..].trim() });
}

/// A bare position is most likely of the `present` variant, and a game that names none is most likely chess.
fn find(text: &str, present: Variant, language: Language) -> Entries<'_> {
    let positions = |variant| -> Entries {
        let after_newlines = text.match_indices('\n').map(|end| end.0 + 1);
        let starts: Vec<_> = [0].into_iter().chain(after_newlines).chain([text.len()]).collect();
        Box::new(EpdReader::new(text.as_bytes(), variant).with_encoding(Some(UTF_8)).map(move |epd| {
            let epd = epd.map_err(explain)?;
            let span = starts[epd.line - 1]..starts[epd.line];
            Ok(Found { record: as_game(epd), span, warning: None, is_position: true })
        }))
    };
    let games = |variant| -> Entries {
        let mut reader =
            Reader::new(text.as_bytes(), variant).with_language(language).with_encoding(Some(UTF_8));
        Box::new(std::iter::from_fn(move || {
            let record = reader.next()?.map_err(explain);
            let (span, warning) =
                (reader.span().start as usize..reader.span().end as usize, reader.warning());
            Some(record.map(|record| Found { record, span, warning, is_position: false }))
        }))
    };
    if text.lines().any(is_pgn) || positions(present).next().is_none() {
        either(games, Variant::Chess, present)
    } else {
        Box::new(either(positions, present, Variant::Chess).chain(stray_moves(text).map(Err)))
    }
}

/// A tag or a comment. EPD has brackets and braces only in pockets and in quotes.
fn is_pgn(line: &str) -> bool {
    let unquoted = line.split('"').next().unwrap_or_default().trim();
    unquoted.starts_with('[') || unquoted.contains('{')
}

/// Moves among bare positions belong to no game, but must not go unnoticed.
fn stray_moves(text: &str) -> impl Iterator<Item = String> {
    let is_game = |line: &str| {
        line.matches('/').count() < 3 && Reader::new(line.as_bytes(), Variant::Chess).next().is_some()
    };
    let lines = text.lines().zip(1..).filter(move |(line, _)| is_game(line));
    lines.map(|(_, line)| {
        format!("line {line}: moves can follow a position only if that is in a [FEN \"...\"] tag")
    })
}

fn explain(error: ReadError) -> String {
    let advice = |language: Language| format!(". Load it again with {} piece letters", language.name);
    format!("{error}{}", error.problem.language().map(advice).unwrap_or_default())
}

fn either<'a>(read: impl Fn(Variant) -> Entries<'a>, likely: Variant, other: Variant) -> Entries<'a> {
    let fits = |&variant: &Variant| read(variant).take(ENTRIES_TRIED).any(|found| found.is_ok());
    read([likely, other].into_iter().find(fits).unwrap_or(likely))
}

/// The position's `id` becomes the event, and its other operations a comment.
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
