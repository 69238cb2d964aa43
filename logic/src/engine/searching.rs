//! From the options to a search: which search runs, and over which root moves.

use super::levels::{self, Skill, Strength};
use super::{Engine, openings};
use crate::book::BookMove;
use crate::evaluator;
use crate::game::Game;
use crate::models::Move;
use crate::octad_book;
use crate::search::{Job, Limits, Report, TimeManager, Watcher};
use crate::tablebase::RootFilter;
use crate::variants::{AnyPosition, Position};
use std::time::Duration;

/// The retrograde analysis of KBNK or KQKR takes about a tenth of a second, and cannot be interrupted.
const TIME_TO_SOLVE: Duration = Duration::from_millis(700);
/// With this many nodes a move, the main search mates with a rook.
const NODES_TO_FINISH: u64 = 4_000;

/// How the main search is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Best,
    /// It plays any of the moves that are about as good as the best.
    Varied,
    /// For a level below full strength: one PV, one thread and no tablebases.
    Level,
}

impl Engine {
    /// `position` is the game's, perhaps with another move generator.
    pub(super) fn search_position<P: Position>(
        &mut self,
        position: &P,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Report {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| limits.root_moves.as_ref().is_none_or(|allowed| allowed.contains(mv)));
        if moves.is_empty() {
            return Report::default();
        }
        let mut random = self.random(position);
        let is_free_choice = !limits.is_analysis && limits.mate.is_none() && limits.root_moves.is_none();
        let mut book = self.built_in_book_moves(game);
        book.retain(|entry| is_free_choice && moves.contains(&entry.mv));
        let (seed, book_move) = (random.u64(..), BookMove::pick(&book, &mut random));
        let skill = match if limits.is_analysis { Strength::Full } else { Strength::of(&self.settings) } {
            Strength::Random => {
                moves = Vec::from_iter(random.choice(moves));
                Skill::default()
            }
            Strength::Limited(skill) => {
                let is_won = levels::is_won_ending(position);
                if is_won || book_move.is_none() && random.f64() < skill.main_search {
                    let nodes = if is_won { skill.nodes.max(NODES_TO_FINISH) } else { skill.nodes };
                    let limits =
                        Limits { nodes: Some(limits.nodes.unwrap_or(nodes).min(nodes)), ..limits.clone() };
                    return self.main_search(position, moves, Mode::Level, &limits, watcher);
                }
                skill
            }
            Strength::Full => {
                // Someone who asks for several lines wants to see the worse moves too.
                if self.settings.multi_pv == 1 {
                    moves = book_move.map(|mv| vec![mv]).or(octad_book_moves(game, &moves)).unwrap_or(moves);
                }
                let varies = self.settings.random && self.settings.multi_pv == 1 && is_free_choice;
                let mode = if varies && openings::is_opening(game) { Mode::Varied } else { Mode::Best };
                return self.main_search(position, moves, mode, limits, watcher);
            }
        };
        let candidates = levels::candidates(position, &moves, game.moves(), book_move, skill, &mut random);
        let evaluator = self.evaluators.create(self.settings.evaluator, position.variant());
        let time = TimeManager::new(limits.clone(), self.settings.move_overhead, position.move_number());
        let search = levels::Search::new(position, evaluator, skill, seed, time, watcher);
        search.run(candidates, self.settings.multi_pv as usize, self.scale(position))
    }

    /// The levels always use the built-in book, and full strength does under `random`. `BookFile` replaces it.
    pub(super) fn built_in_book_moves(&self, game: &Game) -> Vec<BookMove> {
        let strength = Strength::of(&self.settings);
        let is_wanted = strength != Strength::Full || self.settings.random && self.uses_network();
        let is_used = is_wanted && self.settings.own_book && self.book.is_none();
        if is_used { openings::book_moves(game.position(), strength) } else { Vec::new() }
    }

    fn main_search<P: Position>(
        &mut self,
        position: &P,
        mut moves: Vec<Move>,
        mode: Mode,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Report {
        if std::mem::replace(&mut self.last_variant, position.variant()) != position.variant() {
            self.pool.clear();
        }
        let multi_pv = match mode {
            Mode::Best => self.settings.multi_pv as usize,
            Mode::Varied => openings::VARIED_LINES,
            Mode::Level => 1,
        };
        let chess = position.as_chess().filter(|_| mode != Mode::Level && self.tablebase.max_pieces() > 0);
        let root_filter = chess.and_then(|chess| self.tablebase.root_filter(chess, &moves, limits, multi_pv));
        moves = root_filter.as_ref().map_or(moves, RootFilter::moves);
        let has_dtz = root_filter.as_ref().is_some_and(RootFilter::has_dtz);
        if !has_dtz && multi_pv == 1 {
            moves = solved_wins(position, &moves, limits).unwrap_or(moves);
        }
        let probe = |chess: &_| self.tablebase.probe_in_search(chess);
        let (scale, seed) = (self.scale(position), self.random(position).u64(..));
        let job = Job {
            root_moves: &moves,
            limits,
            move_overhead: self.settings.move_overhead,
            multi_pv,
            uses_helpers: mode != Mode::Level,
            tablebase: (chess.is_some() && !has_dtz).then_some(&probe),
            evaluator: &|last| {
                last.unwrap_or_else(|| self.evaluators.create(self.settings.evaluator, position.variant()))
            },
            finish_report: &|report| {
                root_filter.iter().for_each(|root_filter| root_filter.correct(report));
                report.lines.iter_mut().for_each(|line| line.score = scale.normalize(line.score));
                report.scale = scale;
                if mode == Mode::Varied {
                    openings::keep_one_near_tie(report, seed);
                }
            },
        };
        self.pool.search(position, job, watcher)
    }
}

/// Those of the `moves` that the Octad book has, if there are any.
fn octad_book_moves(game: &Game, moves: &[Move]) -> Option<Vec<Move>> {
    let AnyPosition::Octad(octad) = game.position() else { return None };
    let perfect: Vec<Move> = octad_book::probe(octad)?.into_iter().filter(|mv| moves.contains(mv)).collect();
    Some(perfect).filter(|perfect| !perfect.is_empty())
}

/// The quickest wins in KBNK and KQKR, found without tablebases.
fn solved_wins(position: &impl Position, moves: &[Move], limits: &Limits) -> Option<Vec<Move>> {
    let chess = position.as_chess().filter(|_| limits.mate.is_none())?;
    let mut times = limits.clock.map(|clock| clock.remaining).into_iter().chain(limits.move_time);
    evaluator::quickest_wins(chess, moves, times.all(|time| time >= TIME_TO_SOLVE))
}
