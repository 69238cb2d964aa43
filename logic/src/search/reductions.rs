//! Late move reductions (LMR): a move that comes late in the order is first searched less deep.

use super::MAX_PLY;
use super::node::{Best, Node};
use super::params::{self, margin};
use super::picker::{OrderingInfo, Stage};
use super::see::arriving_kind;
use super::tt::TtEntry;
use super::window::Window;
use super::worker::Worker;
use crate::models::{Kind, Move, Score};
use crate::variants::Position;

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

/// A move about to be searched, with what pruning and LMR need to know of it.
pub(super) struct Candidate {
    pub mv: Move,
    /// The move count, from 1.
    pub number: i32,
    pub history: i32,
    pub is_check: bool,
    /// It is never pruned: a discovered check, or any check where checks are counted.
    pub is_forcing: bool,
    is_good_noisy: bool,
    is_advanced_pawn: bool,
    /// The base reduction, from the depth and the move count, in 1/1024 of a ply.
    reduction: i32,
}

impl Candidate {
    /// The depth that LMR would roughly leave the move.
    #[inline(always)]
    pub fn lmr_depth(&self, node: &Node) -> i32 {
        let reduction = self.reduction - self.history * params::pruning_history() / PLY;
        (node.depth - reduction / PLY).clamp(0, node.depth)
    }
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn adjust_depth(&self, node: &mut Node) {
        // Hindsight: now that the evaluation after a reduced move is known, the reduction can be corrected.
        let parent = self.earlier(node.ply, 1);
        if let (Some(ours), Some(theirs), None) = (node.eval, parent.eval, node.excluded) {
            let their_loss = ours - -theirs;
            if parent.reduction >= params::hindsight_reduction() && their_loss < 0 {
                node.depth += 1;
            } else if parent.reduction > 0 && node.depth > 1 && !node.tt_pv {
                node.depth -= i32::from(their_loss > margin::<P>(params::hindsight_margin()));
            }
        }
        // Internal iterative reduction (IIR): without a TT move, the node was never important and is badly ordered.
        if node.tt_move.is_none() && node.depth >= params::iir_depth() && (node.is_pv || node.cut_node) {
            node.depth -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn candidate(
        &self,
        node: &Node,
        ordering: &OrderingInfo,
        mv: Move,
        number: i32,
        stage: Stage,
    ) -> Candidate {
        let (position, tables) = (&self.position, &*self.history);
        let (history, start, growth) = if mv.is_noisy() {
            (tables.noisy(position, mv), params::lmr_noisy_base(), params::lmr_noisy_growth())
        } else {
            let is_drop = P::HAS_DROPS && mv.is_drop();
            let history =
                tables.quiets(&ordering.context, position.moving_piece(mv), mv.from(), is_drop).to(mv.to());
            (history, params::lmr_quiet_base(), params::lmr_quiet_growth())
        };
        let growth = params::scale_for_drops::<P>(growth, params::drop_lmr_percent());
        let logarithm = |n: i32| LOGARITHMS[(n as usize).min(63)];
        let reduction = start + logarithm(node.depth) * logarithm(number) * growth / 100;
        let (kind, rank) = (arriving_kind(position, mv), mv.to().relative_to(position.side_to_move()).rank());
        let is_check = ordering.checks.is_given_by(mv, kind);
        let is_forcing =
            is_check && (position.checks_to_win().is_some() || ordering.checks.is_discovered_by(mv));
        let (is_good_noisy, is_advanced_pawn) =
            (stage == Stage::GoodNoisy, !mv.is_noisy() && kind == Kind::Pawn && rank >= 5);
        Candidate { mv, number, history, is_check, is_forcing, is_good_noisy, is_advanced_pawn, reduction }
    }

    /// The plies taken off a late move, which has just been made.
    #[inline(always)]
    fn reduction(&mut self, node: &Node, best: &Best, candidate: &Candidate) -> i32 {
        let tt_is_noisy = node.tt_move.is_some_and(Move::is_noisy) && !candidate.mv.is_noisy();
        let failed_low = |entry: TtEntry| entry.bound.is_some() && entry.score <= best.window.alpha;
        let was_deep = |entry: TtEntry| entry.depth >= node.depth;
        let by_parent = self.earlier(node.ply, 1).reduction * PLY;
        let follows_reduction = by_parent > candidate.reduction + params::lmr_reduced_parent_margin();
        let faces_draw = node.window.alpha.0.abs() <= 1 && self.position.halfmove_clock() > 3;
        let is_decided = params::is_decided::<P>(node.window.beta);
        let terms = [
            (node.cut_node, params::lmr_cut_node()),
            (node.cut_node && node.tt_move.is_none(), params::lmr_no_tt_move()),
            (!node.cut_node && !node.is_pv, params::lmr_all_node()),
            (follows_reduction && !node.is_pv, params::lmr_reduced_parent()),
            (!node.improving, params::lmr_not_improving()),
            (node.entry.is_some_and(failed_low), params::lmr_failed_low()),
            (tt_is_noisy, params::lmr_noisy_tt_move()),
            (self.frame(node.ply + 1).cutoffs > params::lmr_cutoff_count(), params::lmr_many_cutoffs()),
            (node.tt_pv, -params::lmr_tt_pv()),
            (node.tt_pv && node.entry.is_some_and(was_deep), -params::lmr_tt_pv_deep()),
            (node.is_pv, -params::lmr_pv()),
            (node.ply == 0, -params::lmr_root()),
            (3 * node.ply < self.root_depth as usize, -params::lmr_near_root()),
            (self.position.in_check(), -params::lmr_check()),
            (self.position.in_check() && is_decided, -params::lmr_decided_check()),
            (faces_draw, -params::lmr_draw()),
            (candidate.is_forcing, -params::lmr_forcing()),
            (candidate.is_good_noisy, -params::lmr_good_noisy()),
            (candidate.is_advanced_pawn, -params::lmr_advanced_pawn()),
            (node.eval.is_none(), -params::lmr_evasion()),
        ];
        let by_terms: i32 = terms.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum();
        let by_complexity = (node.complexity * params::lmr_complexity()).min(params::lmr_complexity_max());
        let by_history = if candidate.mv.is_noisy() {
            -candidate.history * params::lmr_noisy_history() / PLY
        } else {
            let gap = node.eval.filter(|_| !is_decided).map_or(0, |eval| {
                (node.window.alpha - eval).clamp(-params::lmr_eval_gap_below(), params::lmr_eval_gap_above())
            });
            gap * params::lmr_eval_gap() / 8 - candidate.history * params::lmr_quiet_history() / PLY
        };
        let by_alpha_raises = best.alpha_raises * params::lmr_alpha_raise();
        (candidate.reduction + by_terms + by_history + by_alpha_raises - by_complexity) / PLY
    }

    /// PVS with LMR for the move just made: a reduced null-window search, then re-searches while it beats alpha.
    #[inline(always)]
    pub(super) fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        best: &Best,
        candidate: &Candidate,
        extension: i32,
    ) -> Score {
        let (mut depth, ply) = ((node.depth - 1 + extension).min(MAX_PLY as i32), node.ply + 1);
        let (window, best_score) = (best.window, best.score);
        let null_window = Window::above(window.alpha).flipped();
        let mut score = Score::INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.ply == 0) {
            let reduced = (depth - self.reduction(node, best, candidate)).clamp(1, depth + 1);
            self.frame(node.ply).reduction = depth - reduced;
            score = -self.search::<false>(null_window, reduced, ply, true, None);
            self.frame(node.ply).reduction = 0;
            if score > window.alpha && reduced < depth {
                depth += i32::from(score > best_score + margin::<P>(params::lmr_deeper_margin() + 2 * depth))
                    - i32::from(score < best_score + margin::<P>(params::lmr_shallower_margin()));
                if reduced < depth {
                    score = -self.search::<false>(null_window, depth, ply, !node.cut_node, None);
                    self.update_after_research(node, score > window.alpha);
                }
            }
        } else if !(PV && candidate.number == 1) {
            // At a cut node without a TT move, even the first quiet move is reduced.
            let is_reduced = node.cut_node && node.tt_move.is_none() && !candidate.mv.is_noisy();
            let depth = depth - i32::from(is_reduced && depth > 2);
            score = -self.search::<false>(null_window, depth, ply, !node.cut_node, None);
        }
        if PV && score > window.alpha {
            // At a PV node, a TT move that was searched deeper before does not drop into quiescence.
            let is_known = |entry: TtEntry| entry.mv == Some(candidate.mv) && entry.depth > 1;
            if node.entry.is_some_and(is_known) && ply < 2 * self.root_depth as usize && self.root_depth > 8 {
                depth = depth.max(1);
            }
            score = -self.search::<true>(window.flipped(), depth, ply, false, None);
        }
        score
    }
}
