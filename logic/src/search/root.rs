//! The moves of the root position, and each one's score, line and nodes.

use super::Line;
use crate::models::{Bound, Move, Score};
use std::cmp::Reverse;

pub(super) struct RootMove {
    pub mv: Move,
    /// Its score in this pass (one aspiration window), if it was first or raised alpha.
    score: Option<Score>,
    /// The latest such score from any pass, with its variation.
    pub line: Option<Line>,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

pub(super) struct Root {
    /// The best first.
    pub moves: Vec<RootMove>,
    /// The MultiPV line being searched. The moves of the lines before it are left out.
    pub pv_index: usize,
    /// The move being searched, and how many this pass has begun.
    pub current: Option<Move>,
    pub begun: usize,
}

impl Root {
    pub fn new(moves: &[Move]) -> Root {
        let moves = moves.iter().map(|&mv| RootMove { mv, score: None, line: None, nodes: 0 }).collect();
        Root { moves, pv_index: 0, current: None, begun: 0 }
    }

    /// The move that heads the line being searched.
    pub fn pv_move(&self) -> &RootMove {
        &self.moves[self.pv_index]
    }

    pub fn begin_pass(&mut self) {
        self.begun = self.pv_index;
        self.moves[self.pv_index..].iter_mut().for_each(|root_move| root_move.score = None);
    }

    /// Returns false if `mv` is not to be searched.
    pub fn begin(&mut self, mv: Move) -> bool {
        let is_open = self.moves[self.pv_index..].iter().any(|root_move| root_move.mv == mv);
        if is_open {
            self.current = Some(mv);
            self.begun += 1;
        }
        is_open
    }

    /// Records the nodes spent on `mv`, and its PV if it is the new best move.
    pub fn record(&mut self, mv: Move, nodes: u64, line: Option<Line>) {
        let Some(root_move) = self.moves.iter_mut().find(|root_move| root_move.mv == mv) else { return };
        root_move.nodes += nodes;
        if let Some(mut line) = line {
            root_move.score = Some(line.score);
            // A bound comes without a variation, so the old one stays.
            if let Some(old) = root_move.line.take().filter(|_| line.bound != Bound::Exact) {
                line.moves = old.moves;
            }
            // An upper bound of a win, or a lower bound of a loss, proves nothing and must not be reported as a mate.
            if !line.bound.settles(line.score, Score::DRAW) {
                line.score = line.score.clamp_to_eval();
            }
            root_move.line = Some(line);
        }
    }

    /// Brings the pass's best move to the front. The sort is stable, so an empty pass changes nothing.
    pub fn end_pass(&mut self) {
        self.moves[self.pv_index..].sort_by_key(|root_move| Reverse(root_move.score));
    }

    pub fn end_line(&mut self) {
        self.pv_index += 1;
        self.moves[..self.pv_index].sort_by_key(|root_move| Reverse(root_move.score));
    }
}
