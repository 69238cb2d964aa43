//! The engine as a player: the book first, then the search, and resigning.

use super::Engine;
use super::levels::{Strength, pace};
use crate::book::BookMove;
use crate::game::Game;
use crate::models::{Move, Score};
use crate::player::{Choice, Player};
use crate::search::{Clock, Limits, Report, Watcher};
use crate::settings::{EvaluatorKind, Setting, SettingError, Settings};
use crate::variants::{Position, Variant};
use std::time::Duration;

impl Engine {
    /// A move from `BookFile`, unless the search is an analysis or is confined to certain moves.
    fn book_move(&self, game: &Game, limits: &Limits) -> Option<Move> {
        let is_analysis = limits.is_analysis || limits.is_infinite() || limits.mate.is_some();
        let is_game = limits.root_moves.is_none() && !is_analysis;
        let book = self.book.as_ref().filter(|_| self.settings.own_book && is_game)?;
        book.choose(game.position().as_chess()?, &mut self.random(game.position()))
    }

    pub(super) fn decide(&self, report: &Report, limits: &Limits) -> Choice {
        let resign = i64::from(self.settings.resign);
        let is_lost = resign > 0
            && !limits.is_analysis
            && report.score().is_some_and(|score| i64::from(score.0) <= -resign);
        report.best_move().filter(|_| !is_lost).map_or(Choice::Resign, Choice::Play)
    }
}

impl Player for Engine {
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice {
        if let Some(mv) = self.book_move(game, limits) {
            return Choice::Play(mv);
        }
        let report = self.search(game, limits, watcher);
        self.decide(&report, limits)
    }

    fn continues_after_ponder_hit(&self) -> bool {
        true
    }

    fn think_time(&self, game: &Game, mv: Move, clock: Clock) -> Duration {
        let is_paced =
            self.settings.human_pace && matches!(Strength::of(&self.settings), Strength::Limited(_));
        // Forked, so that the time is not tied to the choice of move.
        let mut random = self.random(game.position()).fork();
        if is_paced { pace::think_time(game, mv, clock, &mut random) } else { Duration::ZERO }
    }

    fn name(&self) -> String {
        let name = format!("Dyad {}", env!("CARGO_PKG_VERSION"));
        match self.settings.chosen_rating() {
            Some(rating) => format!("{name} Elo {rating}"),
            None if Strength::of(&self.settings) == Strength::Full => name,
            None => format!("{name} level {}", self.settings.level),
        }
    }

    fn variants(&self) -> &'static [Variant] {
        Variant::ALL
    }

    fn new_game(&mut self) {
        Engine::new_game(self);
    }

    fn prepare(&mut self) {
        Engine::prepare(self);
    }

    fn warning(&self, variant: Variant) -> Option<String> {
        let error =
            self.check_network(variant).err().filter(|_| self.settings.evaluator == EvaluatorKind::Nnue)?;
        Some(format!("{error}; the built-in evaluation plays instead"))
    }

    fn evaluate(&self, game: &Game) -> Option<Score> {
        Some(Engine::evaluate(self, game))
    }

    fn settings(&self) -> Option<&Settings> {
        Some(Engine::settings(self))
    }

    fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        Engine::set(self, setting)
    }

    fn book_moves(&self, game: &Game) -> Vec<BookMove> {
        match self.book.as_ref().zip(game.position().as_chess()) {
            Some((book, chess)) => book.moves(chess),
            None => self.built_in_book_moves(game),
        }
    }
}
