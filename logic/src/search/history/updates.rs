//! History updates, and the TT store that ends a node.

use super::PieceTo;
use crate::models::{Move, Score};
use crate::search::node::{Best, Node};
use crate::search::params::{self, margin};
use crate::search::see::see_ge;
use crate::search::tt::TtEntry;
use crate::search::worker::Worker;
use crate::variants::Position;

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::history_bonus() * depth - params::history_bonus_offset()).min(params::history_max_bonus())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    -(params::history_malus() * depth - params::history_malus_offset()).min(params::history_max_malus())
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(in crate::search) fn finish_node(&mut self, node: &Node, best: &Best) {
        let (score, bound) = (best.score, node.window.bound(best.score));
        match best.mv {
            Some(best_move) => self.update_histories(node, best_move, best),
            None => self.update_after_fail_low(node, score),
        }
        // In a singular search or a later MultiPV line, the score is not the position's.
        if node.excluded.is_some() || node.ply == 0 && self.root.pv_index > 0 {
            return;
        }
        let Node { depth, raw_eval: eval, tt_pv, .. } = *node;
        self.store(node.ply, TtEntry { mv: best.mv, score, bound: Some(bound), depth, eval, tt_pv });

        // Correction history, unless the best move wins material, which no static evaluation can see.
        if let Some(eval) = node.eval
            && bound.settles(score, eval)
            && !best.mv.is_some_and(|mv| mv.is_noisy() && see_ge(&self.position, mv, 1))
        {
            let keys = self.correction_keys(node.ply);
            self.corrections.update(keys, score - eval, depth);
        }
    }

    /// A bonus for the best move, and a malus for the others that were searched.
    fn update_histories(&mut self, node: &Node, best_move: Move, best: &Best) {
        let frame = self.frame(node.ply);
        if best.score >= node.window.beta {
            frame.cutoffs += 1;
            if !best_move.is_noisy() {
                frame.killer = Some(best_move);
            }
        }
        let context = frame.context;
        let was_unexpected = node.eval.is_some_and(|eval| eval <= node.window.alpha);
        let depth = node.depth + i32::from(was_unexpected);
        if best.searched.is_empty() && depth <= params::easy_cutoff_depth() {
            return;
        }
        let (position, history) = (&self.position, &mut *self.history);
        let maluses = (0..).map(|index| malus(depth) * 64 / (64 + index * params::malus_decay()));
        let reward = bonus(depth) + params::history_bonus_per_failure() * best.searched.len() as i32;
        for (mv, amount) in best.searched.iter().copied().zip(maluses).chain([(best_move, reward)]) {
            if mv.is_noisy() {
                history.update_noisy(position, mv, amount);
            } else if !best_move.is_noisy() {
                history.update_quiet(&context, mv, PieceTo::of(position, mv), amount);
            }
        }
    }

    /// A bonus for the quiet TT move after a TT cutoff. It need not be legal: a stray bonus does no harm.
    pub(in crate::search) fn update_after_tt_cutoff(&mut self, mv: Move, depth: i32, ply: usize) {
        let (context, piece_to) = (self.ordering(ply).context, PieceTo::of(&self.position, mv));
        let amount = bonus(depth) * params::tt_cutoff_percent() / 100;
        self.history.update_quiet(&context, mv, piece_to, amount);
    }

    /// Prior countermove bonus: a fail low rewards the opponent's last move, the more if it was unexpected.
    #[inline(always)]
    fn update_after_fail_low(&mut self, node: &Node, score: Score) {
        let parent = *self.earlier(node.ply, 1);
        let Some(mv) = parent.quiet_move().filter(|_| node.excluded.is_none()) else { return };
        let falls_below = |eval: Score| score <= eval - margin::<P>(params::prior_bonus_margin());
        let conditions = [
            node.cut_node || node.is_pv,
            parent.move_number > params::prior_bonus_move_number(),
            node.eval.is_some_and(falls_below),
            parent.eval.is_some_and(|eval| falls_below(-eval)),
        ];
        let count = conditions.into_iter().filter(|&applies| applies).count() as i32;
        if count > 0 {
            let amount = bonus(node.depth) * count * params::prior_bonus_percent() / 100;
            self.history.update_quiet(&parent.context, mv, parent.piece_to, amount);
        }
    }

    /// Evaluation history: a bonus or malus for the opponent's quiet move, by how it changed the static eval.
    #[inline(always)]
    pub(in crate::search) fn update_from_eval(&mut self, ply: usize, eval: Option<Score>) {
        let parent = *self.earlier(ply, 1);
        if let (Some(mv), Some(before), Some(after)) = (parent.quiet_move(), parent.eval, eval) {
            let gain = -after - before;
            let most = params::eval_history_max();
            let amount = (gain * params::eval_history_weight()).clamp(-most, most);
            self.history.update_main(&parent.context, mv, parent.piece_to, amount);
        }
    }

    /// The continuation history update after an LMR re-search. It is a bonus if the move still beat alpha.
    #[inline(always)]
    pub(in crate::search) fn update_after_research(&mut self, node: &Node, beat_alpha: bool) {
        let frame = *self.earlier(node.ply, 0);
        if frame.quiet_move().is_some() && !self.is_stopped {
            let amount = if beat_alpha { bonus(node.depth) } else { malus(node.depth) };
            let amount = amount * params::research_percent() / 100;
            self.history.update_continuation(&frame.context, frame.piece_to, amount);
        }
    }
}
