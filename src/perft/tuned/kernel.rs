//! The loops over a batch: all the code that is compiled once for each back end.

use super::batch::Batch;
use super::castling::Castles;
use super::expand::Expansion;
use super::lanes::Lanes;
use super::safety::Safety;
use super::sieve::Sieve;
use super::worklist::Rows;
use super::{count, replies};

/// A back end's way to run a task.
pub type Kernel = fn(Task<'_>);

/// Which moves an expansion may count together instead of playing each.
#[derive(Clone, Copy)]
pub enum Merge {
    Nothing,
    /// Those whose replies can be counted without playing them.
    ForReplies,
    /// Those that give no check, at the last ply of a breakdown.
    ForChecks,
}

#[derive(Default)]
pub struct Totals {
    pub nodes: u64,
    pub captures: u64,
    pub en_passant: u64,
    pub castles: u64,
    pub promotions: u64,
    pub checks: u64,
    pub mates: u64,
}

impl Totals {
    /// It wraps, because a negative correction may come before the count that it corrects.
    #[inline(always)]
    pub fn add_nodes<L: Lanes>(&mut self, nodes: L) {
        self.nodes = self.nodes.wrapping_add(nodes.sum());
    }
}

pub struct Task<'a> {
    pub batch: &'a Batch,
    /// Those of the side to move in the batch, then the opponent's.
    pub castles: [&'a Castles; 2],
    pub totals: &'a mut Totals,
    pub work: Work<'a>,
}

pub enum Work<'a> {
    /// Adds the legal moves of all positions to the nodes.
    CountMoves,
    /// Adds the positions themselves to the nodes, checks and mates.
    Classify,
    /// Expands positions from `next_row` on until `children` is full, and adds up the kinds of move.
    Expand { next_row: &'a mut usize, merge: Merge, rows: &'a mut Rows, children: &'a mut Batch },
}

impl Task<'_> {
    #[inline(always)]
    pub fn run<L: Lanes>(self) {
        let Self { batch, castles: [ours, theirs], totals, work } = self;
        match work {
            Work::CountMoves => totals.add_nodes(count_moves::<L>(batch, ours)),
            Work::Classify => classify::<L>(batch, ours, totals),
            Work::Expand { next_row, merge, rows, children } => {
                children.clear();
                while *next_row < batch.len() && !children.is_full() {
                    let (boards, _) = batch.read::<L>(*next_row);
                    *next_row += L::WIDTH;
                    // Each arm is compiled for its own sieve, without the parts that the sieve leaves empty.
                    match merge {
                        Merge::Nothing => {
                            Expansion::new(boards, Sieve::everything(), rows, children, totals).run(ours)
                        }
                        Merge::ForReplies => {
                            let sieve = replies::sieve(&boards, theirs);
                            Expansion::new(boards, sieve, rows, children, totals).run(ours)
                        }
                        Merge::ForChecks => {
                            Expansion::new(boards, Sieve::for_checks(&boards), rows, children, totals)
                                .run(ours)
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
        total = total.plus(count::legal_moves(&boards, &Safety::of(&boards), castles).times(weights));
    }
    total
}

#[inline(always)]
fn classify<L: Lanes>(batch: &Batch, castles: &Castles, totals: &mut Totals) {
    let (mut nodes, mut checks, mut mates) = (L::zero(), L::zero(), L::zero());
    for row in (0..batch.len()).step_by(L::WIDTH) {
        let (boards, weights) = batch.read::<L>(row);
        let safety = Safety::of(&boards);
        let checked = weights.if_any(safety.checkers);
        nodes = nodes.plus(weights);
        if checked.any() {
            checks = checks.plus(checked);
            mates = mates.plus(checked.if_none(count::legal_moves(&boards, &safety, castles)));
        }
    }
    totals.add_nodes(nodes);
    totals.checks += checks.sum();
    totals.mates += mates.sum();
}
