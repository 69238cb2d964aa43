//! Pruning: not searching what very probably does not matter. Each rule is a bet that wins more than it loses.

use super::depth::Candidate;
use super::node::{Node, Window};
use super::picker::{Picker, Stage};
use super::tt::Entry;
use super::worker::Worker;
use super::{Bound, exchange};
use crate::models::{Kind, Score};
use crate::rules::variants::{Position, Variant};
use std::ops::ControlFlow::{self, Break, Continue};

/// Reverse futility: the most that we expect to lose for each ply left, and how many plies we trust that.
const SWING_PER_PLY: i32 = 70;
const SWING_DEPTH: i32 = 9;

/// Razoring: so far below alpha for each ply left, only a capture can help.
const RAZOR_PER_PLY: i32 = 280;
const RAZOR_DEPTH: i32 = 4;

/// Nearer the leaves, reverse futility does the null move's work without a search.
const NULL_DEPTH: i32 = 3;
/// A pass is tried if the evaluation leads beta by this much. Each ply left makes a cutoff worth more, and so
/// lowers the bar.
const NULL_MARGIN: i32 = 120;
const NULL_MARGIN_PER_PLY: i32 = 20;
/// The null move is searched this much shallower, less a third of the depth, and less a ply for each such lead
/// over beta, up to so many.
const NULL_REDUCTION: i32 = 4;
const NULL_LEAD_PER_PLY: i32 = 200;
const MOST_NULL_LEAD_PLIES: i32 = 3;
/// From this depth a wrong cutoff is costly enough to be checked by a search without the null move.
const NULL_VERIFICATION_DEPTH: i32 = 14;

/// ProbCut: a capture that beats beta by this margin in a search so much shallower would beat it in full.
const PROBCUT_MARGIN: i32 = 200;
const PROBCUT_REDUCTION: i32 = 4;

/// Futility: the most that a quiet move is expected to gain, at once and for each ply after it.
const QUIET_GAIN: i32 = 110;
const QUIET_GAIN_PER_PLY: i32 = 90;
const FUTILITY_DEPTH: i32 = 8;

/// A quiet move with this much history against it for each ply left is not worth a look.
const BAD_HISTORY_PER_PLY: i32 = -3500;
const HISTORY_DEPTH: i32 = 4;

/// The material that a move may give away: for a capture per ply left, for a quiet move per ply squared.
const NOISY_SACRIFICE: i32 = 95;
const QUIET_SACRIFICE: i32 = 22;

/// How many moves are tried before the remaining quiet ones are given up.
#[inline(always)]
fn late_move_count(node: &Node) -> i32 {
    (3 + node.depth * node.depth) / if node.is_improving { 1 } else { 2 }
}

/// We are so far below alpha that a quiet move, searched to `depth`, will not make it up.
#[inline(always)]
fn is_futile(node: &Node, window: Window, depth: i32) -> bool {
    let falls_short = |eval: Score| eval + QUIET_GAIN + QUIET_GAIN_PER_PLY * depth <= window.alpha;
    depth <= FUTILITY_DEPTH && !window.alpha.is_win() && node.eval.is_some_and(falls_short)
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
        if node.depth > RAZOR_DEPTH || estimate + RAZOR_PER_PLY * node.depth >= node.window.alpha {
            return Continue(());
        }
        let score = self.quiesce::<false>(node.window, node.ply);
        if score <= node.window.alpha { Break(score) } else { Continue(()) }
    }

    /// If we stay above beta even after passing, a real move will surely do. That fails in zugzwang.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, eval: Score, estimate: Score) -> ControlFlow<Score> {
        let Node { window, depth, ply, .. } = *node;
        let margin = NULL_MARGIN - NULL_MARGIN_PER_PLY * depth;
        let is_promising = depth >= NULL_DEPTH && estimate >= window.beta && eval >= window.beta + margin;
        let follows_pass = self.earlier(ply, 1).mv.is_none();
        if !is_promising || follows_pass || ply < self.first_null_ply || self.fears_zugzwang() {
            return Continue(());
        }
        let for_lead = ((estimate - window.beta) / NULL_LEAD_PER_PLY).min(MOST_NULL_LEAD_PLIES);
        let depth = depth - NULL_REDUCTION - depth / 3 - for_lead;
        self.pass(ply);
        let score = -self.search::<false>(window.flipped(), depth, ply + 1, false, None);
        self.position.unmake();
        if score < window.beta {
            return Continue(());
        }
        if node.depth >= NULL_VERIFICATION_DEPTH && self.first_null_ply == 0 {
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

    /// Having to move is often a burden with only pawns left, and always on a small board.
    #[inline(always)]
    fn fears_zugzwang(&self) -> bool {
        let board = self.position.board();
        let officers = board.color(self.position.side_to_move()) & !board.kind(Kind::Pawn);
        !officers.has_several() || self.position.variant().size() < 8
    }

    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: Score) -> ControlFlow<Score> {
        let (beta, depth) = (node.window.beta + PROBCUT_MARGIN, node.depth - PROBCUT_REDUCTION);
        let is_refuted = |entry: Entry| entry.bound.is_some() && entry.depth > depth && entry.score < beta;
        if depth < 1 || node.entry.is_some_and(is_refuted) {
            return Continue(());
        }
        self.try_strong_captures(node, beta, beta - eval)
    }

    fn try_strong_captures(&mut self, node: &Node, beta: Score, needed: i32) -> ControlFlow<Score> {
        let (window, depth, ply) = (Window::above(-beta), node.depth - PROBCUT_REDUCTION, node.ply);
        let mut picker = Picker::new(node.hash_move.filter(|mv| mv.is_noisy()), None);
        while let Some((mv, _)) = picker.next_noisy(&self.position, &self.memory.history) {
            if !exchange::nets_at_least(self.position.board(), mv, needed) {
                continue;
            }
            self.make(ply, mv);
            let mut score = -self.quiesce::<false>(window, ply + 1);
            if score >= beta {
                score = -self.search::<false>(window, depth, ply + 1, !node.expects_cutoff, None);
            }
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }
            if score >= beta {
                let (eval, was_pv) = (node.raw_eval, node.was_pv);
                let entry =
                    Entry { mv: Some(mv), score, bound: Some(Bound::Lower), depth: depth + 1, eval, was_pv };
                self.table.store(self.position.key(), ply, entry);
                return Break(score);
            }
        }
        Continue(())
    }

    /// True if no quiet move can be expected to reach alpha. Where checks are counted, one always may.
    #[inline(always)]
    pub(super) fn are_quiets_futile(&self, node: &Node, window: Window) -> bool {
        self.position.variant() != Variant::ThreeCheck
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
        picker: &mut Picker,
    ) -> bool {
        let (board, mv) = (self.position.board(), candidate.mv);
        if self.handicap.overlooks(mv) {
            return true;
        }
        if candidate.is_urgent || self.is_exhaustive {
            return false;
        }
        picker.skips_quiets |= candidate.number >= late_move_count(node);
        if mv.is_noisy() {
            let is_known_good = picker.stage == Stage::GoodNoisy;
            return !is_known_good && !exchange::nets_at_least(board, mv, -NOISY_SACRIFICE * node.depth);
        }
        let depth = candidate.likely_depth(node);
        if is_futile(node, window, depth) {
            picker.skips_quiets = true;
            return true;
        }
        depth <= HISTORY_DEPTH && candidate.history < BAD_HISTORY_PER_PLY * node.depth
            || !exchange::nets_at_least(board, mv, -QUIET_SACRIFICE * depth * depth)
    }
}

/// We lead by so much that the opponent will have avoided this line.
#[inline(always)]
fn reverse_futility(node: &Node, estimate: Score) -> ControlFlow<Score> {
    let beta = node.window.beta;
    let swing = SWING_PER_PLY * (node.depth - i32::from(node.is_improving));
    if node.depth <= SWING_DEPTH && !node.was_pv && estimate - swing.max(SWING_PER_PLY / 4) >= beta {
        Break(Score((estimate.0 + beta.0) / 2))
    } else {
        Continue(())
    }
}
