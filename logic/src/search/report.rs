//! What a search tells its caller.

use super::Limits;
use crate::evaluator::Scale;
use crate::models::{Bound, Move, Score};
use std::time::Duration;

/// A root move, with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "pv")]
pub struct Line<M = Move> {
    /// Its score for the side to move.
    pub score: Score,
    /// Not `Exact` if the search was stopped after an aspiration fail high or fail low.
    pub bound: Bound,
    /// The principal variation. It is never empty.
    pub moves: Vec<M>,
}

/// What the search has found so far. The controller gets it with the moves as text.
#[doc(alias = "info", alias = "thinking output")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M = Move> {
    /// The iteration, in plies.
    pub depth: u32,
    /// The selective depth: the longest line searched.
    pub seldepth: u32,
    /// Nodes searched by all threads.
    pub nodes: u64,
    /// The time since the limits started.
    pub elapsed: Duration,
    /// Per mille of the transposition table in use.
    pub hashfull: u32,
    /// Positions found in the tablebases.
    pub tablebase_hits: u64,
    /// The tablebases give the position's value, so a score of 0 is a certain draw.
    pub is_solved: bool,
    /// The best first. There are none if the position has no move.
    pub lines: Vec<Line<M>>,
    /// The scale on which the scores were normalized. Training restores the network's own scores with it.
    pub scale: Scale,
}

impl Default for Report {
    fn default() -> Report {
        Report {
            depth: 0,
            seldepth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            hashfull: 0,
            tablebase_hits: 0,
            is_solved: false,
            lines: Vec::new(),
            scale: Scale::UNCHANGED,
        }
    }
}

impl<M> Report<M> {
    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(0.001)) as u64
    }
}

impl Report {
    /// The same report with the moves of each line converted.
    pub fn map<M>(&self, convert: impl Fn(&[Move]) -> Vec<M>) -> Report<M> {
        let Report { depth, seldepth, nodes, elapsed, hashfull, tablebase_hits, is_solved, scale, .. } =
            *self;
        let line = |line: &Line| Line { score: line.score, bound: line.bound, moves: convert(&line.moves) };
        let lines = self.lines.iter().map(line).collect();
        Report { depth, seldepth, nodes, elapsed, hashfull, tablebase_hits, is_solved, lines, scale }
    }

    /// The first move of the best line.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The score of the best line.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}

/// Where a running search is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The iteration, in plies.
    pub depth: u32,
    /// Nodes searched by all threads.
    pub nodes: u64,
    /// The time since the limits started.
    pub elapsed: Duration,
    /// The root move being searched.
    pub current: Option<Move>,
    /// How many root moves this iteration has not begun.
    pub moves_left: usize,
    /// How many root moves there are.
    pub moves: usize,
}

/// Follows a search, and may end it. `()` does neither, and a closure over `&Report` only follows.
pub trait Watcher {
    /// An iteration has ended.
    fn report(&mut self, _report: &Report) {}

    /// Polled about every thousand nodes.
    fn wants_stop(&mut self, _progress: &Progress) -> bool {
        false
    }

    /// Polled as often. The search continues under the clock and move time of the limits returned, as it must after a ponder hit.
    ///
    /// Their hard time limit runs from `started`, or from now. The time already spent counts towards the soft
    /// limit, so a search that has pondered for long enough ends at once.
    fn new_limits(&mut self) -> Option<Limits> {
        None
    }
}

impl Watcher for () {}

impl<F: FnMut(&Report)> Watcher for F {
    fn report(&mut self, report: &Report) {
        self(report);
    }
}
