//! What a finished node leaves behind: a TT entry, and lessons for the move order and the evaluation.

use super::Bound;
use super::history::PieceTo;
use super::node::{Node, Tally};
use super::params;
use super::tt::Entry;
use super::worker::Worker;
use crate::models::Move;
use crate::rules::variants::Position;

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::history_bonus() * depth - params::history_bonus() / 2).min(params::history_max_bonus())
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn finish_node(&mut self, node: &Node, tally: &Tally) {
        let (score, bound) = (tally.best_score, node.window.bound(tally.best_score));
        match tally.best_move {
            Some(best) if bound == Bound::Lower => self.update_histories(node, best, &tally.failures),
            Some(_) => {}
            None => self.reward_opponent(node),
        }
        // With a move left out, the score is not the position's.
        if node.excluded.is_some() || node.ply == 0 && self.root.finished > 0 {
            return;
        }
        let Node { depth, raw_eval, tt_pv, .. } = *node;
        let entry = Entry { mv: tally.best_move, score, bound: Some(bound), depth, eval: raw_eval, tt_pv };
        self.table.store(self.position.key(), node.ply, entry);

        // The evaluator is not to blame for missing a capture.
        if let Some(eval) = node.eval
            && !tally.best_move.is_some_and(Move::is_noisy)
            && bound.settles(score, eval)
        {
            let slots = self.correction_slots(node.ply);
            self.memory.corrections.learn(slots, score - eval, depth);
        }
    }

    /// Raises the move that reached beta, and lowers those that were tried before it.
    fn update_histories(&mut self, node: &Node, best: Move, failures: &[Move]) {
        let frame = self.frame(node.ply);
        frame.cutoffs += 1;
        if !best.is_noisy() {
            frame.killer = Some(best);
        }
        let was_unexpected = node.eval.is_some_and(|eval| eval <= node.window.alpha);
        let (bonus, context) = (bonus(node.depth + i32::from(was_unexpected)), self.context(node.ply, 0));
        let (board, history) = (self.position.board(), &mut self.memory.history);
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if mv.is_noisy() {
                history.reward_noisy(board, mv, bonus);
            } else if !best.is_noisy() {
                history.reward_quiet(&context, mv, PieceTo::of(board, mv), bonus);
            }
        }
    }

    /// None of our moves was good enough, so the opponent's last one was. That is news if we expected a cutoff.
    #[inline(always)]
    fn reward_opponent(&mut self, node: &Node) {
        let parent = *self.earlier(node.ply, 1);
        if let Some(mv) = parent.mv.filter(|mv| !mv.is_noisy() && (node.cut_node || node.is_pv)) {
            let context = self.context(node.ply, 1);
            self.memory.history.reward_quiet(&context, mv, parent.piece_to, bonus(node.depth) / 2);
        }
    }
}
