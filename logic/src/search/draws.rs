//! Terminal nodes, upcoming repetitions and mate distance pruning.

use super::MAX_PLY;
use super::window::Window;
use super::worker::Worker;
use crate::generators::attacks;
use crate::models::{Bitboard, Move, MoveKind, Score};
use crate::update;
use crate::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

impl<P: Position> Worker<'_, P> {
    /// Narrows the window to the scores that are still possible here, and returns a score if there are none.
    #[inline(always)]
    pub(super) fn open_node<const PV: bool>(
        &mut self,
        window: Window,
        ply: usize,
    ) -> ControlFlow<Score, Window> {
        if PV {
            self.pv[ply].clear();
            self.seldepth = self.seldepth.max(ply);
        }
        if ply == 0 {
            return Continue(window);
        }
        if let Some(score) = self.terminal_score(ply) {
            return Break(score);
        }
        // Mate distance pruning: no mate from here can be shorter than one that is known already.
        let mut alpha = window.alpha.max(Score::mated_in(ply));
        let beta = window.beta.min(Score::mate_in(ply + 1));
        if !PV && alpha < Score::DRAW && self.has_upcoming_repetition(ply) {
            alpha = Score::DRAW;
        }
        if alpha >= beta { Break(alpha) } else { Continue(Window { alpha, beta }) }
    }

    /// The score of a node below the root where the search ends: by the rules, or because it must stop.
    #[inline(always)]
    pub(super) fn terminal_score(&mut self, ply: usize) -> Option<Score> {
        self.poll_if_due();
        let position = &self.position;
        if position.special_outcome().is_some() {
            return Some(Score::mated_in(ply));
        }
        if position.move_rule_reached() {
            let is_mate = position.in_check() && position.count_moves() == 0;
            return Some(if is_mate { Score::mated_in(ply) } else { Score::DRAW });
        }
        // A twofold repetition inside the tree is a draw. One that goes back to the root or before must be threefold.
        let is_repeated = position.repetitions().enumerate().any(|(times, ago)| ago < ply || times > 0);
        (self.is_stopped || is_repeated || position.has_insufficient_material() || ply >= MAX_PLY)
            .then_some(Score::DRAW)
    }

    /// Upcoming repetition: true if one move of ours brings back a position of this line.
    ///
    /// For that the opponent's moves since then must cancel out, and ours leave just one piece displaced.
    #[inline(always)]
    fn has_upcoming_repetition(&self, ply: usize) -> bool {
        let (record, occupied) = (self.position.record(), self.position.board().occupied());
        let reach =
            usize::from(self.position.halfmove_clock().min(record.state.repeatable_plies)).min(ply - 1);
        if reach < 3 {
            return false;
        }
        let toggled = |ago| {
            self.earlier(ply, ago).mv.map_or(Bitboard::EMPTY, |mv| mv.from().bitboard() ^ mv.to().bitboard())
        };
        let (mut ours, mut theirs) = (Bitboard::EMPTY, toggled(1));
        for ago in (3..=reach).step_by(2) {
            ours ^= toggled(ago - 1);
            theirs ^= toggled(ago);
            if theirs.is_empty()
                && let (Some(from), Some(to)) = ((ours & occupied).first(), (ours & !occupied).first())
                && let Some((piece, earlier)) = record.board.piece_on(from).zip(record.state_before(ago))
                && attacks::of(piece, from, occupied).contains(to)
                && update::likely_key(record, Some(Move::new(from, to, MoveKind::Quiet))) == earlier.key
            {
                return true;
            }
        }
        false
    }
}
