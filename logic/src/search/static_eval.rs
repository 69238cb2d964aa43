//! Static evaluation: the evaluator's verdict, and what the search adds to it.

use super::correction::Slots;
use super::params;
use super::tt::Entry;
use super::worker::Worker;
use crate::models::Score;
use crate::variants::Position;

pub(super) struct Evaluation {
    /// The evaluator's verdict, which the TT keeps.
    pub raw: Score,
    /// The same with what the search has learnt about such positions. There is none in check.
    pub corrected: Option<Score>,
    /// The size of that correction. Where it is large, the evaluator is out of its depth.
    pub uncertainty: i32,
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
    /// A new verdict goes into the table at once, for the next visit.
    #[inline(always)]
    pub(super) fn static_eval(
        &mut self,
        entry: Option<Entry>,
        ply: usize,
        tt_pv: bool,
        slots: Slots,
    ) -> Evaluation {
        if self.position.in_check() {
            return Evaluation { raw: Score::DRAW, corrected: None, uncertainty: 0 };
        }
        let raw = if let Some(entry) = entry {
            entry.eval
        } else {
            let eval = self.evaluate();
            self.store(ply, Entry { mv: None, score: Score::DRAW, bound: None, depth: 0, eval, tt_pv });
            eval
        };
        let correction = self.memory.corrections.get(slots);
        Evaluation { raw, corrected: Some(self.corrected(raw, correction)), uncertainty: correction.abs() }
    }

    #[inline(always)]
    pub(super) fn correction_slots(&self, ply: usize) -> Slots {
        Slots::of(&self.position, self.last_moves(ply))
    }

    /// The same, on their way into the cache while the TT and the evaluator are asked.
    #[inline(always)]
    pub(super) fn fetch_corrections(&self, ply: usize) -> Slots {
        let slots = self.correction_slots(ply);
        self.memory.corrections.prefetch(slots);
        slots
    }

    /// Adjusts a verdict by what depends on the game and the search, not on the position alone.
    #[inline(always)]
    fn corrected(&self, raw: Score, correction: i32) -> Score {
        if self.is_finishing {
            return (raw + self.handicap.misjudgement(self.position.key())).as_guess();
        }
        let quiet_plies = i32::from(self.position.halfmove_clock()).min(100);
        let faded = Score(raw.0 * (params::fifty_move_fade() - quiet_plies) / params::fifty_move_fade());
        (faded + correction + params::tempo() + self.handicap.misjudgement(self.position.key())).as_guess()
    }
}
