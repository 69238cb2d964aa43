//! Pruning in the move loop. Checks are exempt from most of it: a search that drops them is blind to tactics.

use super::node::{Best, Node};
use super::params::{self, margin};
use super::picker::{MovePicker, OrderingInfo, Stage};
use super::reductions::Candidate;
use super::see;
use super::worker::Worker;
use crate::models::Score;
use crate::variants::Position;

impl<P: Position> Worker<'_, P> {
    /// Until some move escapes mate, none may be skipped, or we would see mates that are not there.
    #[inline(always)]
    fn may_prune(node: &Node, best: &Best) -> bool {
        node.ply > 0 && !best.score.is_loss()
    }

    /// Futility pruning: true if a quiet move, searched to `depth`, cannot be expected to reach alpha.
    #[inline(always)]
    fn is_futile(node: &Node, best: &mut Best, depth: i32) -> bool {
        let Some(eval) = node.eval.filter(|_| depth <= params::futility_depth()) else { return false };
        let complexity = params::futility_complexity() * node.complexity / 128;
        let futility =
            eval + margin::<P>(params::futility_base() + params::futility_margin() * depth + complexity);
        let is_futile = futility <= best.window.alpha && !best.window.alpha.is_win();
        if is_futile {
            // The node's upper bound must allow for the moves that it never tried.
            best.score = best.score.max(futility);
        }
        is_futile
    }

    /// Late move pruning (LMP): true once enough moves have been tried to skip the quiet ones.
    #[inline(always)]
    fn is_late(node: &Node, best: &Best) -> bool {
        let improving = node.improving || node.eval >= Some(node.window.beta);
        let (base, growth) = if improving {
            (params::lmp_improving_base(), params::lmp_improving_growth())
        } else {
            (params::lmp_plain_base(), params::lmp_plain_growth())
        };
        let hundredths = base + growth * node.depth * node.depth;
        best.count >= params::scale_for_drops::<P>(hundredths, params::drop_lmp_percent()) / 100
    }

    /// Skips the remaining quiet moves as soon as they are hopeless, which spares generating and scoring them.
    #[inline(always)]
    pub(super) fn prune_quiets(&self, node: &Node, best: &mut Best, picker: &mut MovePicker) {
        if Self::may_prune(node, best)
            && (Self::is_late(node, best) || Self::is_futile(node, best, node.depth - 1))
        {
            picker.keep_only_checks();
        }
    }

    /// True if a move is not worth searching. It may also tell the picker to drop further quiet moves.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        best: &mut Best,
        ordering: &OrderingInfo,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        if !Self::may_prune(node, best) {
            return false;
        }
        if candidate.is_forcing {
            return false;
        }
        let is_late = Self::is_late(node, best);
        if is_late {
            picker.keep_only_checks();
        }
        let loses = |material: i32| !ordering.see_ge(&self.position, candidate.mv, -margin::<P>(material));
        let depth = candidate.lmr_depth(node);
        if candidate.mv.is_noisy() {
            let per_ply =
                if candidate.is_check { params::see_check_margin() } else { params::see_noisy_margin() };
            return !candidate.is_check && self.is_futile_capture(node, best.window.alpha, candidate, depth)
                || picker.stage != Stage::GoodNoisy
                    && loses(per_ply * node.depth + candidate.history / params::see_history_divisor());
        }
        let sacrifice = params::see_quiet_margin() * depth * depth;
        if candidate.is_check {
            return loses(sacrifice.max(params::see_check_margin() * node.depth));
        }
        // Quiet moves come roughly in the order of their history, so the rest are no better.
        let has_low_history = candidate.history < -params::lmp_history_margin() * node.depth;
        if has_low_history && node.depth <= params::lmp_history_depth() && best.count > 2 {
            picker.keep_only_checks();
        }
        if Self::is_futile(node, best, depth) {
            picker.keep_only_checks();
            return true;
        }
        let has_bad_history = depth <= params::history_pruning_depth()
            && candidate.history < -params::history_pruning_margin() * node.depth;
        has_bad_history || loses(sacrifice)
    }

    /// Capture futility pruning: true if eval + the victim's value + a margin does not beat alpha.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, alpha: Score, candidate: &Candidate, depth: i32) -> bool {
        let futility = see::gain(&self.position, candidate.mv)
            + margin::<P>(params::capture_futility_base() + params::futility_margin() * depth)
            + candidate.history / params::see_history_divisor();
        depth <= params::futility_depth()
            && !alpha.is_win()
            && node.eval.is_some_and(|eval| eval + futility <= alpha)
    }
}
