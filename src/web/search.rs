//! `/api/think`: searches a position, and streams the analysis and then the move.

use super::engines::{self, Engines};
use super::line::{self, NumberedMove};
use super::place::Place;
use super::position;
use super::response::{ApiError, Client};
use crate::human::{FULL_STRENGTH, words};
use anyhow::{Context, ensure};
use axum::{Json, extract::State, response::Response};
use logic::game::Game;
use logic::search::{Limits, Progress, Report, Watcher};
use logic::variants::{AnyPosition, Position};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

const MAX_LINES: u32 = 5;
const MAX_MILLISECONDS: u64 = 60_000;
/// As much of a principal variation as the page has room for.
const PLIES_SHOWN: usize = 10;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    place: Place,
    level: u32,
    lines: u32,
    milliseconds: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message {
    Analysis { depth: u32, lines: Vec<Line> },
    Choice { san: String, from: String, to: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    score: String,
    white_chances: f64,
    moves: Vec<NumberedMove>,
}

struct Reporter<'a> {
    position: &'a AnyPosition,
    client: &'a Client,
}

pub async fn answer(
    State(engines): State<Arc<Engines>>,
    Json(request): Json<Request>,
) -> Result<Response, ApiError> {
    let game = request.game()?;
    let search = engines.run(move |engine, client| {
        engines::prepare(engine, request.level, request.lines)?;
        let (position, time) = (game.position(), Duration::from_millis(request.milliseconds.max(1)));
        let report = engine.search(&game, &Limits::move_time(time), &mut Reporter { position, client });
        let mv = report.best_move().context("the engine found no move")?;
        let (from, to) = (position::source(position, mv), position::target(position, mv).to_string());
        Ok(Message::Choice { san: words::san(position, mv), from, to })
    });
    Ok(search.await)
}

impl Request {
    /// The game to search, if the request is valid.
    fn game(&self) -> anyhow::Result<Game> {
        let (record, path) = self.place.read()?;
        let game = record.game_at(&path)?;
        ensure!(game.position().count_moves() > 0, "the game is over");
        ensure!(self.level <= FULL_STRENGTH, "level must be a number from 0 to {FULL_STRENGTH}");
        ensure!((1..=MAX_LINES).contains(&self.lines), "lines must be a number from 1 to {MAX_LINES}");
        ensure!(
            self.milliseconds <= MAX_MILLISECONDS,
            "milliseconds must be a number from 0 to {MAX_MILLISECONDS}"
        );
        Ok(game)
    }
}

impl Watcher for Reporter<'_> {
    fn report(&mut self, report: &Report) {
        let lines = report.lines.iter().map(|pv| {
            let score = words::for_white(pv.score, self.position.side_to_move());
            Line {
                score: line::score_text(score, report.depth),
                white_chances: words::winning_chances(score),
                moves: line::numbered(self.position, &pv.moves[..pv.moves.len().min(PLIES_SHOWN)]),
            }
        });
        self.client.send(&Message::Analysis { depth: report.depth, lines: lines.collect() });
    }

    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.client.has_disconnected()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::response;
    use logic::engine::Engine;
    use logic::variants::Variant;

    #[test]
    fn a_search_ends_when_its_client_disconnects() {
        let (game, client) = (Game::new(Variant::Chess), response::stream().0);
        let day = Limits::move_time(Duration::from_secs(86_400));
        let report =
            Engine::new().search(&game, &day, &mut Reporter { position: game.position(), client: &client });
        assert!(report.best_move().is_some());
    }
}
