//! Everything that the page shows of a game. `page/api.js` describes the fields.

use crate::human::words;
use logic::game::Game;
use logic::models::{Color, Move, Square};
use logic::notation::MoveFormat;
use logic::pgn::{GameResult, Record};
use logic::variants::{AnyPosition, OctadCastling, Position, Variant};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pgn: String,
    variant: &'static str,
    players: Option<String>,
    history: Vec<PlayedMove>,
    ply: usize,
    fen: String,
    size: u8,
    turn: &'static str,
    pieces: BTreeMap<String, String>,
    legal: Vec<LegalMove>,
    last: Option<[String; 2]>,
    check: Option<String>,
    checks_left: Option<[u8; 2]>,
    ending: Option<String>,
    white_score: Option<f64>,
}

#[derive(Serialize)]
struct PlayedMove {
    number: usize,
    side: &'static str,
    san: String,
}

#[derive(Serialize)]
struct LegalMove {
    san: String,
    from: String,
    targets: Vec<String>,
    promotion: Option<String>,
    castling: Option<&'static str>,
}

pub fn describe(record: &Record, pgn: String, ply: usize) -> View {
    let game = super::game::game_at(record, ply);
    let (position, ending) = (game.position(), ending(record, &game));
    let legal = position.legal_moves().into_iter().filter(|_| ending.is_none());
    let checks_left = match position {
        AnyPosition::ThreeCheck(position) => Some(Color::ALL.map(|side| position.checks_left(side))),
        _ => None,
    };
    View {
        pgn,
        variant: position.variant().name(),
        players: words::players(record),
        history: history(record),
        ply,
        fen: position.fen(),
        size: position.variant().size(),
        turn: side_name(position.side_to_move()),
        pieces: pieces(position),
        legal: legal.map(|mv| legal_move(position, mv)).collect(),
        last: last_move(&game),
        check: position.checked_square().map(|square| square.to_string()),
        checks_left,
        ending,
        white_score: position.outcome().map(|end| end.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0))),
    }
}

/// Why no move can follow `game`, which is a beginning of `record`. Draws need no claim on the page.
pub fn ending(record: &Record, game: &Game) -> Option<String> {
    if game.moves().len() < record.main_line.nodes.len() {
        return None;
    }
    let by_rule = game.position().outcome();
    let verdict = match record.result {
        GameResult::WhiteWins => "White wins",
        GameResult::BlackWins => "Black wins",
        GameResult::Draw => "Draw",
        GameResult::Unknown => return by_rule.map(|outcome| format!("{outcome}, {}", outcome.result())),
    };
    let by_rule = by_rule.filter(|&outcome| GameResult::from(Some(outcome)) == record.result);
    Some(format!("{}, {}", by_rule.map_or(verdict.to_string(), |outcome| outcome.to_string()), record.result))
}

fn side_name(side: Color) -> &'static str {
    side.pick("white", "black")
}

fn history(record: &Record) -> Vec<PlayedMove> {
    let texts = record.game().move_texts(MoveFormat::San).into_iter().enumerate();
    let entry = |(plies, san)| {
        let (number, side) = words::turn(&record.start, plies);
        PlayedMove { number, side: side_name(side), san }
    };
    texts.map(entry).collect()
}

fn pieces(position: &AnyPosition) -> BTreeMap<String, String> {
    let named = position.board().placed().map(|placed| {
        let name = format!("{}-{}", side_name(placed.piece.color()), placed.piece.kind());
        (placed.square.to_string(), name)
    });
    named.collect()
}

fn last_move(game: &Game) -> Option<[String; 2]> {
    let mut before = game.clone();
    let mv = before.undo().filter(|&mv| mv != Move::PASS)?;
    Some([mv.from(), words::arrival(before.position(), mv)].map(|square| square.to_string()))
}

fn legal_move(position: &AnyPosition, mv: Move) -> LegalMove {
    // Castling is chosen by the partner's square, and by the king's new one unless a step leads there too.
    let leap = Some(words::pointed_at(position, mv)).filter(|&to| to != mv.to());
    LegalMove {
        san: words::san(position, mv),
        from: mv.from().to_string(),
        targets: [mv.to()].iter().chain(&leap).map(Square::to_string).collect(),
        promotion: mv.promotion().map(|kind| kind.to_string()),
        castling: mv.is_castle().then(|| castling_name(position.variant(), mv)),
    }
}

fn castling_name(variant: Variant, mv: Move) -> &'static str {
    match OctadCastling::of(mv).filter(|_| variant == Variant::Octad) {
        Some(OctadCastling::Near) => "near",
        Some(OctadCastling::Centre) => "centre",
        Some(OctadCastling::Far) => "far",
        None if mv.to() > mv.from() => "short",
        None => "long",
    }
}
