//! What a node leaves behind: a TT entry, and lessons for the move order and the evaluation.

use super::history::PieceTo;
use super::node::{Node, Tally};
use super::params::{self, margin};
use super::see::see_ge;
use super::tt::Entry;
use super::worker::Worker;
use crate::models::{Move, Score};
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
    pub(super) fn finish_node(&mut self, node: &Node, tally: &Tally) {
        let (score, bound) = (tally.best_score, node.window.bound(tally.best_score));
        match tally.best_move {
            Some(best) => self.update_histories(node, best, tally),
            None => self.reward_opponent(node, score),
        }
        // With a move left out, the score is not the position's.
        if node.excluded.is_some() || node.ply == 0 && self.root.finished > 0 {
            return;
        }
        let Node { depth, raw_eval: eval, tt_pv, .. } = *node;
        self.store(node.ply, Entry { mv: tally.best_move, score, bound: Some(bound), depth, eval, tt_pv });

        // The evaluator is not to blame for missing a capture that wins material.
        if let Some(eval) = node.eval
            && bound.settles(score, eval)
            && !tally.best_move.is_some_and(|mv| mv.is_noisy() && see_ge(&self.position, mv, 1))
        {
            let slots = self.correction_slots(node.ply);
            self.memory.corrections.learn(slots, score - eval, depth);
        }
    }

    /// Raises the best move, and lowers those that were tried and failed.
    fn update_histories(&mut self, node: &Node, best: Move, tally: &Tally) {
        let frame = self.frame(node.ply);
        if tally.best_score >= node.window.beta {
            frame.cutoffs += 1;
            if !best.is_noisy() {
                frame.killer = Some(best);
            }
        }
        let context = frame.context;
        let was_unexpected = node.eval.is_some_and(|eval| eval <= node.window.alpha);
        let depth = node.depth + i32::from(was_unexpected);
        if tally.failures.is_empty() && depth <= params::easy_cutoff_depth() {
            return;
        }
        let (position, history) = (&self.position, &mut self.memory.history);
        let maluses = (0..).map(|place| malus(depth) * 64 / (64 + place * params::malus_decay()));
        let reward = bonus(depth) + params::history_bonus_per_failure() * tally.failures.len() as i32;
        for (mv, amount) in tally.failures.iter().copied().zip(maluses).chain([(best, reward)]) {
            if mv.is_noisy() {
                history.reward_noisy(position, mv, amount);
            } else if !best.is_noisy() {
                history.reward_quiet(&context, mv, PieceTo::of(position, mv), amount);
            }
        }
    }

    /// A stored quiet move would have cut off again. It need not be legal: a lesson about a stray move does no harm.
    pub(super) fn learn_from_tt_cutoff(&mut self, mv: Move, depth: i32, ply: usize) {
        let (context, piece_to) = (self.scene(ply).context, PieceTo::of(&self.position, mv));
        let amount = bonus(depth) * params::tt_cutoff_percent() / 100;
        self.memory.history.reward_quiet(&context, mv, piece_to, amount);
    }

    /// None of our moves was good enough, so the opponent's last one was. The less we expected it, the more it teaches.
    #[inline(always)]
    fn reward_opponent(&mut self, node: &Node, score: Score) {
        let parent = *self.earlier(node.ply, 1);
        let Some(mv) = parent.quiet_move().filter(|_| node.excluded.is_none()) else { return };
        let falls_below = |eval: Score| score <= eval - margin::<P>(params::surprise_margin());
        let surprises = [
            node.cut_node || node.is_pv,
            parent.move_number > params::surprise_move_number(),
            node.eval.is_some_and(falls_below),
            parent.eval.is_some_and(|eval| falls_below(-eval)),
        ];
        let count = surprises.into_iter().filter(|&applies| applies).count() as i32;
        if count > 0 {
            let amount = bonus(node.depth) * count * params::surprise_percent() / 100;
            self.memory.history.reward_quiet(&parent.context, mv, parent.piece_to, amount);
        }
    }

    /// What the opponent's quiet move did to the evaluation is a first hint of its worth.
    #[inline(always)]
    pub(super) fn learn_from_eval(&mut self, ply: usize, eval: Option<Score>) {
        let parent = *self.earlier(ply, 1);
        if let (Some(mv), Some(before), Some(after)) = (parent.quiet_move(), parent.eval, eval) {
            let gain = -after - before + params::eval_history_tempo();
            let most = params::eval_history_max();
            let amount = (gain * params::eval_history_weight()).clamp(-most, most);
            self.memory.history.reward_alone(&parent.context, mv, parent.piece_to, amount);
        }
    }

    /// A reduced move looked good, and a deeper search has shown whether it `holds`.
    #[inline(always)]
    pub(super) fn learn_from_research(&mut self, node: &Node, holds: bool) {
        let frame = *self.earlier(node.ply, 0);
        if frame.quiet_move().is_some() && !self.is_stopped {
            let amount = if holds { bonus(node.depth) } else { malus(node.depth) };
            let amount = amount * params::research_percent() / 100;
            self.memory.history.reward_continuation(&frame.context, frame.piece_to, amount);
        }
    }
}
