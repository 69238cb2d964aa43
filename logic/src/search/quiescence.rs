//! Quiescence search: at the horizon, play out the captures, because an evaluation in the middle of an
//! exchange means nothing. The side to move may also "stand pat" and keep the evaluation, unless in check.

use super::node::Window;
use super::params;
use super::picker::MovePicker;
use super::tt::Entry;
use super::worker::Worker;
use super::{pruning, see};
use crate::models::{Move, Score};
use crate::rules::variants::Position;

impl<P: Position> Worker<'_, P> {
    pub(super) fn quiesce<const PV: bool>(&mut self, window: Window, ply: usize) -> Score {
        if PV {
            self.pv[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(score) = self.final_score(ply) {
            return score;
        }
        // This gives the TT entry a little longer to arrive.
        let correction = self.correction(ply);
        let entry = self.table.probe(self.position.key(), ply);
        if !PV
            && let Some(Entry { score, bound: Some(bound), .. }) = entry
            && bound.settles(score, window.beta)
        {
            return score;
        }
        let tt_pv = PV || entry.is_some_and(|entry| entry.tt_pv);
        let (raw_eval, eval) = self.static_eval(entry, ply, tt_pv, correction);
        let standing = eval.map_or(Score::mated_in(ply), |eval| pruning::estimate(eval, entry));
        if standing >= window.beta {
            return standing;
        }
        let tt_move = entry.and_then(|entry| entry.mv).filter(|mv| mv.is_noisy() || eval.is_none());
        let (score, mv) = self.search_captures::<PV>(window, ply, eval, standing, tt_move);
        if !self.is_stopped {
            // Not all moves were tried, so the score is never exact.
            let bound = Some(Window::above(window.beta - 1).bound(score));
            self.table.store(
                self.position.key(),
                ply,
                Entry { mv, score, bound, depth: 0, eval: raw_eval, tt_pv },
            );
        }
        score
    }

    /// The best score, and the move if one beat alpha. In check, which has no `eval`, it tries evasions.
    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        mut window: Window,
        ply: usize,
        eval: Option<Score>,
        standing: Score,
        tt_move: Option<Move>,
    ) -> (Score, Option<Move>) {
        let (mut best, mut best_move, mut searched) = (standing, None, 0);
        let mut picker = MovePicker::new(tt_move, None);
        window.alpha = window.alpha.max(standing);
        while let Some(mv) = self.next_to_quiesce(&mut picker, ply, eval.is_none(), best) {
            self.prefetch(Some(mv));
            if !best.is_loss()
                && self.is_idle_capture(mv, ply, searched, eval.map(|eval| window.alpha - eval))
            {
                continue;
            }
            searched += 1;
            self.make(ply, mv);
            let score = -self.quiesce::<PV>(window.flipped(), ply + 1);
            self.unmake();
            best = best.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(mv), score);
                if PV {
                    self.update_pv(ply, mv);
                }
            }
            if score >= window.beta || self.is_stopped {
                break;
            }
        }
        (best, best_move)
    }

    #[inline(always)]
    fn next_to_quiesce(
        &self,
        picker: &mut MovePicker,
        ply: usize,
        in_check: bool,
        best: Score,
    ) -> Option<Move> {
        if in_check {
            picker.skips_quiets = !best.is_loss();
            picker.next(&self.position, &self.memory.history, &self.context(ply, 0))
        } else {
            picker.next_noisy(&self.position, &self.memory.history).map(|(mv, _)| mv)
        }
    }

    /// True if `mv` comes late, cannot make up the `deficit` to alpha, or loses material.
    #[inline(always)]
    fn is_idle_capture(&self, mv: Move, ply: usize, searched: i32, deficit: Option<i32>) -> bool {
        if self.handicap.overlooks(mv) {
            return true;
        }
        if self.is_counted_check(mv) {
            return false;
        }
        let takes_back = self.earlier(ply, 1).mv.is_some_and(|last| last.to() == mv.to());
        let is_routine = !takes_back && mv.promotion().is_none();
        let is_futile = is_routine && deficit.is_some_and(|deficit| deficit >= params::qs_futility_margin());
        let needed = if is_futile { 1 } else { -params::qs_see_margin() };
        is_routine && searched >= params::qs_max_captures() || !see::see_ge(self.position.board(), mv, needed)
    }
}
