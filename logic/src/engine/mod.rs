//! The engine: the search with its tables, evaluators, book, tablebases and options, ready to use.

pub(crate) mod advice;
pub mod book;
mod configure;
mod levels;
mod openings;
pub mod player;
mod playing;
mod settings;
pub mod tablebase;
mod with_generator;

pub use settings::{EvaluatorKind, Setting, SettingError, Settings};
pub use with_generator::WithGenerator;

use crate::engine::book::Book;
use crate::engine::tablebase::{Tablebase, Wdl};
use crate::evaluator::nnue::Network;
use crate::evaluator::{Classical, Evaluator, Material, Nnue, OctadEvaluator, WithChecks};
use crate::models::Move;
use crate::rules::game::Game;
use crate::rules::variants::{AnyPosition, Position, Variant};
use crate::search::tt::TranspositionTable;
use crate::search::{self, Handicap, Job, Limits, Memory, Report, Watcher};
use levels::Strength;
use std::cmp::Ordering;
use std::sync::Arc;

/// With [`Setting::Random`], moves within about this many centipawns count as tied.
const TIE_NOISE: i32 = 2;

/// Each thread of a search needs an evaluator of its own.
type NewEvaluator<P> = Arc<dyn Fn() -> Box<dyn Evaluator<P>> + Send + Sync>;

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
    table: TranspositionTable,
    /// One for each thread.
    memories: Vec<Memory>,
    /// The variant that the tables are about.
    variant: Variant,
    /// Replaces the built-in network.
    network: Option<Arc<Network>>,
    /// Replaces all the built-in chess evaluators.
    own_evaluator: Option<NewEvaluator<crate::rules::variants::Chess>>,
    book: Option<Book>,
    tablebase: Tablebase,
    game_seed: u64,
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
            table: table.expect("a megabyte of memory is free"),
            memories: vec![Memory::new()],
            variant: Variant::Chess,
            network: None,
            own_evaluator: None,
            book: None,
            tablebase: Tablebase::default(),
            game_seed: fastrand::u64(..),
        }
    }

    /// An engine that judges chess positions with copies of `evaluator`.
    pub fn with_evaluator(evaluator: impl Evaluator + Clone + Sync + 'static) -> Engine {
        Engine { own_evaluator: Some(Arc::new(move || Box::new(evaluator.clone()))), ..Engine::new() }
    }

    /// Forgets the last game, so that the next search goes as it would in a new engine.
    pub fn new_game(&mut self) {
        self.forget();
        self.draw_seed();
    }

    /// Searches the game's present position, at the set level. The opening book is not used.
    pub fn search(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Report {
        let for_chess = self.chess_evaluator();
        let advised = self.advised(game.position(), limits);
        let limits = advised.as_ref().unwrap_or(limits);
        match game.position() {
            AnyPosition::Chess(chess) => self.search_position(chess, &*for_chess, limits, watcher),
            AnyPosition::ThreeCheck(three_check) => {
                self.search_position(three_check, &|| Box::new(WithChecks(for_chess())), limits, watcher)
            }
            AnyPosition::Octad(octad) if self.settings.evaluator == EvaluatorKind::Material => {
                self.search_position(octad, &|| Box::new(Material), limits, watcher)
            }
            AnyPosition::Octad(octad) => {
                self.search_position(octad, &|| Box::new(OctadEvaluator), limits, watcher)
            }
        }
    }

    /// The same limits, confined to the moves of perfect play, where Octad's solution knows them.
    fn advised(&self, position: &AnyPosition, limits: &Limits) -> Option<Limits> {
        let AnyPosition::Octad(octad) = position else { return None };
        // Someone who asks for several lines wants to see the worse moves too.
        if Strength::of(&self.settings) != Strength::Full || self.settings.lines > 1 {
            return None;
        }
        let mut moves = advice::advise(octad)?.to_vec();
        moves.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        (!moves.is_empty()).then(|| Limits { root_moves: Some(moves), ..limits.clone() })
    }

    fn forget(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    fn draw_seed(&mut self) {
        self.game_seed = if self.settings.seed == 0 { fastrand::u64(..) } else { self.settings.seed };
    }

    /// The dice for one turn. They are the same each time, so an interrupted search can start again.
    fn dice(&self, position: &impl Position) -> fastrand::Rng {
        let game = fastrand::Rng::with_seed(self.game_seed).u64(..);
        fastrand::Rng::with_seed(game ^ position.key().wrapping_add(position.move_number() as u64))
    }

    fn chess_evaluator(&self) -> NewEvaluator<crate::rules::variants::Chess> {
        self.own_evaluator.clone().unwrap_or_else(|| match self.settings.evaluator {
            EvaluatorKind::Material => Arc::new(|| Box::new(Material)),
            EvaluatorKind::Classical => Arc::new(|| Box::new(Classical::default())),
            EvaluatorKind::Nnue => {
                let network = self.network.clone().unwrap_or_else(Network::built_in);
                Arc::new(move || Box::new(Nnue::new(network.clone())))
            }
        })
    }

    fn search_position<P: Position>(
        &mut self,
        position: &P,
        new_evaluator: &dyn Fn() -> Box<dyn Evaluator<P>>,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Report {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        if moves.is_empty() {
            return Report::default();
        }
        if std::mem::replace(&mut self.variant, position.variant()) != position.variant() {
            self.forget();
        }
        let (mut limits, mut dice) = (limits.clone(), self.dice(position));
        let noise = if self.settings.random { TIE_NOISE } else { 0 };
        let mut handicap = Handicap { noise, oversight: 0, seed: dice.u64(..) };
        let (mut threads, mut uses_tablebase) = (1, false);
        match Strength::of(&self.settings) {
            Strength::Random => (moves, limits.depth) = (Vec::from_iter(dice.choice(moves)), Some(1)),
            Strength::Weakened(rung) => {
                (handicap.noise, handicap.oversight) = (rung.noise as i32, rung.oversight);
                limits.soft_nodes = Some(limits.soft_nodes.unwrap_or(u64::MAX).min(rung.nodes.into()));
            }
            Strength::Full => {
                (threads, uses_tablebase) = (self.memories.len(), self.keep_best_known(position, &mut moves))
            }
        }
        self.table.new_search();
        let probe = |chess: &_| match self.tablebase.probe_wdl(chess)? {
            Wdl::Win => Some(Ordering::Greater),
            Wdl::Loss => Some(Ordering::Less),
            _ => Some(Ordering::Equal),
        };
        let job = Job {
            root_moves: &moves,
            limits: &limits,
            overhead: self.settings.move_overhead,
            lines: self.settings.lines as usize,
            handicap,
            table: &self.table,
            tablebase: uses_tablebase.then_some(&probe),
        };
        search::search(position, new_evaluator, &mut self.memories[..threads], job, watcher)
    }

    /// Drops the moves that the tablebases know to be worse. Returns whether the search should ask them too.
    fn keep_best_known(&self, position: &impl Position, moves: &mut Vec<Move>) -> bool {
        let Some(chess) = position.as_chess().filter(|_| self.tablebase.max_pieces() > 0) else {
            return false;
        };
        let probe = self.tablebase.probe_root(chess);
        let Some(probe) = probe.filter(|probe| moves.iter().any(|mv| probe.moves.contains(mv))) else {
            return true;
        };
        moves.retain(|mv| probe.moves.contains(mv));
        // With distances, any of these moves makes progress, and the search is free to look for the mate.
        probe.distance.is_none()
    }
}
