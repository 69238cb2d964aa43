//! The engine: the search with its tables, evaluators, levels, books, tablebases and options, ready to use.

mod configure;
mod levels;
mod openings;
mod player;
mod searching;
mod with_generator;

pub use with_generator::WithGenerator;

use crate::book::Book;
use crate::evaluator::nnue::Network;
use crate::evaluator::{AnyEvaluator, Classical, Evaluator, Nnue, Scale};
use crate::game::Game;
use crate::models::Score;
use crate::search::{Limits, Report, ThreadPool, TranspositionTable, Watcher};
use crate::settings::{EvaluatorKind, Settings};
use crate::tablebase::Tablebase;
use crate::variants::{AnyPosition, Position, Variant};
use std::sync::Arc;

/// Searches games of any variant. It keeps its tables until [`Engine::new_game`].
///
/// ```
/// use logic::{engine::Engine, game::Game, search::Limits, variants::Variant};
/// let game = Game::from_fen(Variant::Chess, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").unwrap();
/// let report = Engine::new().search(&game, &Limits::depth(4), &mut ());
/// assert_eq!(report.score().unwrap().moves_to_mate(), Some(1));
/// ```
pub struct Engine {
    settings: Settings,
    pool: ThreadPool,
    /// The tables are cleared when the variant changes.
    last_variant: Variant,
    evaluators: Evaluators,
    book: Option<Book>,
    tablebase: Tablebase,
    game_seed: u64,
}

/// What replaces the built-in evaluators.
#[derive(Default)]
struct Evaluators {
    /// From `EvalFile`, for the variants that it supports.
    network: Option<Arc<Network>>,
    /// Makes a copy of the user's evaluator, since each thread needs its own.
    custom: Option<Box<dyn Fn() -> Box<dyn Evaluator> + Send + Sync>>,
}

impl Evaluators {
    fn create(&self, kind: EvaluatorKind, variant: Variant) -> AnyEvaluator {
        match (&self.custom, kind) {
            (Some(create), _) if !matches!(variant, Variant::Octad | Variant::Crazyhouse) => {
                AnyEvaluator::Custom(create())
            }
            (_, EvaluatorKind::Material) => AnyEvaluator::Material,
            _ if variant == Variant::Octad => AnyEvaluator::Octad,
            (_, EvaluatorKind::Classical) => AnyEvaluator::Classical(Classical::default()),
            (_, EvaluatorKind::Nnue) => {
                let own = self
                    .network
                    .clone()
                    .filter(|network| Network::check_compatible(network.variant(), variant).is_ok());
                AnyEvaluator::Nnue(Nnue::new(own.unwrap_or_else(|| Network::built_in(variant))))
            }
        }
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine at full strength, with the default [`Settings`], or with less hash if memory is short.
    pub fn new() -> Engine {
        let mut settings = Settings::default();
        let table = TranspositionTable::new(settings.hash_megabytes as usize).or_else(|_| {
            settings.hash_megabytes = 1;
            TranspositionTable::new(1)
        });
        Engine {
            settings,
            pool: table.and_then(ThreadPool::new).expect("a few megabytes of memory are free"),
            last_variant: Variant::Chess,
            evaluators: Evaluators::default(),
            book: None,
            tablebase: Tablebase::default(),
            game_seed: fastrand::u64(..),
        }
    }

    /// An engine that evaluates chess positions with copies of `evaluator`.
    pub fn with_evaluator(evaluator: impl Evaluator + Clone + Sync + 'static) -> Engine {
        let mut engine = Engine::new();
        engine.evaluators.custom = Some(Box::new(move || Box::new(evaluator.clone())));
        engine
    }

    /// Clears the tables, so that the next search is the same as in a new engine.
    pub fn new_game(&mut self) {
        self.pool.clear();
        self.reseed();
    }

    /// Does now what would otherwise delay the next search: it touches the hash memory, and unpacks the network.
    pub fn prepare(&mut self) {
        self.pool.tt.make_resident();
        self.evaluators.create(self.settings.evaluator, Variant::Chess);
    }

    /// Searches the game's current position, at the set level unless it is an analysis. `BookFile` is not used.
    ///
    /// A network's scores are [normalized](Scale).
    pub fn search(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Report {
        match game.position() {
            AnyPosition::Chess(chess) => self.search_position(chess, game, limits, watcher),
            AnyPosition::ThreeCheck(three_check) => self.search_position(three_check, game, limits, watcher),
            AnyPosition::Crazyhouse(crazyhouse) => self.search_position(crazyhouse, game, limits, watcher),
            AnyPosition::Octad(octad) => self.search_position(octad, game, limits, watcher),
        }
    }

    /// The static evaluation of the game's current position, for the side to move and on the scale of a search.
    pub fn evaluate(&self, game: &Game) -> Score {
        let position = game.position();
        let mut evaluator = self.evaluators.create(self.settings.evaluator, position.variant());
        self.scale(position).normalize(evaluator.evaluate_once(position))
    }

    fn uses_network(&self) -> bool {
        self.evaluators.custom.is_none() && self.settings.evaluator == EvaluatorKind::Nnue
    }

    fn scale(&self, position: &impl Position) -> Scale {
        if self.uses_network() { Scale::of(position) } else { Scale::UNCHANGED }
    }

    fn reseed(&mut self) {
        self.game_seed = if self.settings.seed == 0 { fastrand::u64(..) } else { self.settings.seed };
    }

    /// The random numbers for one move. They are the same each time, so an interrupted search can start again.
    fn random(&self, position: &impl Position) -> fastrand::Rng {
        let game = fastrand::Rng::with_seed(self.game_seed).u64(..);
        fastrand::Rng::with_seed(game ^ position.key().wrapping_add(position.move_number() as u64))
    }
}
