//! The node function: negamax with alpha-beta, as a principal variation search (PVS).
//!
//! `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to. A move
//! that reaches `beta` ends the node, because the opponent will not come here. Only nodes on the expected
//! line (`PV`) need an exact score. All others get a null window, which asks just "better than alpha?".

use super::correction::Slots;
use super::picker::MovePicker;
use super::static_eval::Evaluation;
use super::tt::Entry;
use super::window::Window;
use super::worker::Worker;
use super::{Line, pruning};
use crate::models::{Move, Score};
use crate::variants::Position;
use arrayvec::ArrayVec;
use std::ops::ControlFlow::{self, Break, Continue};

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
    /// These three are the parts of an [`Evaluation`].
    pub raw_eval: Score,
    pub eval: Option<Score>,
    pub uncertainty: i32,
    /// The evaluation is better than at our last turn.
    pub improving: bool,
}

/// How the moves of a node have done so far.
pub(super) struct Tally {
    /// The node's window, with alpha raised to the best score.
    pub window: Window,
    pub best_score: Score,
    /// The best move, if any beat alpha.
    pub best_move: Option<Move>,
    /// Moves picked, whether searched or pruned.
    pub count: i32,
    pub alpha_raises: i32,
    /// The first moves that were searched and were not the best.
    pub failures: ArrayVec<Move, 32>,
}

impl Tally {
    #[inline(always)]
    fn new(window: Window) -> Tally {
        let (best_score, failures) = (-Score::INFINITE, ArrayVec::new());
        Tally { window, best_score, best_move: None, count: 0, alpha_raises: 0, failures }
    }

    #[inline(always)]
    fn add(&mut self, mv: Move, score: Score) {
        self.best_score = self.best_score.max(score);
        if score > self.window.alpha {
            (self.best_move, self.window.alpha) = (Some(mv), score);
            self.alpha_raises += 1;
        } else {
            let _ = self.failures.try_push(mv);
        }
    }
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
            return self.quiesce::<PV>(window, ply, true);
        }
        match self.steps::<PV>(window, depth, ply, cut_node, excluded) {
            Break(settled_early) => settled_early,
            Continue(searched) => searched,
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
        // 1. Stop where the game is over, or a known draw or mate leaves nothing to find (draws.rs).
        let window = self.open_node::<PV>(window, ply)?;

        // 2. Use what the transposition table or the tablebases know (lookups.rs).
        let slots = self.fetch_corrections(ply);
        let entry = self.probe_table(ply);
        if !PV && excluded.is_none() {
            self.tt_cutoff(entry, window, depth, ply, cut_node)?;
        }
        if ply > 0 && excluded.is_none() {
            self.probe_tablebase(window, ply)?;
        }

        // 3. Static evaluation (static_eval.rs).
        self.prefetch(entry.and_then(|entry| entry.mv));
        let mut node = self.describe_node::<PV>(window, depth, ply, cut_node, excluded, (entry, slots));

        // 4. Skip the moves if the outcome is all but certain (pruning.rs).
        self.adjust_depth(&mut node);
        if !PV && excluded.is_none() && !self.is_exhaustive {
            self.prune_node(&node)?;
        }

        // 5. Search the moves, the most promising first (picker.rs, move_pruning.rs, extensions.rs, reductions.rs).
        let mut tally = self.search_moves::<PV>(&node)?;
        if ply > 0 && !self.is_exhaustive {
            tally.best_score = pruning::temper_fail_high(tally.best_score, window.beta, node.depth);
        }

        // 6. Remember the result, and which moves were good (learning.rs).
        self.finish_node(&node, &tally);
        Continue(tally.best_score)
    }

    #[inline(always)]
    fn describe_node<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
        (entry, slots): (Option<Entry>, Slots),
    ) -> Node {
        let tt_pv = PV || entry.is_some_and(|entry| entry.tt_pv);
        let Evaluation { raw: raw_eval, corrected: eval, uncertainty } =
            self.static_eval(entry, ply, tt_pv, slots);
        let last_turn = self.earlier(ply, 2).eval.or(self.earlier(ply, 4).eval);
        self.frame(ply).eval = eval;
        self.frame(ply + 1).killer = None;
        self.frame(ply + 2).cutoffs = 0;
        if excluded.is_none() && entry.is_none_or(|entry| entry.bound.is_none()) {
            self.learn_from_eval(ply, eval);
        }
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
            uncertainty,
            improving: eval.is_some() && eval > last_turn,
        }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Score, Tally> {
        let (ply, scene) = (node.ply, self.scene(node.ply));
        self.frame(ply).context = scene.context;
        let mut picker = MovePicker::new(node.tt_move, self.frame(ply).killer);
        let mut tally = Tally::new(node.window);

        while let Some(mv) = picker.next(&self.position, &self.memory.history, &scene) {
            if Some(mv) == node.excluded || PV && ply == 0 && !self.root.begin(mv) {
                continue;
            }
            self.prefetch(Some(mv));
            tally.count += 1;
            let candidate = self.candidate(node, &scene, mv, tally.count, picker.stage);
            if self.prunes_move(node, &mut tally, &scene, &candidate, &mut picker) {
                continue;
            }
            self.prefetch(picker.peek());
            let extension = self.extension(node, mv)?;

            let nodes_before = self.nodes;
            self.frame(ply).history = candidate.history;
            self.make(ply, mv, tally.count);
            let score = self.search_child::<PV>(node, &tally, &candidate, extension);
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }

            let takes_lead = PV && (score > tally.window.alpha || tally.count == 1);
            if takes_lead {
                self.update_pv(ply, mv);
            }
            if PV && ply == 0 {
                let line = || Line { score, bound: tally.window.bound(score), moves: self.pv[0].to_vec() };
                let line = takes_lead.then(line);
                self.root.record(mv, self.nodes - nodes_before, line);
            }
            tally.add(mv, score);
            if score >= node.window.beta {
                break;
            }
            self.prune_quiets(node, &mut tally, &mut picker);
        }
        match tally.count {
            0 if node.excluded.is_some() => Break(node.window.alpha),
            0 if node.eval.is_none() => Break(Score::mated_in(ply)),
            0 => Break(Score::DRAW),
            _ => Continue(tally),
        }
    }
}
