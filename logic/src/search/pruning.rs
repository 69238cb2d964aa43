//! Pruning: not searching what very probably does not matter. Each rule is a bet that wins more than it loses.

use super::node::{Node, Window};
use super::params;
use super::picker::{MovePicker, Stage};
use super::reductions::Candidate;
use super::tt::Entry;
use super::worker::Worker;
use super::{Bound, see};
use crate::models::{Kind, Score};
use crate::rules::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

/// Late move pruning (LMP): how many moves are tried before the remaining quiet ones are given up.
#[inline(always)]
fn lmp_threshold(node: &Node) -> i32 {
    (3 + node.depth * node.depth) / if node.improving { 1 } else { 2 }
}

/// Futility pruning: we are so far below alpha that a quiet move, searched to `depth`, will not make it up.
#[inline(always)]
fn is_futile(node: &Node, window: Window, depth: i32) -> bool {
    let falls_short =
        |eval: Score| eval + params::futility_base() + params::futility_margin() * depth <= window.alpha;
    depth <= params::futility_depth() && !window.alpha.is_win() && node.eval.is_some_and(falls_short)
}

/// The evaluation, or a stored score where that is known to be nearer the truth.
#[inline(always)]
pub(super) fn estimate(eval: Score, entry: Option<Entry>) -> Score {
    match entry {
        Some(Entry { score, bound: Some(bound), .. }) if !score.is_proven() && bound.settles(score, eval) => {
            score
        }
        _ => eval,
    }
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> ControlFlow<Score> {
        let Some(eval) = node.eval.filter(|_| !node.window.beta.is_proven()) else { return Continue(()) };
        let estimate = estimate(eval, node.entry);
        reverse_futility(node, estimate)?;
        self.razor(node, estimate)?;
        self.null_move(node, eval, estimate)?;
        self.probcut(node, eval)
    }

    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> ControlFlow<Score> {
        if node.depth > params::razor_depth()
            || estimate + params::razor_margin() * node.depth >= node.window.alpha
        {
            return Continue(());
        }
        let score = self.quiesce::<false>(node.window, node.ply);
        if score <= node.window.alpha { Break(score) } else { Continue(()) }
    }

    /// Null move pruning (NMP): if we stay above beta even after passing, a real move will surely do. That fails in zugzwang.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, eval: Score, estimate: Score) -> ControlFlow<Score> {
        let Node { window, depth, ply, .. } = *node;
        let margin = params::nmp_margin() - params::nmp_margin_per_ply() * depth;
        let is_promising =
            depth >= params::nmp_depth() && estimate >= window.beta && eval >= window.beta + margin;
        let follows_pass = self.earlier(ply, 1).mv.is_none();
        if !is_promising || follows_pass || ply < self.first_null_ply || self.fears_zugzwang() {
            return Continue(());
        }
        let for_lead =
            ((estimate - window.beta) / params::nmp_eval_divisor()).min(params::nmp_max_eval_reduction());
        let depth = depth - params::nmp_reduction() - depth / 3 - for_lead;
        self.pass(ply);
        let score = -self.search::<false>(window.flipped(), depth, ply + 1, false, None);
        self.position.unmake();
        if score < window.beta {
            return Continue(());
        }
        if node.depth >= params::nmp_verification_depth() && self.first_null_ply == 0 {
            self.first_null_ply = ply + 1 + (3 * depth.max(0) / 4) as usize;
            let verified = self.search::<false>(window, depth, ply, false, None);
            self.first_null_ply = 0;
            if verified < window.beta {
                return Continue(());
            }
        }
        // A mate after a pass proves nothing.
        Break(if score.is_win() { window.beta } else { score })
    }

    /// Having to move is often a burden with only pawns left, and in some variants always.
    #[inline(always)]
    fn fears_zugzwang(&self) -> bool {
        let board = self.position.board();
        let non_pawns = board.color(self.position.side_to_move()) & !board.kind(Kind::Pawn);
        !non_pawns.has_several() || self.position.variant().is_zugzwang_common()
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would beat it in a full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: Score) -> ControlFlow<Score> {
        let (beta, depth) =
            (node.window.beta + params::probcut_margin(), node.depth - params::probcut_reduction());
        let is_refuted = |entry: Entry| entry.bound.is_some() && entry.depth > depth && entry.score < beta;
        if depth < 1 || node.entry.is_some_and(is_refuted) {
            return Continue(());
        }
        self.try_strong_captures(node, beta, beta - eval)
    }

    fn try_strong_captures(&mut self, node: &Node, beta: Score, needed: i32) -> ControlFlow<Score> {
        let (window, depth, ply) = (Window::above(-beta), node.depth - params::probcut_reduction(), node.ply);
        let mut picker = MovePicker::new(node.tt_move.filter(|mv| mv.is_noisy()), None);
        while let Some((mv, _)) = picker.next_noisy(&self.position, &self.memory.history) {
            if !see::see_ge(self.position.board(), mv, needed) {
                continue;
            }
            self.make(ply, mv);
            let mut score = -self.quiesce::<false>(window, ply + 1);
            if score >= beta {
                score = -self.search::<false>(window, depth, ply + 1, !node.cut_node, None);
            }
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }
            if score >= beta {
                let (eval, tt_pv) = (node.raw_eval, node.tt_pv);
                let entry =
                    Entry { mv: Some(mv), score, bound: Some(Bound::Lower), depth: depth + 1, eval, tt_pv };
                self.table.store(self.position.key(), ply, entry);
                return Break(score);
            }
        }
        Continue(())
    }

    /// True if no quiet move can be expected to reach alpha. Where checks are counted, one always may.
    #[inline(always)]
    pub(super) fn are_quiets_futile(&self, node: &Node, window: Window) -> bool {
        self.position.checks_to_win().is_none()
            && !self.is_exhaustive
            && is_futile(node, window, node.depth - 1)
    }

    /// True if a move is not worth searching. It may also tell the picker to drop all further quiet moves.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        let (board, mv) = (self.position.board(), candidate.mv);
        if self.handicap.overlooks(mv) {
            return true;
        }
        if candidate.is_urgent || self.is_exhaustive {
            return false;
        }
        picker.skips_quiets |= candidate.number >= lmp_threshold(node);
        if mv.is_noisy() {
            let is_known_good = picker.stage == Stage::GoodNoisy;
            return !is_known_good && !see::see_ge(board, mv, -params::see_noisy_margin() * node.depth);
        }
        let depth = candidate.likely_depth(node);
        if is_futile(node, window, depth) {
            picker.skips_quiets = true;
            return true;
        }
        depth <= params::history_pruning_depth()
            && candidate.history < -params::history_pruning_margin() * node.depth
            || !see::see_ge(board, mv, -params::see_quiet_margin() * depth * depth)
    }
}

/// Reverse futility pruning (RFP): we lead by so much that the opponent will have avoided this line.
#[inline(always)]
fn reverse_futility(node: &Node, estimate: Score) -> ControlFlow<Score> {
    let beta = node.window.beta;
    let swing = params::rfp_margin() * (node.depth - i32::from(node.improving));
    if node.depth <= params::rfp_depth()
        && !node.tt_pv
        && estimate - swing.max(params::rfp_margin() / 4) >= beta
    {
        Break(Score((estimate.0 + beta.0) / 2))
    } else {
        Continue(())
    }
}
