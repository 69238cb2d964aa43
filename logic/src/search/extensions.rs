//! Singular extensions: a move that is far better than all others is searched deeper.

use super::node::Node;
use super::params::{self, margin};
use super::window::Window;
use super::worker::Worker;
use crate::models::{Bound, Move, Score};
use crate::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

impl<P: Position> Worker<'_, P> {
    /// The extra plies for `mv`. A TT move gets some if it is singular: no other move comes near its score.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, mv: Move) -> ControlFlow<Score, i32> {
        let Node { window, depth, ply, .. } = *node;
        // The limit on the ply prevents a search explosion.
        let may_extend = (1..2 * self.root_depth as usize).contains(&ply);
        let Some(entry) = node.entry.filter(|entry| may_extend && entry.mv == Some(mv)) else {
            return Continue(0);
        };
        if !matches!(entry.bound, Some(Bound::Lower | Bound::Exact)) || entry.score.is_decisive() {
            return Continue(0);
        }
        if depth < params::singular_depth() + i32::from(node.tt_pv) {
            // Too shallow for a singular search. A move that failed high despite a low eval is probably singular.
            let threshold = window.alpha - margin::<P>(params::shallow_extension_margin());
            return Continue(i32::from(node.cut_node && node.eval.is_some_and(|eval| eval <= threshold)));
        }
        if entry.depth < depth - params::singular_entry_slack() {
            return Continue(0);
        }
        let per_ply = params::singular_margin() * (1 + i32::from(node.tt_pv && !node.is_pv));
        let singular_beta = (entry.score - margin::<P>(depth * per_ply) / 16).clamp_to_eval();
        let singular_score = self.search::<false>(
            Window::above(singular_beta - 1),
            (depth - 1) / 2,
            ply,
            node.cut_node,
            Some(mv),
        );
        if singular_score < singular_beta {
            let shortfall = singular_beta
                - singular_score
                - margin::<P>(params::pv_extension_margin()) * i32::from(node.is_pv);
            let double = shortfall > margin::<P>(params::double_extension_margin());
            let triple = !mv.is_noisy() && shortfall > margin::<P>(params::triple_extension_margin());
            return Continue(1 + i32::from(double) + i32::from(triple && !node.is_pv));
        }
        // Multi-cut: a second move reaches beta too, so one of them will hold.
        if singular_score >= window.beta && !singular_score.is_decisive() && !node.is_pv {
            return Break(singular_score);
        }
        // Negative extension: some other move will probably cut off as well.
        Continue(if entry.score >= window.beta || node.cut_node { -params::negative_extension() } else { 0 })
    }
}
