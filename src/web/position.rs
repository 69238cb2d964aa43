//! `/api/position`: all that the board shows of a position. `page/types.js` describes the fields.

use super::line::side_name;
use super::place::Place;
use super::response::ApiError;
use crate::human::words;
use crate::pgn::{GameResult, Path, Record};
use crate::svg::piece_id;
use axum::Json;
use logic::game::Game;
use logic::models::{Color, Move, Piece, Pockets, Square};
use logic::variants::{AnyPosition, Position};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PositionView {
    fen: String,
    size: u8,
    turn: &'static str,
    pieces: BTreeMap<String, String>,
    promoted: Vec<String>,
    pockets: Option<[Vec<(String, u8)>; 2]>,
    legal: Vec<LegalMove>,
    last: Option<[String; 2]>,
    check: Option<String>,
    checks_left: Option<[u8; 2]>,
    ending: Option<String>,
    white_score: Option<f64>,
}

#[derive(Serialize)]
pub struct LegalMove {
    san: String,
    from: String,
    targets: Vec<String>,
    promotion: Option<String>,
    castling: Option<&'static str>,
}

pub async fn answer(Json(place): Json<Place>) -> Result<Json<PositionView>, ApiError> {
    let (record, path) = place.read()?;
    Ok(Json(describe(&record, &path)?))
}

pub fn describe(record: &Record, path: &Path) -> anyhow::Result<PositionView> {
    let game = record.game_at(path)?;
    let position = game.position();
    let pocket = |side| {
        let pieces = Pockets::KINDS.into_iter().map(|kind| Piece::new(side, kind));
        pieces.map(|piece| (piece_id(piece), position.pocket(side, piece.kind()))).collect()
    };
    let placed = position.board().placed();
    Ok(PositionView {
        fen: position.fen(),
        size: position.variant().size(),
        turn: side_name(position.side_to_move()),
        pieces: placed.map(|placed| (placed.square.to_string(), piece_id(placed.piece))).collect(),
        promoted: position.promoted().into_iter().map(|square| square.to_string()).collect(),
        pockets: position.variant().has_drops().then(|| Color::ALL.map(pocket)),
        legal: position.legal_moves().into_iter().map(|mv| legal_move(position, mv)).collect(),
        last: last_move(&game),
        check: position.checked_square().map(|square| square.to_string()),
        checks_left: position.checks_to_win(),
        ending: ending(record, path, position),
        white_score: position.outcome().map(|end| end.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0))),
    })
}

/// How the game or the variation ends, if it does at `path`. Draws need no claim on the page.
fn ending(record: &Record, path: &Path, position: &AnyPosition) -> Option<String> {
    let (outcome, result) = (position.outcome(), record.result);
    if *path != record.end() || result == GameResult::Unknown {
        let outcome = outcome.filter(|_| record.continuations(path).is_empty())?;
        return Some(format!("{outcome}, {}", outcome.result()));
    }
    Some(match (outcome, result.winner()) {
        (Some(outcome), winner) if outcome.winner == winner => format!("{outcome}, {result}"),
        (_, Some(winner)) => format!("{winner} wins, {result}"),
        (_, None) => format!("Draw, {result}"),
    })
}

/// The square that a move starts from, or the piece in the pocket.
pub fn source(position: &AnyPosition, mv: Move) -> String {
    mv.origin().map_or_else(|| piece_id(position.moving_piece(mv)), |square| square.to_string())
}

/// Where a move's arrow ends.
pub fn target(position: &AnyPosition, mv: Move) -> Square {
    if mv.is_castle() { words::pointed_at(position, mv) } else { mv.to() }
}

fn last_move(game: &Game) -> Option<[String; 2]> {
    let mut before = game.clone();
    let mv = before.undo().filter(|&mv| mv != Move::PASS)?;
    let arrival = before.position().destination(mv);
    Some([mv.origin().unwrap_or(arrival), arrival].map(|square| square.to_string()))
}

fn legal_move(position: &AnyPosition, mv: Move) -> LegalMove {
    // Castling is chosen by the partner's square, and by the king's new one unless a step leads there too.
    let leap = Some(target(position, mv)).filter(|&to| to != mv.to());
    LegalMove {
        san: words::san(position, mv),
        from: source(position, mv),
        targets: [mv.to()].iter().chain(&leap).map(Square::to_string).collect(),
        promotion: mv.promotion().map(|kind| kind.to_string()),
        castling: position.variant().castling_name(mv).map(|name| name.word),
    }
}
