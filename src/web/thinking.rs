//! `/api/think`: searches a position, and streams the analysis and then the move.

use super::engines::{self, Job};
use super::line::{self, NumberedMove};
use super::place::Place;
use super::position;
use super::reply::Page;
use crate::human::{FULL_STRENGTH, words};
use anyhow::{Context, ensure};
use logic::engine::Engine;
use logic::search::{Limits, Progress, Report, Watcher};
use logic::variants::{AnyPosition, Position};
use serde::{Deserialize, Serialize};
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
    lines: Option<u32>,
    milliseconds: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message {
    /// `score`, `white_chances` and `line` are those of the best of the `lines`.
    Analysis {
        depth: u32,
        score: String,
        white_chances: f64,
        line: String,
        lines: Vec<Line>,
    },
    Choice {
        san: String,
        from: String,
        to: String,
    },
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
    page: &'a Page,
}

pub fn job(request: &Request) -> anyhow::Result<impl Job<Message> + use<>> {
    let (record, path) = request.place.read()?;
    let (game, level, lines) = (record.game_at(&path)?, request.level, request.lines.unwrap_or(1));
    ensure!(game.position().count_moves() > 0, "the game is over");
    ensure!(level <= FULL_STRENGTH, "level must be a number from 0 to {FULL_STRENGTH}");
    ensure!((1..=MAX_LINES).contains(&lines), "lines must be a number from 1 to {MAX_LINES}");
    ensure!(
        request.milliseconds <= MAX_MILLISECONDS,
        "milliseconds must be a number from 0 to {MAX_MILLISECONDS}"
    );
    let time = Duration::from_millis(request.milliseconds.max(1));
    Ok(move |engine: &mut Engine, page: &Page| {
        engines::prepare(engine, level, lines)?;
        let position = game.position();
        let report = engine.search(&game, &Limits::move_time(time), &mut Reporter { position, page });
        let mv = report.best_move().context("the engine found no move")?;
        let (from, to) = (position::source(position, mv), position::target(position, mv).to_string());
        Ok(Message::Choice { san: words::san(position, mv), from, to })
    })
}

impl Watcher for Reporter<'_> {
    fn report(&mut self, report: &Report) {
        let shown = report.lines.iter().map(|pv| {
            (
                words::for_white(pv.score, self.position.side_to_move()),
                &pv.moves[..pv.moves.len().min(PLIES_SHOWN)],
            )
        });
        let Some((best_score, best_moves)) = shown.clone().next() else { return };
        let lines = shown.map(|(score, moves)| Line {
            score: line::score_text(score, report.depth),
            white_chances: words::winning_chances(score),
            moves: line::numbered(self.position, moves),
        });
        self.page.send(&Message::Analysis {
            depth: report.depth,
            score: best_score.to_string(),
            white_chances: words::winning_chances(best_score),
            line: words::line(self.position, best_moves),
            lines: lines.collect(),
        });
    }

    fn wants_stop(&mut self, _: &Progress) -> bool {
        self.page.has_gone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::reply;
    use logic::game::Game;
    use logic::variants::Variant;

    #[test]
    fn a_search_ends_when_its_page_has_gone() {
        let (game, page) = (Game::new(Variant::Chess), reply::stream().0);
        let day = Limits::move_time(Duration::from_secs(86_400));
        let report =
            Engine::new().search(&game, &day, &mut Reporter { position: game.position(), page: &page });
        assert!(report.best_move().is_some());
    }
}
