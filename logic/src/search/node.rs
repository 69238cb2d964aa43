//! The node function: negamax with alpha-beta, as a principal variation search (PVS).
//!
//! `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to. A move
//! that reaches `beta` ends the node, because the opponent will not come here. Only nodes on the expected
//! line (`PV`) need an exact score. All others get a null window, which asks just "better than alpha?".

use super::picker::MovePicker;
use super::tt::Entry;
use super::worker::Worker;
use super::{Bound, Line};
use crate::generators::attacks;
use crate::models::{Move, Score};
use crate::rules::variants::Position;
use arrayvec::ArrayVec;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

/// Near the fifty-move limit, a stored score may come from a line that had more time.
const TRUSTED_CLOCK_SHARE: f32 = 0.9;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks whether a score is more than `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window from the opponent's side.
    #[inline(always)]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search in this window that returned `score` has shown.
    #[inline(always)]
    pub fn bound(self, score: Score) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score > self.alpha => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

/// What is known about a node before its moves are searched.
pub(super) struct Node {
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    pub is_pv: bool,
    /// It is on the principal variation, or once was.
    pub tt_pv: bool,
    /// We expect a move to reach beta.
    pub cut_node: bool,
    /// A move to leave out, in the search that asks whether it is the only good one.
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    pub tt_move: Option<Move>,
    /// The evaluator's verdict, and the same corrected. There is none in check.
    pub raw_eval: Score,
    pub eval: Option<Score>,
    /// The evaluation is better than at our last turn.
    pub improving: bool,
}

/// How the moves of a node have done so far.
pub(super) struct Tally {
    pub best_score: Score,
    /// The best move, if any beat alpha.
    pub best_move: Option<Move>,
    /// Moves picked, whether searched or pruned.
    pub count: i32,
    /// The first moves that were searched and were not the best.
    pub failures: ArrayVec<Move, 32>,
}

impl<P: Position> Worker<'_, P> {
    /// The score of the present position, or a bound on it if that lies outside the window.
    pub(super) fn search<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
    ) -> Score {
        if depth <= 0 {
            return self.quiesce::<PV>(window, ply);
        }
        match self.steps::<PV>(window, depth, ply, cut_node, excluded) {
            Break(score) | Continue(score) => score,
        }
    }

    /// Each step that ends in `?` may settle the node.
    #[inline(always)]
    fn steps<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
    ) -> ControlFlow<Score, Score> {
        // 1. Stop where the game is over, or no mate could be shorter than a known one (mate distance pruning).
        let window = self.mate_distance_window::<PV>(window, ply)?;

        // 2. Use what the transposition table or the tablebases know.
        let entry = self.table.probe(self.position.key(), ply);
        if !PV && excluded.is_none() {
            self.tt_cutoff(entry, window, depth)?;
        }
        if ply > 0 && excluded.is_none() {
            self.probe_tablebase(window, ply)?;
        }

        // 3. Static evaluation.
        self.prefetch(entry.and_then(|entry| entry.mv));
        let mut node = self.describe_node::<PV>(window, depth, ply, cut_node, excluded, entry);

        // 4. Skip the moves if the outcome is all but certain (pruning.rs).
        self.adjust_depth(&mut node);
        if !PV && excluded.is_none() && !self.is_exhaustive {
            self.prune_node(&node)?;
        }

        // 5. Search the moves, the most promising first (picker.rs, extensions.rs, reductions.rs).
        let tally = self.search_moves::<PV>(&node)?;

        // 6. Remember the result, and which moves were good (learning.rs).
        self.finish_node(&node, &tally);
        Continue(tally.best_score)
    }

    #[inline(always)]
    fn mate_distance_window<const PV: bool>(
        &mut self,
        window: Window,
        ply: usize,
    ) -> ControlFlow<Score, Window> {
        if PV {
            self.pv[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if ply == 0 {
            return Continue(window);
        }
        if let Some(score) = self.final_score(ply) {
            return Break(score);
        }
        let (alpha, beta) =
            (window.alpha.max(Score::mated_in(ply)), window.beta.min(Score::mate_in(ply + 1)));
        if alpha >= beta { Break(alpha) } else { Continue(Window { alpha, beta }) }
    }

    /// Takes the score of an earlier search that was deep enough and answers our question.
    #[inline(always)]
    fn tt_cutoff(&self, entry: Option<Entry>, window: Window, depth: i32) -> ControlFlow<Score> {
        let Some(Entry { score, bound: Some(bound), depth: known_depth, .. }) = entry else {
            return Continue(());
        };
        let trusted_clock =
            (TRUSTED_CLOCK_SHARE * 2.0 * f32::from(self.position.variant().move_rule())) as u16;
        let answers = known_depth >= depth && bound.settles(score, window.beta);
        if answers && self.position.halfmove_clock() < trusted_clock { Break(score) } else { Continue(()) }
    }

    #[inline(always)]
    fn probe_tablebase(&self, window: Window, ply: usize) -> ControlFlow<Score> {
        // The tables assume a fresh fifty-move count, so they are asked right after a capture or pawn move.
        let Some(probe) = self.team.job.tablebase.filter(|_| self.position.halfmove_clock() == 0) else {
            return Continue(());
        };
        let Some(wdl) = self.position.as_chess().and_then(probe) else {
            return Continue(());
        };
        self.team.tablebase_hits.fetch_add(1, Relaxed);
        match wdl {
            // A win is only a lower bound: a search may find the mate.
            Greater if window.alpha >= Score::tablebase_win_in(ply) => Continue(()),
            Less if window.beta <= -Score::tablebase_win_in(ply) => Continue(()),
            Greater => Break(Score::tablebase_win_in(ply)),
            Less => Break(-Score::tablebase_win_in(ply)),
            Equal => Break(Score::DRAW),
        }
    }

    #[inline(always)]
    fn describe_node<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
        entry: Option<Entry>,
    ) -> Node {
        let tt_pv = PV || entry.is_some_and(|entry| entry.tt_pv);
        let (raw_eval, eval) = self.static_eval(entry, ply, tt_pv, self.correction(ply));
        let last_turn = self.earlier(ply, 2).eval.or(self.earlier(ply, 4).eval);
        self.frame(ply).eval = eval;
        self.frame(ply + 1).killer = None;
        self.frame(ply + 2).cutoffs = 0;
        let favourite = (ply == 0 && self.iteration > 1).then(|| self.root.favourite().mv);
        Node {
            window,
            depth,
            ply,
            is_pv: PV,
            tt_pv,
            cut_node,
            excluded,
            entry,
            tt_move: favourite.or(entry.and_then(|entry| entry.mv)),
            raw_eval,
            eval,
            improving: eval.is_some() && eval > last_turn,
        }
    }

    /// The raw and the corrected evaluation. A new one goes into the table at once, for the next visit.
    #[inline(always)]
    pub(super) fn static_eval(
        &mut self,
        entry: Option<Entry>,
        ply: usize,
        tt_pv: bool,
        correction: i32,
    ) -> (Score, Option<Score>) {
        if self.position.in_check() {
            return (Score::DRAW, None);
        }
        let raw = entry.map(|entry| entry.eval).unwrap_or_else(|| {
            let eval = self.evaluate();
            let entry = Entry { mv: None, score: Score::DRAW, bound: None, depth: 0, eval, tt_pv };
            self.table.store(self.position.key(), ply, entry);
            eval
        });
        (raw, Some(self.corrected(raw, correction)))
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Score, Tally> {
        let (ply, mut window) = (node.ply, node.window);
        let board = self.position.board();
        self.frame(ply).threats =
            attacks::attacked_by(board, !self.position.side_to_move(), board.occupied());
        let context = self.context(ply, 0);
        let mut picker = MovePicker::new(node.tt_move, self.frame(ply).killer);
        let mut tally =
            Tally { best_score: -Score::INFINITE, best_move: None, count: 0, failures: ArrayVec::new() };

        while let Some(mv) = picker.next(&self.position, &self.memory.history, &context) {
            if Some(mv) == node.excluded || PV && ply == 0 && !self.root.begin(mv) {
                continue;
            }
            self.prefetch(Some(mv));
            self.prefetch(picker.peek());
            tally.count += 1;
            let candidate = self.candidate(node, &context, mv, tally.count);
            // Until some move escapes mate, none may be skipped, or we would see mates that are not there.
            if ply > 0
                && !tally.best_score.is_loss()
                && self.prunes_move(node, window, &candidate, &mut picker)
            {
                continue;
            }
            let extension = self.extension(node, mv)?;

            let nodes_before = self.nodes;
            self.make(ply, mv);
            let score = self.search_child::<PV>(node, window, &candidate, extension, tally.best_score);
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }

            if PV && (score > window.alpha || tally.count == 1) {
                self.update_pv(ply, mv);
            }
            if PV && ply == 0 {
                let line = || Line { score, bound: window.bound(score), moves: self.pv[0].to_vec() };
                let line = (score > window.alpha || tally.count == 1).then(line);
                self.root.record(mv, self.nodes - nodes_before, line);
            }
            tally.best_score = tally.best_score.max(score);
            if score > window.alpha {
                (tally.best_move, window.alpha) = (Some(mv), score);
                if score >= window.beta {
                    break;
                }
            } else {
                let _ = tally.failures.try_push(mv);
            }
            // Knowing it now spares generating and ranking them.
            picker.skips_quiets |=
                ply > 0 && !tally.best_score.is_loss() && self.are_quiets_futile(node, window);
        }
        match tally.count {
            0 if node.excluded.is_some() => Break(window.alpha),
            0 if node.eval.is_none() => Break(Score::mated_in(ply)),
            0 => Break(Score::DRAW),
            _ => Continue(tally),
        }
    }
}
