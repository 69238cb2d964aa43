//! Pruning before the move loop: RFP, razoring, null move pruning and ProbCut.

use super::node::Node;
use super::params::{self, is_decided, margin};
use super::picker::MovePicker;
use super::see;
use super::static_eval::estimate;
use super::threats::Threats;
use super::tt::TtEntry;
use super::window::Window;
use super::worker::Worker;
use crate::models::{Bound, Kind, Move, Score};
use crate::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

/// Fail-firm: blends a fail-high score towards beta, the more so the shallower the search.
#[inline(always)]
pub(super) fn blend_fail_high(score: Score, beta: Score, depth: i32) -> Score {
    if score > beta && !score.is_decisive() && !beta.is_decisive() {
        score - (score - beta) / (depth + 1)
    } else {
        score
    }
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> ControlFlow<Score> {
        if node.window.beta.is_decisive() {
            return Continue(());
        }
        if let Some(eval) = node.eval {
            let estimate = estimate(eval, node.entry);
            if !is_decided::<P>(node.window.beta) {
                self.reverse_futility(node, estimate)?;
                self.razor(node, estimate)?;
            }
            self.null_move(node, eval, estimate)?;
            self.probcut(node, eval)?;
        }
        Self::tt_probcut(node)
    }

    /// Reverse futility pruning (RFP): we lead by so much that the opponent will have avoided this line.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, estimate: Score) -> ControlFlow<Score> {
        let (beta, depth, parent) = (node.window.beta, node.depth, self.earlier(node.ply, 1));
        let rfp_margin = params::rfp_margin() * depth + params::rfp_square_margin() * depth * depth
            - params::rfp_improving() * i32::from(node.improving)
            + params::rfp_complexity() * node.complexity / 128
            + parent.quiet_move().map_or(0, |_| params::rfp_history() * parent.history / 8192);
        let applies = !node.tt_pv && node.ply as i32 >= params::rfp_first_ply();
        let beats_beta =
            |rfp_margin: i32| estimate - margin::<P>(rfp_margin.max(params::rfp_min_margin())) >= beta;
        let (board, us) = (self.position.board(), self.position.side_to_move());
        let is_unthreatened = || !Threats::against(board, us).threatens_piece(board, us);
        if applies
            && beats_beta(rfp_margin)
            && (beats_beta(rfp_margin + params::rfp_threatened()) || is_unthreatened())
        {
            Break(blend_fail_high(estimate, beta, 2))
        } else {
            Continue(())
        }
    }

    /// Razoring: we trail by so much that only a capture or a check can help.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> ControlFlow<Score> {
        let razor_margin = params::razor_base() + params::razor_square_margin() * node.depth * node.depth;
        if estimate + margin::<P>(razor_margin) >= node.window.alpha {
            return Continue(());
        }
        let score = self.qsearch::<false>(node.window, node.ply, true);
        if score <= node.window.alpha { Break(score) } else { Continue(()) }
    }

    /// Null move pruning (NMP): if we stay above beta even after passing, a real move will surely do.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, eval: Score, estimate: Score) -> ControlFlow<Score> {
        let Node { window, depth, ply, .. } = *node;
        let nmp_margin = params::nmp_margin() - params::nmp_margin_per_ply() * depth;
        let nmp_margin = if node.cut_node { nmp_margin } else { nmp_margin.max(0) + params::nmp_all_node() };
        let is_promising = depth >= params::nmp_depth()
            && estimate >= window.beta
            && eval >= window.beta + margin::<P>(nmp_margin);
        let follows_null_move = self.earlier(ply, 1).mv.is_none();
        let is_disabled = follows_null_move || ply < self.nmp_min_ply;
        if !is_promising || is_disabled || self.risks_zugzwang() || self.tt_captures_piece(node) {
            return Continue(());
        }
        let by_eval = (256 * (estimate - window.beta) / margin::<P>(params::nmp_eval_divisor()))
            .min(256 * params::nmp_max_eval_reduction());
        let by_improving = params::nmp_improving() * i32::from(node.improving);
        let depth =
            depth - (params::nmp_base() + params::nmp_per_ply() * depth + by_eval + by_improving) / 256;
        self.make_null(ply);
        let score = -self.search::<false>(window.flipped(), depth, ply + 1, false, None);
        self.position.unmake();
        if score < window.beta {
            return Continue(());
        }
        if node.depth >= params::nmp_verification_depth() && self.nmp_min_ply == 0 {
            self.nmp_min_ply = ply + 1 + (3 * depth.max(0) / 4) as usize;
            let verified = self.search::<false>(window, depth, ply, false, None);
            self.nmp_min_ply = 0;
            if verified < window.beta {
                return Continue(());
            }
        }
        // Do not return an unproven mate score.
        Break(if score.is_win() { window.beta } else { score })
    }

    /// The TT move captures a piece and failed high. A null move would let that piece escape, so it is not tried.
    #[inline(always)]
    fn tt_captures_piece(&self, node: &Node) -> bool {
        let Some(TtEntry { mv: Some(mv), bound: Some(Bound::Lower), .. }) = node.entry else { return false };
        see::victim(self.position.board(), mv).is_some_and(|kind| kind != Kind::Pawn)
    }

    /// Zugzwang is common with only pawns left, when mating a bare king, and in some variants always.
    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        let board = self.position.board();
        let non_pawns = board.color(self.position.side_to_move()) & !board.kind(Kind::Pawn);
        !non_pawns.has_several()
            || !board.color(!self.position.side_to_move()).has_several()
            || self.position.variant().is_zugzwang_common()
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would beat it in a full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: Score) -> ControlFlow<Score> {
        let probcut_margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        let beta = (node.window.beta + margin::<P>(probcut_margin)).clamp_to_eval();
        let is_refuted = |entry: TtEntry| entry.bound.is_some() && entry.score < beta;
        let expects_capture = node.cut_node && node.tt_move.is_none_or(Move::is_noisy);
        if node.depth < params::probcut_depth() || !expects_capture || node.entry.is_some_and(is_refuted) {
            return Continue(());
        }
        self.probcut_moves(node, beta, beta - eval)
    }

    fn probcut_moves(&mut self, node: &Node, beta: Score, needed: i32) -> ControlFlow<Score> {
        let (window, ply) = (Window::above(-beta), node.ply);
        let depth = (node.depth - params::probcut_reduction()).max(0);
        let mut picker = MovePicker::new(node.tt_move.filter(|mv| mv.is_noisy()), None);
        while let Some((mv, _)) = picker.next_noisy(&self.position, self.history) {
            if !see::see_ge(&self.position, mv, needed) {
                continue;
            }
            self.make(ply, mv, 0);
            let mut score = -self.qsearch::<false>(window, ply + 1, true);
            if score >= beta && depth > 0 {
                score = -self.search::<false>(window, depth, ply + 1, !node.cut_node, None);
            }
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }
            if score >= beta {
                let (eval, tt_pv, bound) = (node.raw_eval, node.tt_pv, Some(Bound::Lower));
                self.store(ply, TtEntry { mv: Some(mv), score, bound, depth: depth + 1, eval, tt_pv });
                return Break(if score.is_decisive() { score } else { score - (beta - node.window.beta) });
            }
        }
        Continue(())
    }

    /// ProbCut from a TT entry that is a little too shallow for a cutoff.
    #[inline(always)]
    fn tt_probcut(node: &Node) -> ControlFlow<Score> {
        let probcut_beta = (node.window.beta + margin::<P>(params::tt_probcut_margin())).clamp_to_eval();
        match node.entry {
            Some(TtEntry { score, bound: Some(Bound::Lower | Bound::Exact), depth, .. })
                if score >= probcut_beta
                    && !score.is_decisive()
                    && depth >= node.depth - params::tt_probcut_slack() =>
            {
                Break(probcut_beta)
            }
            _ => Continue(()),
        }
    }
}
