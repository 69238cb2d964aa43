//! The engine: the search with its tables, evaluators, book, tablebases and options, ready to use.

mod configure;
mod evaluators;
mod levels;
mod normalising;
mod openings;
mod playing;
mod with_generator;

pub use with_generator::WithGenerator;

use crate::book::Book;
use crate::evaluator::nnue::Network;
use crate::evaluator::{self, Evaluator, WithChecks};
use crate::game::Game;
use crate::models::{Move, Score};
use crate::search::tt::TranspositionTable;
use crate::search::{self, Handicap, Job, Limits, Memory, Pages, Report, Watcher};
use crate::settings::{EvaluatorKind, Setting, SettingError, Settings};
use crate::tablebase::{Guidance, Tablebase, Wdl};
use crate::variants::{AnyPosition, Position, Variant};
use evaluators::NewEvaluator;
use levels::Strength;
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

/// With [`Setting::Random`], moves within about this many centipawns count as tied.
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
    table: TranspositionTable,
    /// One for each thread.
    memories: Vec<Pages<Memory>>,
    /// The variant that the tables are about, and whether they were filled at full strength.
    subject: (Variant, bool),
    /// Replaces the built-in network, in the games that it serves.
    network: Option<Arc<Network>>,
    /// Replaces all the built-in chess evaluators.
    own_evaluator: Option<NewEvaluator<crate::variants::Chess>>,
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
            memories: vec![Pages::single()],
            subject: (Variant::Chess, true),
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

    /// Does now what would else delay the next search: it takes the hash memory, and unpacks the network.
    pub fn prepare(&mut self) {
        self.table.make_resident();
        drop(self.chess_evaluator());
    }

    /// Searches the game's present position, at the set level unless it is an analysis. The book is not used.
    ///
    /// Scores are the evaluator's own, as training needs them. [`Engine::search_normalised`] has those to show.
    pub fn search_raw(&mut self, game: &Game, limits: &Limits, watcher: &mut dyn Watcher) -> Report {
        let for_chess = self.chess_evaluator();
        let advised = self.advised(game.position(), limits);
        let limits = advised.as_ref().unwrap_or(limits);
        match game.position() {
            AnyPosition::Chess(chess) => self.search_position(chess, &*for_chess, limits, watcher),
            AnyPosition::ThreeCheck(three_check) => {
                self.search_position(three_check, &|| Box::new(WithChecks(for_chess())), limits, watcher)
            }
            AnyPosition::Crazyhouse(crazyhouse) => {
                self.search_position(crazyhouse, &*self.crazyhouse_evaluator(), limits, watcher)
            }
            AnyPosition::Octad(octad) => {
                self.search_position(octad, &*self.octad_evaluator(), limits, watcher)
            }
        }
    }

    /// The evaluator's verdict on the game's present position, for the side to move, without any search.
    pub fn evaluate(&self, game: &Game) -> Score {
        match game.position() {
            AnyPosition::Chess(chess) => self.chess_evaluator()().evaluate_once(chess),
            AnyPosition::ThreeCheck(three_check) => {
                WithChecks(self.chess_evaluator()()).evaluate_once(three_check)
            }
            AnyPosition::Octad(octad) => self.octad_evaluator()().evaluate_once(octad),
            AnyPosition::Crazyhouse(crazyhouse) => self.crazyhouse_evaluator()().evaluate_once(crazyhouse),
        }
    }

    /// The same limits, confined to the moves of perfect play, where Octad's solution knows them.
    fn advised(&self, position: &AnyPosition, limits: &Limits) -> Option<Limits> {
        let AnyPosition::Octad(octad) = position else { return None };
        // Someone who asks for several lines wants to see the worse moves too.
        if self.strength(limits) != Strength::Full || self.settings.lines > 1 {
            return None;
        }
        let mut moves = crate::octad_book::advise(octad)?.to_vec();
        moves.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        (!moves.is_empty()).then(|| Limits { root_moves: Some(moves), ..limits.clone() })
    }

    fn strength(&self, limits: &Limits) -> Strength {
        if limits.is_analysis { Strength::Full } else { Strength::of(&self.settings) }
    }

    /// The moves that finish one of the long elementary wins without tables.
    fn technique(&self, position: &impl Position, moves: &[Move], limits: &Limits) -> Option<Vec<Move>> {
        let chess = position.as_chess().filter(|_| self.settings.lines == 1 && limits.mate.is_none())?;
        let mut times = limits.clock.map(|clock| clock.remaining).into_iter().chain(limits.move_time);
        evaluator::quickest_wins(chess, moves, times.all(|time| time >= TIME_TO_SOLVE))
    }

    fn forget(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Pages::zero);
    }

    fn draw_seed(&mut self) {
        self.game_seed = if self.settings.seed == 0 { fastrand::u64(..) } else { self.settings.seed };
    }

    /// The dice for one turn. They are the same each time, so an interrupted search can start again.
    fn dice(&self, position: &impl Position) -> fastrand::Rng {
        let game = fastrand::Rng::with_seed(self.game_seed).u64(..);
        fastrand::Rng::with_seed(game ^ position.key().wrapping_add(position.move_number() as u64))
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
        let subject = (position.variant(), self.strength(limits) == Strength::Full);
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.forget();
        }
        let (mut limits, mut dice) = (limits.clone(), self.dice(position));
        let noise = if self.settings.random && !limits.is_analysis { TIE_NOISE } else { 0 };
        let mut handicap = Handicap { noise, oversight: 0, seed: dice.u64(..) };
        let (mut threads, mut uses_tablebase, mut guidance) = (1, false, None);
        let lines = self.settings.lines as usize;
        match self.strength(&limits) {
            Strength::Random => (moves, limits.depth) = (Vec::from_iter(dice.choice(moves)), Some(1)),
            Strength::Weakened(rung) => {
                let rung = rung.facing(position.board(), position.side_to_move());
                (handicap.noise, handicap.oversight) = (rung.noise as i32, rung.oversight);
                limits.soft_nodes = Some(limits.soft_nodes.unwrap_or(u64::MAX).min(rung.nodes.into()));
            }
            Strength::Full => {
                let chess = position.as_chess().filter(|_| self.tablebase.max_pieces() > 0);
                guidance = chess.and_then(|chess| self.tablebase.guide(chess, &moves, &limits, lines));
                let known = guidance.as_ref().map(Guidance::moves);
                moves = known.or_else(|| self.technique(position, &moves, &limits)).unwrap_or(moves);
                uses_tablebase = chess.is_some() && guidance.as_ref().is_none_or(Guidance::needs_probes);
                threads = self.memories.len();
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
            lines,
            handicap,
            table: &self.table,
            tablebase: uses_tablebase.then_some(&probe),
        };
        let memories = &mut self.memories[..threads];
        let search =
            |watcher: &mut dyn Watcher| search::search(position, new_evaluator, memories, job, watcher);
        match guidance {
            Some(guidance) => guidance.oversee(watcher, search),
            None => search(watcher),
        }
    }
}
