//! The mate solver behind `go mate`. It prunes nothing, so it can also show that there is no mate.
//!
//! It takes turns with the ordinary search, which finds most mates far sooner.

use super::see::arriving_kind;
use super::worker::Worker;
use super::{Bound, Line, MAX_PLY};
use crate::containers::MoveList;
use crate::generators::checks::Checks;
use crate::models::{Move, Score};
use crate::variants::Position;
use std::collections::HashMap;

/// The solver forgets what it knows at this many positions, which take about 100 MB.
const MOST_POSITIONS: usize = 3_000_000;
/// The longest mate whose line the search has room for, in moves.
const LONGEST: u32 = MAX_PLY as u32 / 2;

pub(super) enum Solution {
    Mate(Line),
    NoMate,
}

/// What is known about a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Known {
    no_mate_within: u8,
    mate: Option<(u8, Move)>,
}

/// What the solver keeps between its turns. It has whole keys, because a proof must not rest on a collision.
#[derive(Default)]
pub(super) struct Solver {
    known: HashMap<(u64, u8), Known>,
    last_node: u64,
}

/// Each function returns `None` if the search was stopped, or the solver's turn has ended.
impl<P: Position> Worker<'_, P> {
    /// Looks for the shortest mate within `moves`, with about this many `nodes`.
    pub(super) fn solve_mate(&mut self, solver: &mut Solver, moves: u32, nodes: u64) -> Option<Solution> {
        solver.last_node = self.nodes.saturating_add(nodes);
        let Some((length, first)) = self.shortest_mate(solver, 0, moves.min(LONGEST) as u8)? else {
            return Some(Solution::NoMate);
        };
        let mut moves = Vec::new();
        self.follow_mate(solver, &mut moves, first, length);
        Some(Solution::Mate(Line {
            score: Score::mate_in(2 * usize::from(length) - 1),
            bound: Bound::Exact,
            moves,
        }))
    }

    fn shortest_mate(&mut self, solver: &mut Solver, ply: usize, most: u8) -> Option<Option<(u8, Move)>> {
        for moves in 1..=most {
            if let Some(mv) = self.mating_move(solver, ply, moves)? {
                return Some(Some((moves, mv)));
            }
        }
        Some(None)
    }

    /// Adds `mv`, which mates in `moves`, and the longest resistance to it, as far as the nodes last.
    fn follow_mate(&mut self, solver: &mut Solver, line: &mut Vec<Move>, mv: Move, moves: u8) {
        let ply = line.len();
        line.push(mv);
        self.make(ply, mv, 0);
        for reply in self.position.legal_moves() {
            self.make(ply + 1, reply, 0);
            let longest = self.shortest_mate(solver, ply + 2, moves - 1).flatten();
            let longest = longest.filter(|&(length, _)| length == moves - 1);
            if let Some((length, next)) = longest {
                line.push(reply);
                self.follow_mate(solver, line, next, length);
            }
            self.unmake();
            if longest.is_some() {
                break;
            }
        }
        self.unmake();
    }

    /// A move that mates within `moves`, if there is one.
    fn mating_move(&mut self, solver: &mut Solver, ply: usize, moves: u8) -> Option<Option<Move>> {
        if ply > 0 && self.result_by_rule(solver)?.is_some() {
            return Some(None);
        }
        // The clock matters only if it can run out before the mate.
        let plies_left = self.plies_to_move_rule();
        let key =
            (self.position.key(), if plies_left < 2 * i32::from(moves) { plies_left as u8 } else { u8::MAX });
        let is_kept = moves > 1 && ply > 0;
        let mut known =
            if is_kept { solver.known.get(&key).copied().unwrap_or_default() } else { Known::default() };
        if let Some((_, mv)) = known.mate.filter(|&(length, _)| length <= moves) {
            return Some(Some(mv));
        }
        if known.no_mate_within >= moves {
            return Some(None);
        }
        let mut found = None;
        for mv in self.attacks(ply, moves) {
            self.make(ply, mv, 0);
            let is_lost = self.is_lost(solver, ply + 1, moves - 1);
            self.unmake();
            if is_lost? {
                found = Some(mv);
                break;
            }
        }
        match found {
            Some(mv) => known.mate = Some((moves, mv)),
            None => known.no_mate_within = moves,
        }
        if is_kept {
            if solver.known.len() >= MOST_POSITIONS {
                solver.known.clear();
            }
            solver.known.insert(key, known);
        }
        Some(found)
    }

    /// The attacker's moves, those that may check first. Only they can mate at once.
    fn attacks(&self, ply: usize, moves: u8) -> MoveList {
        let position = &self.position;
        let checks = Checks::of(position.board(), position.side_to_move());
        let may_check = |mv: Move| {
            let is_special = mv.is_castle() || mv.is_en_passant() || mv.promotion().is_some();
            is_special || checks.is_given_by(mv, arriving_kind(position, mv))
        };
        let mut list = position.legal_moves();
        list.retain(|mv| (moves > 1 || may_check(*mv)) && (ply > 0 || self.team.job.root_moves.contains(mv)));
        list.sort_by_key(|&mv| (!may_check(mv), !mv.is_noisy()));
        list
    }

    /// True if the side to move is mated, or will be within `moves`.
    fn is_lost(&mut self, solver: &mut Solver, ply: usize, moves: u8) -> Option<bool> {
        if let Some(score) = self.result_by_rule(solver)? {
            return Some(score.is_loss());
        }
        let (mut replies, killer) = (self.position.legal_moves(), self.frame(ply).killer);
        if replies.is_empty() || moves == 0 {
            return Some(replies.is_empty() && self.position.in_check());
        }
        replies.sort_by_key(|&reply| (Some(reply) != killer, !reply.is_noisy()));
        for reply in replies {
            self.make(ply, reply, 0);
            let mate = self.mating_move(solver, ply + 1, moves);
            self.unmake();
            if mate?.is_none() {
                self.frame(ply).killer = Some(reply);
                return Some(false);
            }
        }
        Some(true)
    }

    /// The score, if a rule has ended the game. A first repetition has not: that would depend on the path.
    fn result_by_rule(&mut self, solver: &Solver) -> Option<Option<Score>> {
        let score = self.final_score(0);
        (!self.is_stopped && self.nodes <= solver.last_node).then_some(score)
    }
}
