//! Iterative deepening: search one ply, then two, and so on until the budget is spent.
//!
//! The shallow searches are not wasted. They fill the tables that order the deeper ones' moves, and they
//! leave an answer for whenever the time runs out.

use super::mate::{Solution, Solver};
use super::params;
use super::time::Iteration;
use super::window::Window;
use super::worker::Worker;
use super::{Bound, Line, MAX_DEPTH, Report};
use crate::models::Score;
use crate::variants::Position;
use std::sync::atomic::Ordering::Relaxed;

impl<P: Position> Worker<'_, P> {
    pub(super) fn deepen(mut self) -> Report {
        self.is_exhaustive = self.leader.as_ref().is_some_and(|leader| leader.time.wants_every_move());
        let (mut report, mut stability, mut solver) = (Report::default(), 0, Solver::default());
        for depth in 1..=MAX_DEPTH {
            let nodes_before = self.nodes;
            self.iterate(depth as i32);
            let previous = std::mem::replace(&mut report, self.report());
            if self.is_stopped {
                self.drop_unfinished(&mut report, &previous);
            }
            let is_solved = self.give_solver_a_turn(&mut solver, &mut report, self.nodes - nodes_before);
            let Some(leader) = &mut self.leader else { if self.is_stopped { break } else { continue } };
            leader.watcher.report(&report);
            stability = if report.best_move() == previous.best_move() { stability + 1 } else { 0 };
            let score = report.score().unwrap_or_default();
            let iteration = Iteration {
                depth,
                score,
                score_drop: previous.score().unwrap_or(score) - score,
                stability,
                effort: self.root.moves[0].nodes as f64 / self.nodes.max(1) as f64,
                is_forced: self.root.moves.len() == 1,
            };
            if self.is_stopped || is_solved || !leader.time.allows_another_iteration(report.nodes, &iteration)
            {
                break;
            }
        }
        report
    }

    /// Takes back what an iteration that was cut off cannot claim.
    fn drop_unfinished(&self, report: &mut Report, previous: &Report) {
        // That the moves tried so far lose says nothing about the others.
        if self.root.finished == 0 && report.score().is_some_and(Score::is_loss) {
            if previous.lines.is_empty() {
                report.lines.iter_mut().for_each(|line| line.score = line.score.as_guess());
            } else {
                report.lines.clone_from(&previous.lines);
            }
        }
        if report.lines == previous.lines {
            report.depth = previous.depth;
        }
    }

    /// If a mate was asked for and is overdue, gives the solver as many `nodes` as the iteration took, or after the
    /// last one all that it needs. Returns true once it has settled the question.
    fn give_solver_a_turn(&mut self, solver: &mut Solver, report: &mut Report, nodes: u64) -> bool {
        let missing = self.leader.as_ref().and_then(|leader| leader.time.missing_mate(report.score()?));
        let is_last = report.depth == MAX_DEPTH;
        let Some(moves) = missing.filter(|&moves| !self.is_stopped && (is_last || report.depth / 2 >= moves))
        else {
            return false;
        };
        let solution = self.solve_mate(solver, moves, if is_last { u64::MAX } else { nodes });
        report.nodes = self.share_nodes();
        if let Some(Solution::Mate(mate)) = &solution {
            report.lines.retain(|line| line.moves[0] != mate.moves[0]);
            report.lines.insert(0, mate.clone());
            report.lines.truncate(self.team.job.lines);
        }
        solution.is_some()
    }

    /// Finds the best move, then the best of the rest, until there are as many lines as were asked for.
    fn iterate(&mut self, depth: i32) {
        (self.iteration, self.selective_depth, self.root.finished) = (depth, 0, 0);
        while self.root.finished < self.team.job.lines.min(self.root.moves.len()) {
            self.aspiration_search(depth);
            if self.is_stopped {
                return;
            }
            self.root.end_line();
        }
    }

    /// Searches in a narrow window around the last score, which is quick, and widens it if the score falls outside.
    fn aspiration_search(&mut self, depth: i32) {
        let guess = self.root.favourite().line.as_ref().map(|line| line.score);
        let guess = guess.filter(|_| depth >= params::aspiration_depth());
        let mut margin = params::margin::<P>(params::aspiration_window())
            + guess.map_or(0, |guess| guess.0.abs() / params::aspiration_score_divisor());
        let mut alpha = guess.map_or(-Score::INFINITE, |guess| guess - margin);
        let mut beta = guess.map_or(Score::INFINITE, |guess| guess + margin);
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
                (alpha, beta, reduction) = (score - margin, Score((window.alpha.0 + window.beta.0) / 2), 0);
            } else {
                beta = score + margin;
                reduction = if score.is_proven() || self.is_exhaustive {
                    0
                } else {
                    params::aspiration_max_reduction().min(reduction + 1)
                };
            }
            margin += margin / 2;
        }
    }

    fn report(&mut self) -> Report {
        let wanted = self.root.moves.iter().take(self.team.job.lines);
        let mut lines: Vec<Line> = wanted.filter_map(|root_move| root_move.line.clone()).collect();
        if lines.is_empty() {
            // Stopped before the first move was through: any legal move is better than none.
            let moves = vec![self.root.moves[0].mv];
            lines.push(Line { score: self.evaluate(), bound: Bound::Exact, moves });
        }
        Report {
            depth: self.iteration as u32,
            selective_depth: self.selective_depth.max(1) as u32,
            nodes: self.share_nodes(),
            elapsed: self.leader.as_ref().map(|leader| leader.time.elapsed()).unwrap_or_default(),
            hash_fullness: if self.iteration > 6 { self.table.fullness() } else { 0 },
            tablebase_hits: self.team.tablebase_hits.load(Relaxed),
            is_solved: false,
            lines,
        }
    }
}
