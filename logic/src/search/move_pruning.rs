//! Pruning single moves. Checks outlive most of these rules: a search that drops them is blind to tactics.

use super::node::{Node, Tally};
use super::params::{self, margin};
use super::picker::{MovePicker, Scene, Stage};
use super::reductions::Candidate;
use super::see;
use super::worker::Worker;
use crate::models::Score;
use crate::variants::Position;

impl<P: Position> Worker<'_, P> {
    /// Until some move escapes mate, none may be skipped, or we would see mates that are not there.
    #[inline(always)]
    fn may_prune(node: &Node, tally: &Tally) -> bool {
        node.ply > 0 && !tally.best_score.is_loss()
    }

    /// Futility pruning: true if a quiet move, searched to `depth`, cannot be expected to reach alpha.
    #[inline(always)]
    fn is_futile(node: &Node, tally: &mut Tally, depth: i32) -> bool {
        let Some(eval) = node.eval.filter(|_| depth <= params::futility_depth()) else { return false };
        let doubt = params::futility_uncertainty() * node.uncertainty / 128;
        let hope = eval + margin::<P>(params::futility_base() + params::futility_margin() * depth + doubt);
        let is_futile = hope <= tally.window.alpha && !tally.window.alpha.is_win();
        if is_futile {
            // The node's upper bound must allow for the moves that it never tried.
            tally.best_score = tally.best_score.max(hope);
        }
        is_futile
    }

    /// Late move pruning (LMP): true once enough moves have been tried to give up the quiet ones.
    #[inline(always)]
    fn is_late(node: &Node, tally: &Tally) -> bool {
        let is_hopeful = node.improving || node.eval >= Some(node.window.beta);
        let (base, share) = if is_hopeful {
            (params::lmp_improving_base(), params::lmp_improving_share())
        } else {
            (params::lmp_plain_base(), params::lmp_share())
        };
        let hundredths = base + share * node.depth * node.depth;
        tally.count
            >= if P::HAS_DROPS { hundredths * params::drop_lmp_percent() / 100 } else { hundredths } / 100
    }

    /// Gives up the remaining quiet moves as soon as they are hopeless, which spares generating and ranking them.
    #[inline(always)]
    pub(super) fn prune_quiets(&self, node: &Node, tally: &mut Tally, picker: &mut MovePicker) {
        if Self::may_prune(node, tally)
            && !self.is_exhaustive
            && (Self::is_late(node, tally) || Self::is_futile(node, tally, node.depth - 1))
        {
            picker.keep_only_checks();
        }
    }

    /// True if a move is not worth searching. It may also tell the picker to drop further quiet moves.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        tally: &mut Tally,
        scene: &Scene,
        candidate: &Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        if !Self::may_prune(node, tally) {
            return false;
        }
        if self.handicap.overlooks(candidate.mv) {
            return true;
        }
        if candidate.is_urgent || self.is_exhaustive {
            return false;
        }
        let is_late = Self::is_late(node, tally);
        if is_late {
            picker.keep_only_checks();
        }
        let loses = |material: i32| !scene.see_ge(&self.position, candidate.mv, -margin::<P>(material));
        let depth = candidate.likely_depth(node);
        if candidate.mv.is_noisy() {
            let per_ply =
                if candidate.is_check { params::see_check_margin() } else { params::see_noisy_margin() };
            return !candidate.is_check && self.is_futile_capture(node, tally.window.alpha, candidate, depth)
                || picker.stage != Stage::GoodNoisy
                    && loses(per_ply * node.depth + candidate.history / params::see_history_divisor());
        }
        let sacrifice = params::see_quiet_margin() * depth * depth;
        if candidate.is_check {
            return loses(sacrifice.max(params::see_check_margin() * node.depth));
        }
        // Quiet moves come roughly in the order of their history, so the rest are no better.
        let is_disliked = candidate.history < -params::lmp_history_margin() * node.depth;
        if is_disliked && node.depth <= params::lmp_history_depth() && tally.count > 2 {
            picker.keep_only_checks();
        }
        if Self::is_futile(node, tally, depth) {
            picker.keep_only_checks();
            return true;
        }
        let has_bad_history = depth <= params::history_pruning_depth()
            && candidate.history < -params::history_pruning_margin() * node.depth;
        has_bad_history || loses(sacrifice)
    }

    /// True if even keeping what the move takes would leave us short of alpha.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, alpha: Score, candidate: &Candidate, depth: i32) -> bool {
        let hope = see::gain(&self.position, candidate.mv)
            + margin::<P>(params::capture_futility_base() + params::futility_margin() * depth)
            + candidate.history / params::see_history_divisor();
        depth <= params::futility_depth()
            && !alpha.is_win()
            && node.eval.is_some_and(|eval| eval + hope <= alpha)
    }
}
