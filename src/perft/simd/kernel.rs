//! The loops over a batch: all the code that is compiled once for each back end.

use super::batch::Batch;
use super::castling::Castles;
use super::check_info::CheckInfo;
use super::expand::expand;
use super::filter::MoveFilter;
use super::lanes::Lanes;
use super::move_queue::QueueRows;
use super::{Counts, count, two_ply};

/// A back end's entry point.
pub type Kernel = fn(KernelTask<'_>);

/// Which moves an expansion may count in bulk instead of making them.
#[derive(Clone, Copy)]
pub enum Merge {
    None,
    /// Those after which the opponent's move count can be computed from the parent.
    LastTwoPlies,
    /// Those that give no check, at the last ply of a perft with stats.
    NonChecks,
}

impl Counts {
    /// The sum is signed and wraps, because a negative correction may come before the count that it corrects.
    #[inline(always)]
    pub(super) fn add_nodes<L: Lanes>(&mut self, nodes: L) {
        self.nodes = self.nodes.wrapping_add_signed((nodes.sum() as i64).into());
    }
}

pub struct KernelTask<'a> {
    pub batch: &'a Batch,
    /// The side to move's, then the opponent's.
    pub castles: [&'a Castles; 2],
    pub counts: &'a mut Counts,
    pub work: Work<'a>,
}

pub enum Work<'a> {
    /// Adds the legal moves of all positions to the nodes.
    CountMoves,
    /// Adds the positions themselves to the nodes, checks and mates.
    Classify,
    /// Expands positions from `next_row` on until `children` is full, and counts their moves by type.
    Expand { next_row: &'a mut usize, merge: Merge, rows: &'a mut QueueRows, children: &'a mut Batch },
}

impl KernelTask<'_> {
    #[inline(always)]
    pub fn run<L: Lanes>(self) {
        let Self { batch, castles: [ours, theirs], counts, work } = self;
        match work {
            Work::CountMoves => counts.add_nodes(count_moves::<L>(batch, ours)),
            Work::Classify => classify::<L>(batch, ours, counts),
            Work::Expand { next_row, merge, rows, children } => {
                children.clear();
                while *next_row < batch.len() && !children.is_full() {
                    let (boards, _) = batch.read::<L>(*next_row);
                    *next_row += L::WIDTH;
                    // Each arm is compiled for its own filter, so the masks that it leaves empty cost nothing.
                    match merge {
                        Merge::None => expand(boards, MoveFilter::everything(), ours, rows, children, counts),
                        Merge::LastTwoPlies => {
                            expand(boards, two_ply::filter(&boards, theirs), ours, rows, children, counts)
                        }
                        Merge::NonChecks => {
                            expand(boards, MoveFilter::checks_only(&boards), ours, rows, children, counts)
                        }
                    }
                }
                children.pad::<L>();
            }
        }
    }
}

#[inline(always)]
fn count_moves<L: Lanes>(batch: &Batch, castles: &Castles) -> L {
    let mut total = L::zero();
    for row in (0..batch.len()).step_by(L::WIDTH) {
        let (boards, weights) = batch.read::<L>(row);
        total = total.plus(count::legal_moves(&boards, &CheckInfo::of(&boards), castles).times(weights));
    }
    total
}

#[inline(always)]
fn classify<L: Lanes>(batch: &Batch, castles: &Castles, counts: &mut Counts) {
    let (mut nodes, mut checks, mut mates) = (L::zero(), L::zero(), L::zero());
    for row in (0..batch.len()).step_by(L::WIDTH) {
        let (boards, weights) = batch.read::<L>(row);
        let info = CheckInfo::of(&boards);
        let checked = weights.if_any(info.checkers);
        nodes = nodes.plus(weights);
        if checked.any() {
            checks = checks.plus(checked);
            mates = mates.plus(checked.if_none(count::legal_moves(&boards, &info, castles)));
        }
    }
    counts.add_nodes(nodes);
    counts.checks += u128::from(checks.sum());
    counts.mates += u128::from(mates.sum());
}
