//! Singular extensions: a move that is far better than all others is searched deeper.

use super::node::{Node, Window};
use super::worker::Worker;
use super::{Bound, params};
use crate::models::{Move, Score};
use crate::rules::variants::Position;
use std::ops::ControlFlow::{self, Break, Continue};

impl<P: Position> Worker<'_, P> {
    /// The extra plies for `mv`. A TT move gets some if it is singular: no other move comes near its score.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, mv: Move) -> ControlFlow<Score, i32> {
        let Node { window, depth, ply, .. } = *node;
        // The limit on the ply keeps extensions from feeding each other for ever.
        let may_extend = depth >= params::singular_depth() && (1..2 * self.iteration as usize).contains(&ply);
        let Some(entry) = node.entry.filter(|entry| may_extend && entry.mv == Some(mv)) else {
            return Continue(0);
        };
        let is_trusted = matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && entry.depth >= depth - params::singular_entry_slack();
        if !is_trusted || entry.score.is_proven() {
            return Continue(0);
        }
        let bar = entry.score - depth * (1 + i32::from(node.tt_pv && !node.is_pv));
        let others =
            self.search::<false>(Window::above(bar - 1), (depth - 1) / 2, ply, node.cut_node, Some(mv));
        let shortfall = bar - others;
        if shortfall > 0 {
            let double = !node.is_pv && shortfall > params::double_extension_margin();
            let triple = double && !mv.is_noisy() && shortfall > params::triple_extension_margin();
            return Continue(1 + i32::from(double) + i32::from(triple));
        }
        // Multi-cut: a second move reaches beta too, so one of them will hold.
        if others >= window.beta && !others.is_proven() && !node.is_pv {
            return Break(others);
        }
        // Negative extension: some other move will probably cut off as well.
        Continue(if entry.score >= window.beta || node.cut_node { -params::negative_extension() } else { 0 })
    }
}
