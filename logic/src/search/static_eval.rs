//! Static evaluation: the evaluator's raw score, and the search's corrections to it.

use super::history::CorrectionKeys;
use super::params;
use super::tt::TtEntry;
use super::worker::Worker;
use crate::models::Score;
use crate::variants::Position;

pub(super) struct StaticEval {
    /// The raw static evaluation, which the TT keeps.
    pub raw: Score,
    /// The same with correction history applied. There is none in check.
    pub corrected: Option<Score>,
    /// The size of that correction. Where it is large, the evaluation is unreliable.
    pub complexity: i32,
}

/// The static evaluation, or the TT score where its bound makes it the better estimate.
#[inline(always)]
pub(super) fn estimate(eval: Score, entry: Option<TtEntry>) -> Score {
    match entry {
        Some(TtEntry { score, bound: Some(bound), .. })
            if !score.is_decisive() && bound.settles(score, eval) =>
        {
            score
        }
        _ => eval,
    }
}

impl<P: Position> Worker<'_, P> {
    /// A new evaluation goes into the TT at once, for the next visit.
    #[inline(always)]
    pub(super) fn static_eval(
        &mut self,
        entry: Option<TtEntry>,
        ply: usize,
        tt_pv: bool,
        keys: CorrectionKeys,
    ) -> StaticEval {
        if self.position.in_check() {
            return StaticEval { raw: Score::DRAW, corrected: None, complexity: 0 };
        }
        let raw = if let Some(entry) = entry {
            entry.eval
        } else {
            let eval = self.evaluate();
            self.store(ply, TtEntry { mv: None, score: Score::DRAW, bound: None, depth: 0, eval, tt_pv });
            eval
        };
        let correction = self.corrections.get(keys);
        StaticEval { raw, corrected: Some(self.corrected(raw, correction)), complexity: correction.abs() }
    }

    #[inline(always)]
    pub(super) fn correction_keys(&self, ply: usize) -> CorrectionKeys {
        CorrectionKeys::of(&self.position, self.last_moves(ply))
    }

    /// The same keys, with their entries prefetched during the TT probe and the evaluation.
    #[inline(always)]
    pub(super) fn prefetch_corrections(&self, ply: usize) -> CorrectionKeys {
        let keys = self.correction_keys(ply);
        self.corrections.prefetch(keys);
        keys
    }

    /// Applies fifty-move scaling, correction history and tempo to a raw evaluation.
    #[inline(always)]
    fn corrected(&self, raw: Score, correction: i32) -> Score {
        // Known-win scores guide the search to mate, and corrections would only add noise.
        if raw.0.abs() >= Score::KNOWN_WIN.0 {
            return raw;
        }
        let halfmoves = i32::from(self.position.halfmove_clock()).min(100);
        let scaled = Score(raw.0 * (params::fifty_move_scale() - halfmoves) / params::fifty_move_scale());
        (scaled + correction + params::tempo()).clamp_to_eval()
    }
}
