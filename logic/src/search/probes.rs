//! Probing the transposition table (TT) and the tablebases.

use super::history::hash;
use super::params;
use super::tt::TtEntry;
use super::window::Window;
use super::worker::Worker;
use crate::models::Score;
use crate::variants::Position;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

/// This many plies before a draw by the move rule, a position's score depends on its halfmove clock.
const CLOCK_MATTERS: i32 = 16;

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn plies_to_move_rule(&self) -> i32 {
        2 * i32::from(self.position.variant().move_rule()) - i32::from(self.position.halfmove_clock())
    }

    /// The Zobrist key, with the halfmove clock mixed in near the fifty-move limit.
    #[inline(always)]
    fn tt_key(&self) -> u64 {
        let plies_left = self.plies_to_move_rule();
        self.position.key() ^ if plies_left > CLOCK_MATTERS { 0 } else { hash(0, plies_left as u64) }
    }

    #[inline(always)]
    pub(super) fn probe_tt(&self, ply: usize) -> Option<TtEntry> {
        let mut entry = self.tt.probe(self.tt_key(), ply)?;
        // A mate stored at a lower halfmove clock may now fall to the fifty-move rule.
        if entry.score.is_mate() && Score::mate_in(ply).0 - entry.score.0.abs() > self.plies_to_move_rule() {
            entry.bound = None;
        }
        Some(entry)
    }

    #[inline(always)]
    pub(super) fn store(&self, ply: usize, entry: TtEntry) {
        self.tt.store(self.tt_key(), ply, entry);
    }

    /// Returns the TT score if its depth and bound allow a cutoff.
    #[inline(always)]
    pub(super) fn tt_cutoff(
        &mut self,
        entry: Option<TtEntry>,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
    ) -> ControlFlow<Score> {
        let Some(TtEntry { mv, score, bound: Some(bound), depth: tt_depth, .. }) = entry else {
            return Continue(());
        };
        let is_expected = cut_node == (score >= window.beta) || depth > params::tt_unexpected_cutoff_depth();
        let is_usable = tt_depth >= depth && bound.settles(score, window.beta);
        if !(is_usable && is_expected) {
            return Continue(());
        }
        if let Some(mv) = mv.filter(|mv| score >= window.beta && !mv.is_noisy()) {
            self.update_after_tt_cutoff(mv, depth, ply);
        }
        Break(score)
    }

    #[inline(always)]
    pub(super) fn probe_tablebase(&self, window: Window, ply: usize) -> ControlFlow<Score> {
        // WDL tables assume a halfmove clock of 0, so they are probed right after a capture or pawn move.
        let Some(probe) = self.shared.job.tablebase.filter(|_| self.position.halfmove_clock() == 0) else {
            return Continue(());
        };
        let Some(wdl) = self.position.as_chess().and_then(probe) else {
            return Continue(());
        };
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        match wdl {
            // A win is only a lower bound: a search may find the mate.
            Greater if window.alpha >= Score::tablebase_win_in(ply) => Continue(()),
            Less if window.beta <= -Score::tablebase_win_in(ply) => Continue(()),
            Greater => Break(Score::tablebase_win_in(ply)),
            Less => Break(-Score::tablebase_win_in(ply)),
            Equal => Break(Score::DRAW),
        }
    }
}
