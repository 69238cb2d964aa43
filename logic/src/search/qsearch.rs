//! Quiescence search: at the horizon, play out the captures, because an evaluation in the middle of an
//! exchange means nothing. The side to move may also "stand pat" and keep the evaluation, unless in check.

use super::params::{self, margin};
use super::picker::is_safe_check;
use super::picker::{self, MovePicker};
use super::pruning::blend_fail_high;
use super::see;
use super::static_eval::{StaticEval, estimate};
use super::tt::TtEntry;
use super::window::Window;
use super::worker::Worker;
use crate::containers::MoveList;
use crate::generators::checks::Checks;
use crate::models::{Move, Score};
use crate::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

/// The state of a quiescence node's move loop.
struct QsearchBest {
    window: Window,
    score: Score,
    mv: Option<Move>,
    searched: i32,
}

impl<P: Position> Worker<'_, P> {
    /// At its first ply, `with_checks`, it also tries the quiet checks that lose nothing. With drops they are too many.
    pub(super) fn qsearch<const PV: bool>(&mut self, window: Window, ply: usize, with_checks: bool) -> Score {
        let window = match self.open_node::<PV>(window, ply) {
            Continue(window) => window,
            Break(score) => return score,
        };
        let keys = self.prefetch_corrections(ply);
        let entry = self.probe_tt(ply);
        if !PV
            && let Some(TtEntry { score, bound: Some(bound), .. }) = entry
            && bound.settles(score, window.beta)
        {
            return score;
        }
        let tt_pv = entry.is_some_and(|entry| entry.tt_pv);
        let StaticEval { raw: raw_eval, corrected: eval, .. } = self.static_eval(entry, ply, tt_pv, keys);
        let stand_pat = eval.map_or(Score::mated_in(ply), |eval| estimate(eval, entry));
        if stand_pat >= window.beta {
            return blend_fail_high(stand_pat, window.beta, 2);
        }

        let alpha = window.alpha.max(stand_pat);
        let mut best =
            QsearchBest { window: Window { alpha, ..window }, score: stand_pat, mv: None, searched: 0 };
        let tt_move = entry.and_then(|entry| entry.mv);
        let flow = match eval {
            Some(eval) => self.try_captures::<PV>(&mut best, ply, eval, tt_move.filter(|mv| mv.is_noisy())),
            None => self.try_evasions::<PV>(&mut best, ply, tt_move),
        };
        if flow.is_continue() && with_checks && eval.is_some() && !P::HAS_DROPS {
            let _ = self.try_checks::<PV>(&mut best, ply);
        }

        let score = blend_fail_high(best.score, window.beta, 1);
        if !self.is_stopped {
            // Not all moves were tried, so the score is never exact.
            let bound = Some(Window::above(window.beta - 1).bound(score));
            self.store(ply, TtEntry { mv: best.mv, score, bound, depth: 0, eval: raw_eval, tt_pv });
        }
        score
    }

    #[inline(always)]
    fn try_captures<const PV: bool>(
        &mut self,
        best: &mut QsearchBest,
        ply: usize,
        eval: Score,
        tt_move: Option<Move>,
    ) -> ControlFlow<()> {
        let mut picker = MovePicker::new(tt_move, None);
        while let Some((mv, _)) = picker.next_noisy(&self.position, self.history) {
            self.prefetch(Some(mv));
            if !self.prunes_capture(mv, ply, best, eval) {
                self.try_move::<PV>(best, ply, mv)?;
            }
        }
        Continue(())
    }

    /// All evasions are tried until one escapes mate, and after that only the most promising.
    fn try_evasions<const PV: bool>(
        &mut self,
        best: &mut QsearchBest,
        ply: usize,
        tt_move: Option<Move>,
    ) -> ControlFlow<()> {
        let (ordering, mut picker) = (self.ordering(ply), MovePicker::new(tt_move, None));
        while let Some(mv) = picker.next(&self.position, self.history, &ordering) {
            if !best.score.is_loss() {
                if !mv.is_noisy() && best.searched >= params::qs_max_evasions() {
                    break;
                }
                if !see::see_ge(&self.position, mv, -params::qs_see_margin()) {
                    continue;
                }
            }
            self.try_move::<PV>(best, ply, mv)?;
        }
        Continue(())
    }

    fn try_checks<const PV: bool>(&mut self, best: &mut QsearchBest, ply: usize) -> ControlFlow<()> {
        let checks = Checks::of(self.position.board(), self.position.side_to_move());
        let mut moves = MoveList::new();
        picker::generate_quiet_checks(&self.position, &checks, &mut moves);
        for &mv in &moves {
            let is_worth_it =
                self.position.checks_to_win().is_some() || is_safe_check(&self.position, &checks, mv);
            if is_worth_it {
                self.try_move::<PV>(best, ply, mv)?;
            }
        }
        Continue(())
    }

    /// Breaks if the move reaches beta.
    #[inline(always)]
    fn try_move<const PV: bool>(&mut self, best: &mut QsearchBest, ply: usize, mv: Move) -> ControlFlow<()> {
        best.searched += 1;
        self.make(ply, mv, 0);
        let score = -self.qsearch::<PV>(best.window.flipped(), ply + 1, false);
        self.unmake();
        best.score = best.score.max(score);
        if score > best.window.alpha {
            (best.mv, best.window.alpha) = (Some(mv), score);
            if PV {
                self.update_pv(ply, mv);
            }
        }
        if score >= best.window.beta || self.is_stopped { Break(()) } else { Continue(()) }
    }

    /// True if `mv` comes late, cannot make up the deficit to alpha, or loses material.
    #[inline(always)]
    fn prunes_capture(&self, mv: Move, ply: usize, best: &mut QsearchBest, eval: Score) -> bool {
        let position = &self.position;
        let is_check = || {
            Checks::of(position.board(), position.side_to_move())
                .is_given_by(mv, see::arriving_kind(position, mv))
        };
        if position.checks_to_win().is_some() && is_check() {
            return false;
        }
        let loses = || !see::see_ge(position, mv, -params::qs_see_margin());
        let is_recapture = self.earlier(ply, 1).mv.is_some_and(|last| last.to() == mv.to());
        if is_recapture || mv.promotion().is_some() {
            return loses();
        }
        if best.searched >= params::qs_max_captures() {
            return !is_check() || loses();
        }
        let futility = eval + margin::<P>(params::qs_futility_margin());
        if futility > best.window.alpha || is_check() {
            return loses();
        }
        // Delta pruning. Where the game is decided, a deficit in material says nothing.
        let alpha = best.window.alpha;
        let deficit = if params::is_decided::<P>(alpha) { 0 } else { alpha - futility };
        let is_futile = !see::see_ge(position, mv, 1 + deficit * params::qs_delta() / 100);
        if is_futile {
            best.score = best.score.max(futility.clamp_to_eval());
        }
        is_futile
    }
}
