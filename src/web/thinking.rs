//! `/api/think`: lends a request one of a few engines, and streams its analysis and its move.

use super::game::{self, checked_ply, game_at};
use super::reply::{self, Refusal, Reply};
use crate::human::{FULL_STRENGTH, words};
use anyhow::{Context, ensure};
use hyper::StatusCode;
use logic::engine::{Engine, Setting};
use logic::game::Game;
use logic::search::{Limits, Progress, Report, Watcher};
use logic::variants::Position;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

const MAX_SEARCHES: usize = 4;
const MAX_MILLISECONDS: u64 = 5000;
/// How long a request waits for an engine to become free.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// As much of the principal variation as the page has room for.
const PLIES_SHOWN: usize = 10;

pub struct Engines {
    /// Engines are started when they are first needed.
    idle: Mutex<Vec<Engine>>,
    turns: Arc<Semaphore>,
}

#[derive(serde::Deserialize)]
pub struct Request {
    pgn: String,
    ply: Option<usize>,
    level: u32,
    milliseconds: u64,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message {
    Analysis { depth: u32, score: String, white_chances: f64, line: String },
    Choice { san: String, from: String, to: String },
    Error(String),
}

struct Search {
    game: Game,
    level: u32,
    time: Duration,
    page: UnboundedSender<String>,
}

impl Engines {
    pub fn new() -> Engines {
        Engines { idle: Mutex::default(), turns: Arc::new(Semaphore::new(MAX_SEARCHES)) }
    }

    pub async fn answer(self: &Arc<Engines>, request: &Request) -> Result<Reply, Refusal> {
        let (engines, (page, messages)) = (self.clone(), unbounded_channel());
        let search = Search::new(request, page)?;
        let Ok(Ok(turn)) = tokio::time::timeout(LONGEST_WAIT, self.turns.clone().acquire_owned()).await
        else {
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the engine is busy with other tabs"));
        };
        tokio::task::spawn_blocking(move || {
            let last = engines.run(&search).unwrap_or_else(|error| Message::Error(error.to_string()));
            drop(turn);
            search.send(&last);
        });
        Ok(reply::stream(messages))
    }

    fn run(&self, mut search: &Search) -> anyhow::Result<Message> {
        let idle = self.idle().pop();
        let (mut engine, game) = (idle.unwrap_or_default(), &search.game);
        engine.set(Setting::Level(search.level))?;
        // A new seed, without which a weak level would play the same game again.
        engine.set(Setting::Seed(0))?;
        let report = engine.search(game, &Limits::move_time(search.time), &mut search);
        self.idle().push(engine);
        let (position, mv) = (game.position(), report.best_move().context("the engine found no move")?);
        let (from, to) = (mv.from().to_string(), words::pointed_at(position, mv).to_string());
        Ok(Message::Choice { san: words::san(position, mv), from, to })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Search {
    fn new(request: &Request, page: UnboundedSender<String>) -> anyhow::Result<Search> {
        let (record, &Request { level, milliseconds, .. }) = (game::read(&request.pgn)?, request);
        let game = game_at(&record, checked_ply(request.ply, &record)?);
        ensure!(game.position().count_moves() > 0, "the game is over");
        ensure!(level <= FULL_STRENGTH, "level must be a number from 0 to {FULL_STRENGTH}");
        ensure!(
            milliseconds <= MAX_MILLISECONDS,
            "milliseconds must be a number from 0 to {MAX_MILLISECONDS}"
        );
        Ok(Search { game, level, time: Duration::from_millis(milliseconds.max(1)), page })
    }

    /// A page that has gone is noticed by `wants_stop`.
    fn send(&self, message: &Message) {
        let _ = self.page.send(reply::json_line(message));
    }
}

impl Watcher for &Search {
    fn report(&mut self, report: &Report) {
        let (position, Some(pv)) = (self.game.position(), report.lines.first()) else { return };
        let score = words::for_white(pv.score, position.side_to_move());
        self.send(&Message::Analysis {
            depth: report.depth,
            score: score.to_string(),
            white_chances: words::winning_chances(score),
            line: words::line(position, &pv.moves[..pv.moves.len().min(PLIES_SHOWN)]),
        });
    }

    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.page.is_closed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_waits_for_its_turn_and_is_refused_if_none_comes() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let (engines, request) = (
            Arc::new(Engines::new()),
            Request { pgn: "1. e4 *".into(), ply: None, level: 0, milliseconds: 1 },
        );
        let status =
            || runtime.block_on(engines.answer(&request)).unwrap_or_else(Refusal::into_reply).status();
        let others = engines.turns.try_acquire_many(MAX_SEARCHES as u32).unwrap();
        assert_eq!(status(), StatusCode::SERVICE_UNAVAILABLE);
        drop(others);
        assert_eq!(status(), StatusCode::OK);
    }

    #[test]
    fn a_search_ends_when_its_page_has_gone() {
        let search = Search {
            game: Game::new(logic::variants::Variant::Chess),
            level: 10,
            time: Duration::from_secs(86_400),
            page: unbounded_channel().0,
        };
        let engines = Engines::new();
        assert!(matches!(engines.run(&search).unwrap(), Message::Choice { .. }));
        assert_eq!(engines.idle().len(), 1);
    }
}
