//! The node function: negamax with alpha-beta, as a principal variation search (PVS).
//!
//! `alpha` is what we can already get elsewhere, and `beta` what the opponent can already hold us to. A move
//! that reaches `beta` ends the node, because the opponent will not come here. Only nodes on the expected
//! line (`PV`) need an exact score. All others get a null window, which asks just "better than alpha?".

use super::history::CorrectionKeys;
use super::picker::MovePicker;
use super::static_eval::StaticEval;
use super::tt::TtEntry;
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
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    pub entry: Option<TtEntry>,
    pub tt_move: Option<Move>,
    /// These three are the fields of a [`StaticEval`].
    pub raw_eval: Score,
    pub eval: Option<Score>,
    pub complexity: i32,
    /// The static evaluation is higher than two plies ago, or four if we were in check then.
    pub improving: bool,
}

/// The state of a node's move loop.
pub(super) struct Best {
    /// The node's window, with alpha raised to the best score.
    pub window: Window,
    pub score: Score,
    /// The best move, if any beat alpha.
    pub mv: Option<Move>,
    /// Moves picked, whether searched or pruned.
    pub count: i32,
    pub alpha_raises: i32,
    /// The first moves that were searched and were not the best.
    pub searched: ArrayVec<Move, 32>,
}

impl Best {
    #[inline(always)]
    fn new(window: Window) -> Best {
        let (score, searched) = (-Score::INFINITE, ArrayVec::new());
        Best { window, score, mv: None, count: 0, alpha_raises: 0, searched }
    }

    #[inline(always)]
    fn add(&mut self, mv: Move, score: Score) {
        self.score = self.score.max(score);
        if score > self.window.alpha {
            (self.mv, self.window.alpha) = (Some(mv), score);
            self.alpha_raises += 1;
        } else {
            let _ = self.searched.try_push(mv);
        }
    }
}

impl<P: Position> Worker<'_, P> {
    /// The score of the current position, or a bound on it if that lies outside the window.
    pub(super) fn search<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
    ) -> Score {
        debug_assert!(
            -Score::INFINITE <= window.alpha && window.alpha < window.beta && window.beta <= Score::INFINITE
        );
        debug_assert!(PV || window.beta == window.alpha + 1, "only a PV node has an open window");
        debug_assert!(!(PV && cut_node) && (PV || ply > 0));
        if depth <= 0 {
            return self.qsearch::<PV>(window, ply, true);
        }
        match self.steps::<PV>(window, depth, ply, cut_node, excluded) {
            Break(settled_early) => settled_early,
            Continue(searched) => searched,
        }
    }

    /// Each step that ends in `?` may return early.
    #[inline(always)]
    fn steps<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
    ) -> ControlFlow<Score, Score> {
        // 1. Draws, variant wins and mate distance pruning (draws.rs).
        let window = self.open_node::<PV>(window, ply)?;

        // 2. Probe the transposition table and the tablebases (probes.rs).
        let keys = self.prefetch_corrections(ply);
        let entry = self.probe_tt(ply);
        if !PV && excluded.is_none() {
            self.tt_cutoff(entry, window, depth, ply, cut_node)?;
        }
        if ply > 0 && excluded.is_none() {
            self.probe_tablebase(window, ply)?;
        }

        // 3. Static evaluation (static_eval.rs).
        self.prefetch(entry.and_then(|entry| entry.mv));
        let mut node = self.init_node::<PV>(window, depth, ply, cut_node, excluded, (entry, keys));

        // 4. Pruning before the move loop: RFP, razoring, null move and ProbCut (pruning.rs).
        self.adjust_depth(&mut node);
        if !PV && excluded.is_none() {
            self.prune_node(&node)?;
        }

        // 5. The move loop (picker/, move_pruning.rs, extensions.rs, reductions.rs).
        let mut best = self.search_moves::<PV>(&node)?;
        if ply > 0 {
            best.score = pruning::blend_fail_high(best.score, window.beta, node.depth);
        }

        // 6. Store the result, and update the histories (history/updates.rs).
        self.finish_node(&node, &best);
        Continue(best.score)
    }

    #[inline(always)]
    fn init_node<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
        excluded: Option<Move>,
        (entry, keys): (Option<TtEntry>, CorrectionKeys),
    ) -> Node {
        let tt_pv = PV || entry.is_some_and(|entry| entry.tt_pv);
        let StaticEval { raw: raw_eval, corrected: eval, complexity } =
            self.static_eval(entry, ply, tt_pv, keys);
        let last_turn = self.earlier(ply, 2).eval.or(self.earlier(ply, 4).eval);
        self.frame(ply).eval = eval;
        self.frame(ply + 1).killer = None;
        self.frame(ply + 2).cutoffs = 0;
        if excluded.is_none() && entry.is_none_or(|entry| entry.bound.is_none()) {
            self.update_from_eval(ply, eval);
        }
        let pv_move = (ply == 0 && self.root_depth > 1).then(|| self.root.pv_move().mv);
        Node {
            window,
            depth,
            ply,
            is_pv: PV,
            tt_pv,
            cut_node,
            excluded,
            entry,
            tt_move: pv_move.or(entry.and_then(|entry| entry.mv)),
            raw_eval,
            eval,
            complexity,
            improving: eval.is_some() && eval > last_turn,
        }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node) -> ControlFlow<Score, Best> {
        let (ply, ordering) = (node.ply, self.ordering(node.ply));
        self.frame(ply).context = ordering.context;
        let mut picker = MovePicker::new(node.tt_move, self.frame(ply).killer);
        let mut best = Best::new(node.window);

        while let Some(mv) = picker.next(&self.position, self.history, &ordering) {
            if Some(mv) == node.excluded || PV && ply == 0 && !self.root.begin(mv) {
                continue;
            }
            self.prefetch(Some(mv));
            best.count += 1;
            let candidate = self.candidate(node, &ordering, mv, best.count, picker.stage);
            if self.prunes_move(node, &mut best, &ordering, &candidate, &mut picker) {
                continue;
            }
            self.prefetch(picker.peek());
            let extension = self.extension(node, mv)?;

            let nodes_before = self.nodes;
            self.frame(ply).history = candidate.history;
            self.make(ply, mv, best.count);
            let score = self.search_child::<PV>(node, &best, &candidate, extension);
            self.unmake();
            if self.is_stopped {
                return Break(Score::DRAW);
            }
            debug_assert!(score.0.abs() < Score::INFINITE.0);

            let is_new_best = PV && (score > best.window.alpha || best.count == 1);
            if is_new_best {
                self.update_pv(ply, mv);
            }
            if PV && ply == 0 {
                let line = || Line { score, bound: best.window.bound(score), moves: self.pv[0].to_vec() };
                let line = is_new_best.then(line);
                self.root.record(mv, self.nodes - nodes_before, line);
            }
            best.add(mv, score);
            if score >= node.window.beta {
                break;
            }
            self.prune_quiets(node, &mut best, &mut picker);
        }
        match best.count {
            0 if node.excluded.is_some() => Break(node.window.alpha),
            0 if node.eval.is_none() => Break(Score::mated_in(ply)),
            0 => Break(Score::DRAW),
            _ => Continue(best),
        }
    }
}
