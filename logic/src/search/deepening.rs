//! Iterative deepening: search one ply, then two, and so on until a limit is reached.
//!
//! The shallow iterations are not wasted. They fill the tables that order the moves of the deeper ones, and they
//! leave a best move for whenever the time runs out.

use super::mate::Solver;
use super::time::Iteration;
use super::window::Window;
use super::worker::Worker;
use super::{Line, MAX_DEPTH, Report, params};
use crate::models::{Bound, Score};
use crate::variants::Position;
use std::sync::atomic::Ordering::Relaxed;

/// Before this depth the table is nearly empty, and sampling it would cost more than the iteration.
const HASHFULL_DEPTH: i32 = 7;
/// A shallower score is too noisy to compare with.
const EXPECTED_SCORE_DEPTH: i32 = 4;

impl<P: Position> Worker<'_, P> {
    pub(super) fn deepen(&mut self) -> Report {
        let (mut report, mut stability, mut solver) = (Report::default(), 0, Solver::default());
        let expected = self.expected_score();
        for depth in 1..=MAX_DEPTH {
            let nodes_before = self.nodes;
            self.iterate(depth as i32);
            let previous = std::mem::replace(&mut report, self.report());
            if self.is_stopped {
                self.discard_unfinished(&mut report, &previous);
            }
            let is_solved = self.consult_mate_solver(&mut solver, &mut report, self.nodes - nodes_before);
            let Some(main) = &mut self.main else { if self.is_stopped { break } else { continue } };
            main.watcher.report(&self.shared.finish(report.clone()));
            stability = if report.best_move() == previous.best_move() { stability + 1 } else { 0 };
            let score = report.score().unwrap_or_default();
            let iteration = Iteration {
                depth,
                score,
                score_drop: previous.score().unwrap_or(score) - score,
                shortfall: expected.unwrap_or(score) - score,
                stability,
                best_move_nodes: self.root.moves[0].nodes as f64 / self.nodes.max(1) as f64,
                is_forced: self.root.moves.len() == 1,
            };
            if self.is_stopped || is_solved || !main.time.allows_another_iteration(report.nodes, &iteration) {
                break;
            }
        }
        report
    }

    /// The score that an earlier search left in the TT for this position. In a game, that is the last move's search.
    fn expected_score(&self) -> Option<Score> {
        let entry = self.probe_tt(0)?;
        (entry.bound.is_some() && entry.depth >= EXPECTED_SCORE_DEPTH).then_some(entry.score)
    }

    /// Removes from the report what an aborted iteration has not established.
    fn discard_unfinished(&self, report: &mut Report, previous: &Report) {
        // A loss from an aborted iteration is unproven: the unsearched moves may avoid it.
        if self.root.pv_index == 0 && report.score().is_some_and(Score::is_loss) {
            if previous.lines.is_empty() {
                report.lines.iter_mut().for_each(|line| line.score = line.score.clamp_to_eval());
            } else {
                report.lines.clone_from(&previous.lines);
            }
        }
        if report.lines == previous.lines || previous.depth == 0 && self.main.is_none() {
            report.depth = previous.depth;
        }
    }

    /// Finds the best move and, for MultiPV, then the best of the rest.
    pub(super) fn iterate(&mut self, depth: i32) {
        (self.root_depth, self.seldepth, self.root.pv_index) = (depth, 0, 0);
        while self.root.pv_index < self.shared.job.multi_pv.min(self.root.moves.len()) {
            self.aspiration_search(depth);
            if self.is_stopped {
                return;
            }
            self.root.end_line();
        }
    }

    /// Searches in a narrow window around the last score, which is quick, and widens it if the score falls outside.
    fn aspiration_search(&mut self, depth: i32) {
        let previous = self.root.pv_move().line.as_ref().map(|line| line.score);
        let previous = previous.filter(|_| depth >= params::aspiration_depth());
        let mut delta = params::margin::<P>(params::aspiration_window())
            + previous.map_or(0, |score| score.0.abs() / params::aspiration_score_divisor());
        let mut alpha = previous.map_or(-Score::INFINITE, |score| score - delta);
        let mut beta = previous.map_or(Score::INFINITE, |score| score + delta);
        let mut reduction = 0;
        loop {
            let window = Window { alpha: alpha.max(-Score::INFINITE), beta: beta.min(Score::INFINITE) };
            self.root.begin_pass();
            let score = self.search::<true>(window, (depth - reduction).max(1), 0, false, None);
            self.root.end_pass();
            if self.is_stopped || window.alpha < score && score < window.beta {
                return;
            }
            if score <= window.alpha {
                (alpha, beta, reduction) = (score - delta, Score((window.alpha.0 + window.beta.0) / 2), 0);
            } else {
                beta = score + delta;
                reduction = if score.is_decisive() {
                    0
                } else {
                    params::aspiration_max_reduction().min(reduction + 1)
                };
            }
            delta += delta * params::aspiration_growth() / 128;
        }
    }

    pub(super) fn report(&mut self) -> Report {
        let wanted = self.root.moves.iter().take(self.shared.job.multi_pv);
        let mut lines: Vec<Line> = wanted.filter_map(|root_move| root_move.line.clone()).collect();
        if lines.is_empty() {
            // Stopped before the first move was searched: any legal move is better than none.
            let moves = vec![self.root.moves[0].mv];
            lines.push(Line { score: self.evaluate(), bound: Bound::Exact, moves });
        }
        Report {
            depth: self.root_depth as u32,
            seldepth: self.seldepth.max(1) as u32,
            nodes: self.publish_nodes(),
            elapsed: self.main.as_ref().map(|main| main.time.elapsed()).unwrap_or_default(),
            hashfull: if self.main.is_some() && self.root_depth >= HASHFULL_DEPTH {
                self.tt.hashfull()
            } else {
                0
            },
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
            lines,
            ..Report::default()
        }
    }
}
