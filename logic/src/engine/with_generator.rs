//! The engine with a move generator of your own at every node of its search.

use super::Engine;
use crate::game::Game;
use crate::generators::{Generator, MoveSink, Wanted};
use crate::models::{Delta, Move, Score};
use crate::player::{Choice, Player};
use crate::search::{Limits, Watcher};
use crate::settings::{Setting, SettingError, Settings};
use crate::state::Record;
use crate::variants::{Chess, Position, Variant};
use std::sync::Arc;

/// A player that searches chess as the [`Engine`] does, but sees only the moves that `G` lists.
///
/// An illegal move in the list is logged and left out. If the list is empty on its own turn, it resigns.
pub struct WithGenerator<G> {
    engine: Engine,
    generator: Arc<G>,
}

impl<G> WithGenerator<G> {
    /// Plugs `generator` into `engine`.
    pub fn new(engine: Engine, generator: G) -> WithGenerator<G> {
        WithGenerator { engine, generator: Arc::new(generator) }
    }
}

impl<G: Generator + Send + Sync + 'static> Player for WithGenerator<G> {
    fn choose(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Choice {
        let Some(chess) = game.position().as_chess() else { return Choice::Resign };
        let position = Plugged { chess: chess.clone(), generator: self.generator.clone() };
        let report = self.engine.search_position(&position, game, limits, watcher);
        self.engine.decide(&report, limits)
    }

    fn continues_after_ponder_hit(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        self.engine.new_game();
    }

    fn prepare(&mut self) {
        self.engine.prepare();
    }

    fn warning(&self, variant: Variant) -> Option<String> {
        self.engine.warning(variant)
    }

    fn evaluate(&self, game: &Game) -> Option<Score> {
        Player::evaluate(&self.engine, game)
    }

    fn settings(&self) -> Option<&Settings> {
        Some(self.engine.settings())
    }

    fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        self.engine.set(setting)
    }
}

/// A chess position whose moves come from `G`.
struct Plugged<G> {
    chess: Chess,
    generator: Arc<G>,
}

impl<G> Clone for Plugged<G> {
    fn clone(&self) -> Self {
        Plugged { chess: self.chess.clone(), generator: self.generator.clone() }
    }
}

impl<G: Generator + Send + Sync + 'static> Position for Plugged<G> {
    fn variant(&self) -> Variant {
        self.chess.variant()
    }

    fn record(&self) -> &Record {
        self.chess.record()
    }

    fn as_chess(&self) -> Option<&Chess> {
        Some(&self.chess)
    }

    fn recent(&self) -> Self {
        Plugged { chess: self.chess.recent(), generator: self.generator.clone() }
    }

    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        for mv in self.generator.legal_moves(&self.chess) {
            if !self.chess.is_legal(mv) {
                log::warn!("the generator lists the illegal move {mv:?}");
            } else if wanted != if mv.is_noisy() { Wanted::Quiet } else { Wanted::Noisy } {
                sink.single(mv);
            }
        }
    }

    fn delta(&self, mv: Move) -> Delta {
        self.chess.delta(mv)
    }

    fn make(&mut self, mv: Move) -> Delta {
        self.chess.make(mv)
    }

    fn pass(&mut self) {
        self.chess.pass();
    }

    fn unmake(&mut self) {
        self.chess.unmake();
    }
}
