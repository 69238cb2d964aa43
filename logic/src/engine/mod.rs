//! The engine: the search with its tables, evaluators, book, tablebases and options, ready to use.

mod configure;
mod levels;
mod playing;
mod with_generator;

pub use with_generator::WithGenerator;

use crate::book::Book;
use crate::evaluator::nnue::Network;
use crate::evaluator::{self, AnyEvaluator, Base, Classical, Evaluator, Nnue, Scale};
use crate::game::Game;
use crate::models::{Move, Score};
use crate::search::{Job, Limits, Report, ThreadPool, TranspositionTable, Watcher};
use crate::settings::{EvaluatorKind, Settings};
use crate::tablebase::{RootFilter, Tablebase};
use crate::variants::{AnyPosition, Position, Variant};
use levels::Strength;
use std::sync::Arc;
use std::time::Duration;

/// With `Setting::Random`, moves within about this many centipawns count as tied.
const TIE_NOISE: i32 = 2;
/// Solving an ending takes about a tenth of a second, and cannot be interrupted.
const TIME_TO_SOLVE: Duration = Duration::from_millis(700);

/// Searches games of any variant. It remembers what it learns until [`Engine::new_game`].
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
    /// The variant of the last search, and whether it was at full strength. The tables are cleared when that changes.
    last_search: (Variant, bool),
    evaluators: Evaluators,
    book: Option<Book>,
    tablebase: Tablebase,
    game_seed: u64,
}

/// What replaces the built-in evaluators.
#[derive(Default)]
struct Evaluators {
    /// From `EvalFile`, for the games that it serves.
    network: Option<Arc<Network>>,
    /// Makes a copy of the user's evaluator, since each thread needs its own.
    custom: Option<Box<dyn Fn() -> Box<dyn Evaluator> + Send + Sync>>,
}

impl Evaluators {
    fn create(&self, kind: EvaluatorKind, variant: Variant) -> Base {
        match (&self.custom, kind) {
            (Some(create), _) if !matches!(variant, Variant::Octad | Variant::Crazyhouse) => {
                Base::Custom(create())
            }
            (_, EvaluatorKind::Material) => Base::Material,
            _ if variant == Variant::Octad => Base::Octad,
            (_, EvaluatorKind::Classical) => Base::Classical(Classical::default()),
            (_, EvaluatorKind::Nnue) => {
                let own = self
                    .network
                    .clone()
                    .filter(|network| Network::check_serves(network.variant(), variant).is_ok());
                Base::Nnue(Nnue::new(own.unwrap_or_else(|| Network::built_in(variant))))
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
            last_search: (Variant::Chess, true),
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

    /// Forgets the last game, so that the next search goes as it would in a new engine.
    pub fn new_game(&mut self) {
        self.pool.clear();
        self.draw_seed();
    }

    /// Does now what would otherwise delay the next search: it touches the hash memory, and unpacks the network.
    pub fn prepare(&mut self) {
        self.pool.tt.make_resident();
        self.evaluators.create(self.settings.evaluator, Variant::Chess);
    }

    /// Searches the game's current position, at the set level unless it is an analysis. The book is not used.
    ///
    /// A network's scores are [normalized](Scale).
    pub fn search(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Report {
        match game.position() {
            AnyPosition::Chess(chess) => self.search_position(chess, limits, watcher),
            AnyPosition::ThreeCheck(three_check) => self.search_position(three_check, limits, watcher),
            AnyPosition::Crazyhouse(crazyhouse) => self.search_position(crazyhouse, limits, watcher),
            AnyPosition::Octad(octad) => {
                let perfect =
                    self.confined_to(crate::octad_book::probe(octad).unwrap_or_default().to_vec(), limits);
                self.search_position(octad, perfect.as_ref().unwrap_or(limits), watcher)
            }
        }
    }

    /// The static evaluation of the game's current position, for the side to move and on the scale of a search.
    pub fn evaluate(&self, game: &Game) -> Score {
        let position = game.position();
        let base = self.evaluators.create(self.settings.evaluator, position.variant());
        self.scale(position).normalize(AnyEvaluator::new(base).evaluate_once(position))
    }

    fn scale(&self, position: &impl Position) -> Scale {
        let is_network = self.evaluators.custom.is_none() && self.settings.evaluator == EvaluatorKind::Nnue;
        if is_network { Scale::of(position) } else { Scale::UNCHANGED }
    }

    /// The same limits with only the `perfect` moves at the root, if any of them is allowed.
    fn confined_to(&self, mut perfect: Vec<Move>, limits: &Limits) -> Option<Limits> {
        perfect.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        // Someone who asks for several lines wants to see the worse moves too.
        let applies =
            self.strength(limits) == Strength::Full && self.settings.multi_pv == 1 && !perfect.is_empty();
        applies.then(|| Limits { root_moves: Some(perfect), ..limits.clone() })
    }

    fn strength(&self, limits: &Limits) -> Strength {
        if limits.is_analysis { Strength::Full } else { Strength::of(&self.settings) }
    }

    /// The moves that finish one of the long elementary wins without tables.
    fn solved_wins(&self, position: &impl Position, moves: &[Move], limits: &Limits) -> Option<Vec<Move>> {
        let chess = position.as_chess().filter(|_| self.settings.multi_pv == 1 && limits.mate.is_none())?;
        let mut times = limits.clock.map(|clock| clock.remaining).into_iter().chain(limits.move_time);
        evaluator::quickest_wins(chess, moves, times.all(|time| time >= TIME_TO_SOLVE))
    }

    fn draw_seed(&mut self) {
        self.game_seed = if self.settings.seed == 0 { fastrand::u64(..) } else { self.settings.seed };
    }

    /// The random numbers for one move. They are the same each time, so an interrupted search can start again.
    fn random(&self, position: &impl Position) -> fastrand::Rng {
        let game = fastrand::Rng::with_seed(self.game_seed).u64(..);
        fastrand::Rng::with_seed(game ^ position.key().wrapping_add(position.move_number() as u64))
    }

    fn search_position<P: Position>(
        &mut self,
        position: &P,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Report {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        if moves.is_empty() {
            return Report::default();
        }
        let is_full_strength = self.strength(limits) == Strength::Full;
        let this_search = (position.variant(), is_full_strength);
        if std::mem::replace(&mut self.last_search, this_search) != this_search {
            self.pool.clear();
        }
        let (mut limits, mut random) = (limits.clone(), self.random(position));
        let mut noise = if self.settings.random && !limits.is_analysis { TIE_NOISE } else { 0 };
        let seed = random.u64(..);
        let (mut uses_tablebase, mut root_filter) = (false, None);
        let multi_pv = self.settings.multi_pv as usize;
        match self.strength(&limits) {
            Strength::Random => (moves, limits.depth) = (Vec::from_iter(random.choice(moves)), Some(1)),
            Strength::Weakened(rung) => {
                let rung = rung.facing(position.board(), position.side_to_move());
                noise = rung.noise as i32 + 2 * rung.oversight as i32;
                limits.soft_nodes = Some(limits.soft_nodes.unwrap_or(u64::MAX).min(rung.nodes.into()));
            }
            Strength::Full => {
                let chess = position.as_chess().filter(|_| self.tablebase.max_pieces() > 0);
                root_filter =
                    chess.and_then(|chess| self.tablebase.root_filter(chess, &moves, &limits, multi_pv));
                moves = root_filter.as_ref().map_or(moves, RootFilter::moves);
                if !root_filter.as_ref().is_some_and(RootFilter::has_dtz) {
                    moves = self.solved_wins(position, &moves, &limits).unwrap_or(moves);
                    uses_tablebase = chess.is_some();
                }
            }
        }
        let probe = |chess: &_| self.tablebase.probe_in_search(chess);
        let scale = self.scale(position);
        let job = Job {
            root_moves: &moves,
            limits: &limits,
            move_overhead: self.settings.move_overhead,
            multi_pv,
            uses_helpers: is_full_strength,
            tablebase: uses_tablebase.then_some(&probe),
            evaluator: &|last| {
                let create =
                    || AnyEvaluator::new(self.evaluators.create(self.settings.evaluator, position.variant()));
                let mut evaluator = last.unwrap_or_else(create);
                (evaluator.noise, evaluator.seed) = (noise, seed);
                evaluator
            },
            finish_report: &|report| {
                root_filter.iter().for_each(|root_filter| root_filter.correct(report));
                report.lines.iter_mut().for_each(|line| line.score = scale.normalize(line.score));
                report.scale = scale;
            },
        };
        self.pool.search(position, job, watcher)
    }
}
