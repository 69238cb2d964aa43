//! The positional layer: a small hidden layer in parallel with the accumulators. The two outputs are added.
//!
//! Mobility, threats, king safety and pawn structure all follow from where the pieces stand, but one hidden
//! layer needs billions of positions to work them out. Here they are features. A move can change any of them, so this
//! layer is summed from scratch for each position.

mod king;
mod pawns;
mod pieces;
mod side;
mod tables;
#[cfg(test)]
mod tests;
mod variants;

use super::Features;
use side::Side;
use tables::{PER_SIDE, PER_SIDE_WITH_CHECKS, PER_SIDE_WITH_DROPS};

/// The features of the side to move, as many of the other side, and then both sides' features for the variant.
#[inline(always)]
pub(super) fn count(has_drops: bool, counts_checks: bool) -> usize {
    2 * (PER_SIDE
        + usize::from(has_drops) * PER_SIDE_WITH_DROPS
        + usize::from(counts_checks) * PER_SIDE_WITH_CHECKS)
}

#[inline(always)]
pub(super) fn for_each_feature(features: Features, mut visit: impl FnMut(usize)) {
    let Features { board, side_to_move: us, .. } = features;
    let mut sides = [Side::new(board, us, 0), Side::new(board, !us, PER_SIDE)];
    let [ours, theirs] = &mut sides;
    pieces::activity(board, ours, theirs, &mut visit);
    pieces::activity(board, theirs, ours, &mut visit);
    for (index, side, enemy) in [(0, &*ours, &*theirs), (1, &*theirs, &*ours)] {
        pieces::threats(board, side, enemy, &mut visit);
        let danger = king::safety(board, side, enemy, &mut visit);
        pawns::structure(board, side, enemy, &mut visit);
        if let Some(pockets) = features.pockets {
            let first = 2 * PER_SIDE + index * PER_SIDE_WITH_DROPS;
            variants::drops(
                board,
                pockets,
                side,
                enemy,
                &danger,
                #[inline(always)]
                |feature| visit(first + feature),
            );
        } else if let Some(left) = features.checks_left {
            let first = 2 * PER_SIDE + index * PER_SIDE_WITH_CHECKS;
            variants::checks(
                board,
                left[enemy.color.index()],
                side,
                enemy,
                &danger,
                #[inline(always)]
                |feature| visit(first + feature),
            );
        }
    }
}
