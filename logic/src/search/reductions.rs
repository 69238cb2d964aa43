//! Late move reductions (LMR): a move that comes late in the order is first searched less deep.

use super::MAX_PLY;
use super::history::{Context, PieceTo};
use super::node::{Node, Window};
use super::params;
use super::worker::Worker;
use crate::generators::attacks;
use crate::models::{Move, Score};
use crate::rules::variants::Position;

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
/// 32 × ln(n) for small n, in integers so that every machine searches the same tree.
const LOGARITHMS: [i32; 64] = logarithms();

const fn logarithms() -> [i32; 64] {
    let (mut table, mut logarithm, mut n) = ([0; 64], 0.0, 2);
    while n < 64 {
        // ln(n) - ln(n - 1) is very nearly 1 / (n - ½).
        logarithm += 1.0 / (n as f64 - 0.5);
        table[n] = (32.0 * logarithm + 1.0) as i32;
        n += 1;
    }
    table
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    /// It is never pruned: a check, where checks are counted.
    pub is_urgent: bool,
    /// From the depth, its number and its history, in fractions of a ply.
    reduction: i32,
}

impl Candidate {
    /// About how deep the move would be searched.
    #[inline(always)]
    pub fn likely_depth(&self, node: &Node) -> i32 {
        (node.depth - self.reduction / PLY).clamp(0, node.depth)
    }
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn adjust_depth(&self, node: &mut Node) {
        if self.is_exhaustive {
            return;
        }
        let parent = self.earlier(node.ply, 1);
        if let (Some(ours), Some(theirs), None) = (node.eval, parent.eval, node.excluded) {
            node.depth += i32::from(parent.reduction >= params::hindsight_reduction() && ours < -theirs);
        }
        // Internal iterative reduction (IIR): without a TT move, the node was never important and is badly ordered.
        if node.tt_move.is_none() && node.depth >= params::iir_depth() && (node.is_pv || node.cut_node) {
            node.depth -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, context: &Context, mv: Move, number: i32) -> Candidate {
        let (board, tables) = (self.position.board(), &self.memory.history);
        let (history, (start, growth)) = if mv.is_noisy() {
            (tables.noisy(board, mv), (params::lmr_noisy_base(), params::lmr_noisy_growth()))
        } else {
            (
                tables.quiet(context, mv, PieceTo::of(board, mv)),
                (params::lmr_quiet_base(), params::lmr_quiet_growth()),
            )
        };
        let logarithm = |n: i32| LOGARITHMS[(n as usize).min(63)];
        let reduction = start + logarithm(node.depth) * logarithm(number) * growth / 100
            - history * PLY / params::lmr_history_divisor();
        Candidate { mv, number, history, is_urgent: self.is_counted_check(mv), reduction }
    }

    /// True for a direct check, where checks are counted.
    #[inline(always)]
    pub(super) fn is_counted_check(&self, mv: Move) -> bool {
        let board = self.position.board();
        self.position.checks_to_win().is_some()
            && board.piece_on(mv.from()).is_some_and(|piece| {
                attacks::of(piece, mv.to(), board.occupied()).contains(board.king(!piece.color()))
            })
    }

    /// The plies taken off a late move, which has just been made.
    #[inline(always)]
    fn reduction(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let best_is_noisy = node.tt_move.is_some_and(Move::is_noisy) && !candidate.mv.is_noisy();
        let hints = [
            (node.cut_node, params::lmr_cut_node()),
            (!node.improving, params::lmr_not_improving()),
            (best_is_noisy, params::lmr_noisy_tt_move()),
            (self.frame(node.ply + 1).cutoffs > params::lmr_cutoff_count(), params::lmr_many_cutoffs()),
            (node.tt_pv, -params::lmr_tt_pv()),
            (node.is_pv, -params::lmr_pv()),
            (self.position.in_check(), -params::lmr_check()),
            (candidate.is_urgent, -params::lmr_check()),
        ];
        (candidate.reduction
            + hints.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum::<i32>())
            / PLY
    }

    /// Searches the move that has just been made: cheaply at first, and in full only if it looks good.
    #[inline(always)]
    pub(super) fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        extension: i32,
        best: Score,
    ) -> Score {
        let (mut depth, ply) = ((node.depth - 1 + extension).min(MAX_PLY as i32), node.ply + 1);
        let test = Window::above(window.alpha).flipped();
        let is_first = candidate.number == 1;
        let mut score = Score::INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.ply == 0) && !self.is_exhaustive {
            let reduced = (depth - self.reduction(node, candidate)).clamp(1, depth + 1);
            self.frame(node.ply).reduction = depth - reduced;
            score = -self.search::<false>(test, reduced, ply, true, None);
            self.frame(node.ply).reduction = 0;
            if score > window.alpha && reduced < depth {
                depth += i32::from(score > best + params::lmr_deeper_margin() + 2 * depth)
                    - i32::from(score < best + params::lmr_shallower_margin());
                if reduced < depth {
                    score = -self.search::<false>(test, depth, ply, !node.cut_node, None);
                }
            }
        } else if !(PV && is_first) {
            score = -self.search::<false>(test, depth, ply, !node.cut_node, None);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(window.flipped(), depth, ply, false, None);
        }
        score
    }
}
