//! The mate solver. It prunes nothing, so it can also prove that there is no mate.
//!
//! For `go mate` it takes turns with the main search, which finds most mates far sooner. And it checks the result of
//! a search to a small depth, which is expected to miss no mate within that depth.

use super::see::arriving_kind;
use super::worker::Worker;
use super::{Line, MAX_DEPTH, MAX_PLY, Report};
use crate::containers::MoveList;
use crate::generators::checks::Checks;
use crate::models::{Bound, Move, Score};
use crate::variants::Position;
use std::collections::HashMap;

/// The solver's table is cleared at this many positions, which take about 100 MB.
const MAX_POSITIONS: usize = 3_000_000;
/// The longest mate whose line the search has room for, in moves.
const MAX_MATE_MOVES: u32 = MAX_PLY as u32 / 2;

/// Up to this depth limit, solving takes only a moment.
const MAX_VERIFIED_DEPTH: u32 = 5;

pub(super) enum Solution {
    Mate(Line),
    NoMate,
}

/// What is known about a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct SolverEntry {
    no_mate_within: u8,
    mate: Option<(u8, Move)>,
}

/// What the solver keeps between iterations. It stores full keys, because a proof must not rest on a collision.
#[derive(Default)]
pub(super) struct Solver {
    known: HashMap<(u64, u8), SolverEntry>,
    last_node: u64,
}

impl<P: Position> Worker<'_, P> {
    /// Lets the solver correct the `report` of an iteration that took `nodes`. Returns true if it has settled `go mate`.
    pub(super) fn consult_mate_solver(
        &mut self,
        solver: &mut Solver,
        report: &mut Report,
        nodes: u64,
    ) -> bool {
        let Some(time) = self.main.as_ref().map(|main| &main.time).filter(|_| !self.is_stopped) else {
            return false;
        };
        let (depth, is_last) = (report.depth, report.depth == MAX_DEPTH);
        let overdue = report
            .score()
            .and_then(|score| time.missing_mate(score))
            .filter(|&moves| is_last || depth / 2 >= moves);
        let verifies = depth == time.max_depth() && depth <= MAX_VERIFIED_DEPTH;
        let solution = match overdue {
            _ if verifies => self.solve_mate(solver, depth.div_ceil(2), u64::MAX),
            Some(moves) => self.solve_mate(solver, moves, if is_last { u64::MAX } else { nodes }),
            None => return false,
        };
        let is_settled = solution.is_some();
        let proven = match solution {
            Some(Solution::Mate(line)) => Some(line).filter(|line| Some(line.score) > report.score()),
            Some(Solution::NoMate) if verifies => self.avoid_mates(solver, report),
            _ => None,
        };
        if let Some(proven) = proven {
            report.lines.retain(|line| line.moves[0] != proven.moves[0] && line.score <= proven.score);
            report.lines.insert(0, proven);
            report.lines.truncate(self.shared.job.multi_pv);
        }
        report.nodes = self.publish_nodes();
        is_settled
    }

    /// If the best move allows a mate within the depth, searches again without the moves that do. If all of them do,
    /// returns the longest defence.
    fn avoid_mates(&mut self, solver: &mut Solver, report: &mut Report) -> Option<Line> {
        let moves = (report.depth / 2) as u8;
        self.mate_after(solver, report.best_move()?, moves)?;
        let lost: Vec<Line> =
            self.shared.job.root_moves.iter().filter_map(|&mv| self.mate_after(solver, mv, moves)).collect();
        if lost.len() == self.root.moves.len() {
            return lost.into_iter().max_by_key(|line| line.score);
        }
        self.root.moves.retain(|root_move| lost.iter().all(|line| line.moves[0] != root_move.mv));
        self.iterate(report.depth as i32);
        *report = self.report();
        report.lines.extend(lost.into_iter().take(self.shared.job.multi_pv - report.lines.len()));
        None
    }

    /// The line in which the opponent answers the root move `mv` with a mate within `moves`.
    fn mate_after(&mut self, solver: &mut Solver, mv: Move, moves: u8) -> Option<Line> {
        self.make(0, mv, 0);
        let line = self.shortest_mate(solver, 1, moves).flatten().map(|(length, reply)| {
            let mut moves = vec![mv];
            self.follow_mate(solver, &mut moves, reply, length);
            Line { score: Score::mated_in(2 * usize::from(length)), bound: Bound::Exact, moves }
        });
        self.unmake();
        line
    }
}

/// Each function returns `None` if the search was stopped, or the solver's node budget is spent.
impl<P: Position> Worker<'_, P> {
    /// Looks for the shortest mate within `moves`, with about this many `nodes`.
    pub(super) fn solve_mate(&mut self, solver: &mut Solver, moves: u32, nodes: u64) -> Option<Solution> {
        solver.last_node = self.nodes.saturating_add(nodes);
        let Some((length, first)) = self.shortest_mate(solver, 0, moves.min(MAX_MATE_MOVES) as u8)? else {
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

    fn shortest_mate(
        &mut self,
        solver: &mut Solver,
        ply: usize,
        max_moves: u8,
    ) -> Option<Option<(u8, Move)>> {
        for moves in 1..=max_moves {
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
        // The halfmove clock matters only if it can run out before the mate.
        let plies_left = self.plies_to_move_rule();
        let key =
            (self.position.key(), if plies_left < 2 * i32::from(moves) { plies_left as u8 } else { u8::MAX });
        let is_cached = moves > 1 && ply > 0;
        let mut known = if is_cached {
            solver.known.get(&key).copied().unwrap_or_default()
        } else {
            SolverEntry::default()
        };
        if let Some((_, mv)) = known.mate.filter(|&(length, _)| length <= moves) {
            return Some(Some(mv));
        }
        if known.no_mate_within >= moves {
            return Some(None);
        }
        let mut found = None;
        for mv in self.attacker_moves(ply, moves) {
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
        if is_cached {
            if solver.known.len() >= MAX_POSITIONS {
                solver.known.clear();
            }
            solver.known.insert(key, known);
        }
        Some(found)
    }

    /// The attacker's moves, those that may check first. Only they can mate at once.
    fn attacker_moves(&self, ply: usize, moves: u8) -> MoveList {
        let position = &self.position;
        let checks = Checks::of(position.board(), position.side_to_move());
        let may_check = |mv: Move| {
            let is_special = mv.is_castle() || mv.is_en_passant() || mv.promotion().is_some();
            is_special || checks.is_given_by(mv, arriving_kind(position, mv))
        };
        let mut list = position.legal_moves();
        list.retain(|mv| {
            (moves > 1 || may_check(*mv)) && (ply > 0 || self.shared.job.root_moves.contains(mv))
        });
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
        let score = self.terminal_score(0);
        (!self.is_stopped && self.nodes <= solver.last_node).then_some(score)
    }
}
