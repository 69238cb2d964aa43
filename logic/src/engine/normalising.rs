//! Searching for people and GUIs, who expect +1.00 to mean the same in every position and every engine.

use super::{Engine, EvaluatorKind};
use crate::evaluator::Scale;
use crate::game::Game;
use crate::search::{self, Limits, Report, Watcher};
use crate::variants::Position;

impl Engine {
    /// [`Engine::search`], with the scores of a chess network [normalised](Scale): +1.00 wins half of the games.
    pub fn search(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Report {
        normalised(self.scale(game), watcher, |watcher| self.search_raw(game, limits, watcher))
    }

    pub(super) fn scale(&self, game: &Game) -> Scale {
        let asks_network = self.own_evaluator.is_none() && self.settings.evaluator == EvaluatorKind::Nnue;
        let chess = game.position().as_chess().filter(|_| asks_network);
        chess.map_or(Scale::UNCHANGED, |chess| Scale::of(chess.board()))
    }
}

/// Runs a search, and puts all that it reports on the `scale`.
pub(super) fn normalised(
    scale: Scale,
    watcher: &mut dyn Watcher,
    search: impl FnOnce(&mut dyn Watcher) -> Report,
) -> Report {
    let normalise = |report: &mut Report| {
        report.lines.iter_mut().for_each(|line| line.score = scale.normalise(line.score));
    };
    search::amended(normalise, watcher, search)
}
