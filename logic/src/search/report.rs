//! What a search tells its caller.

use super::{Bound, Limits};
use crate::models::{Move, Score};
use std::time::Duration;

/// A root move, with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its worth for the side to move.
    pub score: Score,
    /// Not `Exact` if the search was cut off while the score was still moving.
    pub bound: Bound,
    /// The principal variation. It is never empty.
    pub moves: Vec<Move>,
}

/// What the search has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The iteration, in plies.
    pub depth: u32,
    /// The longest line that it looked at.
    pub selective_depth: u32,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// The time since the limits started.
    pub elapsed: Duration,
    /// Thousandths of the transposition table in use.
    pub hash_fullness: u32,
    /// Positions found in the tablebases.
    pub tablebase_hits: u64,
    /// The tablebases give the position's value, so a score of 0 is a certain draw.
    pub is_solved: bool,
    /// The best first. There are none if the position has no move.
    pub lines: Vec<Line>,
}

impl Report {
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
    /// Positions visited by all threads.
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

    /// Asked about every thousand positions.
    fn wants_stop(&mut self, _progress: &Progress) -> bool {
        false
    }

    /// Asked as often. The search goes on under the clock and move time of the limits returned, as it must after a ponder hit.
    ///
    /// Their hard time limit runs from `started`, or from now. The time already spent counts as thought about this
    /// move, so a search that has pondered for long enough ends at once.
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

/// Runs a search, and has `amend` go over each of its reports, both for the `watcher` and for the caller.
pub(crate) fn amended(
    amend: impl Fn(&mut Report),
    watcher: &mut dyn Watcher,
    search: impl FnOnce(&mut dyn Watcher) -> Report,
) -> Report {
    let mut report = search(&mut Amender { amend: &amend, watcher });
    amend(&mut report);
    report
}

struct Amender<'a> {
    amend: &'a dyn Fn(&mut Report),
    watcher: &'a mut dyn Watcher,
}

impl Watcher for Amender<'_> {
    fn report(&mut self, report: &Report) {
        let mut report = report.clone();
        (self.amend)(&mut report);
        self.watcher.report(&report);
    }

    fn wants_stop(&mut self, progress: &Progress) -> bool {
        self.watcher.wants_stop(progress)
    }

    fn new_limits(&mut self) -> Option<Limits> {
        self.watcher.new_limits()
    }
}
