//! How deep each move is searched: extensions for the critical ones, reductions for the unlikely ones.

use super::history::{Arrival, Context};
use super::node::{Node, Window};
use super::worker::Worker;
use super::{Bound, MAX_PLY};
use crate::generators::attacks;
use crate::models::{Move, Score};
use crate::rules::variants::{Position, Variant};
use std::ops::ControlFlow::{self, Break, Continue};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
/// 32 × ln(n) for small n, in integers so that every machine searches the same tree.
const LOGARITHMS: [i32; 64] = logarithms();

/// A move's reduction grows with ln(depth) × ln(its number), from this start and by this many hundredths.
const QUIET_REDUCTION: (i32, i32) = (820, 42);
const NOISY_REDUCTION: (i32, i32) = (-100, 36);
/// So much history is worth a ply.
const HISTORY_PER_PLY: i32 = 11_000;
/// Where a cutoff is expected, it should have come from an early move.
const CUT_NODE_REDUCTION: i32 = 3 * PLY / 2;
/// For each sign that a late move is in vain: we are losing ground, it is quiet where a capture was best, or
/// more than so many of its siblings have been refuted.
const BAD_SIGN_REDUCTION: i32 = 3 * PLY / 4;
const MANY_CUTOFFS: u32 = 2;
/// Mistakes cost most on the principal variation, and checks are often the start of something.
const FORMER_PV_RELIEF: i32 = PLY;
const PV_RELIEF: i32 = PLY / 2;
const CHECK_RELIEF: i32 = PLY;
/// A reduced move that beats the best by this much gets an extra ply, and one that barely does loses one.
const SURPRISE: i32 = 45;
const NO_SURPRISE: i32 = 8;

/// Shallower than this, asking whether the hash move is singular costs more than it tells.
const SINGULAR_DEPTH: i32 = 6;
/// An entry that is shallower by more than this says too little about the hash move.
const SINGULAR_ENTRY_SLACK: i32 = 3;
/// The plies taken from a hash move that is not singular, where some other move will probably cut off too.
const COMMONPLACE_REDUCTION: i32 = 2;
/// If all other moves fall this much further short, the hash move gets a second ply, and a quiet one a third.
const DOUBLE_EXTENSION: i32 = 16;
const TRIPLE_EXTENSION: i32 = 90;

/// Without a hash move the node was never important, and its moves are badly ordered: spend a ply less.
const UNKNOWN_NODE_DEPTH: i32 = 4;
/// A move that was reduced by so many plies and then gained ground gets one back.
const HINDSIGHT_REDUCTION: i32 = 3;

const fn logarithms() -> [i32; 64] {
    let (mut table, mut logarithm, mut n) = ([0; 64], 0.0, 2);
    while n < 64 {
        // ln(n) - ln(n - 1) is very nearly 1 / (n - ½).
        logarithm += 1.0 / (n as f64 - 0.5);
        table[n] = (32.0 * logarithm + 1.0) as i32;
        n += 1;
    }
    table
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    /// It is never pruned: a check, where checks are counted.
    pub is_urgent: bool,
    /// From the depth, its number and its history, in fractions of a ply.
    reduction: i32,
}

impl Candidate {
    /// About how deep the move would be searched.
    #[inline(always)]
    pub fn likely_depth(&self, node: &Node) -> i32 {
        (node.depth - self.reduction / PLY).clamp(0, node.depth)
    }
}

impl<P: Position> Worker<'_, P> {
    #[inline(always)]
    pub(super) fn adjust_depth(&self, node: &mut Node) {
        if self.is_exhaustive {
            return;
        }
        let parent = self.earlier(node.ply, 1);
        if let (Some(ours), Some(theirs), None) = (node.eval, parent.eval, node.excluded) {
            node.depth += i32::from(parent.reduction >= HINDSIGHT_REDUCTION && ours < -theirs);
        }
        if node.hash_move.is_none() && node.depth >= UNKNOWN_NODE_DEPTH && (node.is_pv || node.expects_cutoff)
        {
            node.depth -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn size_up(&self, node: &Node, context: &Context, mv: Move, number: i32) -> Candidate {
        let (board, tables) = (self.position.board(), &self.memory.history);
        let (history, (start, growth)) = if mv.is_noisy() {
            (tables.noisy(board, mv), NOISY_REDUCTION)
        } else {
            (tables.quiet(context, mv, Arrival::of(board, mv)), QUIET_REDUCTION)
        };
        let logarithm = |n: i32| LOGARITHMS[(n as usize).min(63)];
        let reduction = start + logarithm(node.depth) * logarithm(number) * growth / 100
            - history * PLY / HISTORY_PER_PLY;
        Candidate { mv, number, history, is_urgent: self.is_counted_check(mv), reduction }
    }

    /// True for a direct check in three-check.
    #[inline(always)]
    pub(super) fn is_counted_check(&self, mv: Move) -> bool {
        let board = self.position.board();
        self.position.variant() == Variant::ThreeCheck
            && board.piece_on(mv.from()).is_some_and(|piece| {
                attacks::of(piece, mv.to(), board.occupied()).contains(board.king(!piece.color()))
            })
    }

    /// The extra plies for `mv`. A hash move gets some if it is singular: no other move comes near its score.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, mv: Move) -> ControlFlow<Score, i32> {
        let Node { window, depth, ply, .. } = *node;
        // The limit on the ply keeps extensions from feeding each other for ever.
        let may_extend = depth >= SINGULAR_DEPTH && (1..2 * self.iteration as usize).contains(&ply);
        let Some(entry) = node.entry.filter(|entry| may_extend && entry.mv == Some(mv)) else {
            return Continue(0);
        };
        let is_trusted = matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && entry.depth >= depth - SINGULAR_ENTRY_SLACK;
        if !is_trusted || entry.score.is_proven() {
            return Continue(0);
        }
        let bar = entry.score - depth * (1 + i32::from(node.was_pv && !node.is_pv));
        let others =
            self.search::<false>(Window::above(bar - 1), (depth - 1) / 2, ply, node.expects_cutoff, Some(mv));
        let shortfall = bar - others;
        Continue(match () {
            _ if shortfall > TRIPLE_EXTENSION && !node.is_pv && !mv.is_noisy() => 3,
            _ if shortfall > DOUBLE_EXTENSION && !node.is_pv => 2,
            _ if shortfall > 0 => 1,
            // A second move reaches beta too, so one of them will hold.
            _ if others >= window.beta && !others.is_proven() && !node.is_pv => return Break(others),
            _ if entry.score >= window.beta || node.expects_cutoff => -COMMONPLACE_REDUCTION,
            _ => 0,
        })
    }

    /// The plies taken off a late move, which has just been made.
    #[inline(always)]
    fn reduction(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let best_is_noisy = node.hash_move.is_some_and(Move::is_noisy) && !candidate.mv.is_noisy();
        let hints = [
            (node.expects_cutoff, CUT_NODE_REDUCTION),
            (!node.is_improving, BAD_SIGN_REDUCTION),
            (best_is_noisy, BAD_SIGN_REDUCTION),
            (self.frame(node.ply + 1).cutoffs > MANY_CUTOFFS, BAD_SIGN_REDUCTION),
            (node.was_pv, -FORMER_PV_RELIEF),
            (node.is_pv, -PV_RELIEF),
            (self.position.in_check(), -CHECK_RELIEF),
            (candidate.is_urgent, -CHECK_RELIEF),
        ];
        (candidate.reduction
            + hints.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum::<i32>())
            / PLY
    }

    /// Searches the move that has just been made: cheaply at first, and in full only if it looks good.
    #[inline(always)]
    pub(super) fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        extension: i32,
        best: Score,
    ) -> Score {
        let (mut depth, ply) = ((node.depth - 1 + extension).min(MAX_PLY as i32), node.ply + 1);
        let test = Window::above(window.alpha).flipped();
        let is_first = candidate.number == 1;
        let mut score = Score::INFINITE;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.ply == 0) && !self.is_exhaustive {
            let reduced = (depth - self.reduction(node, candidate)).clamp(1, depth + 1);
            self.frame(node.ply).reduction = depth - reduced;
            score = -self.search::<false>(test, reduced, ply, true, None);
            self.frame(node.ply).reduction = 0;
            if score > window.alpha && reduced < depth {
                depth +=
                    i32::from(score > best + SURPRISE + 2 * depth) - i32::from(score < best + NO_SURPRISE);
                if reduced < depth {
                    score = -self.search::<false>(test, depth, ply, !node.expects_cutoff, None);
                }
            }
        } else if !(PV && is_first) {
            score = -self.search::<false>(test, depth, ply, !node.expects_cutoff, None);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(window.flipped(), depth, ply, false, None);
        }
        score
    }
}
