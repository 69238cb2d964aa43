//! An efficiently updatable neural network (NNUE).
//!
//! The inputs are the 768 facts "this piece stands on that square". Each side sees them from its own end of
//! the board, and sums their weights into a hidden layer, the accumulator. A move changes at most four
//! facts, so the accumulator is updated, not recomputed. The score is a weighted sum of both accumulators,
//! each value clipped to 0..1 and squared (SCReLU). Where pieces are dropped, further inputs count the pockets.
//! A network may also have a small layer for mobility, threats and the like: see `positional/`.

mod file;
mod kernels;
mod network;
mod positional;
mod refresh_cache;
mod view;

pub use file::NetworkError;
pub use network::{Network, Weights};
pub use positional::PositionalWeights;
pub use view::{INPUTS, View, inputs};

use super::{Evaluator, endgames};
use crate::models::{Changes, Color, Kind, PocketChange, Score};
use crate::variants::{Chess, Position};
use kernels::{Block, Kernel, Task};
use refresh_cache::RefreshCache;
use std::sync::Arc;

/// One position on the way from the root.
#[derive(Clone, Copy)]
struct Step {
    /// The move that led here. The root has none.
    changes: Option<Changes>,
    pocket: Option<PocketChange>,
    /// Whether each side's accumulator is filled in. Many positions are never evaluated, so we wait and see.
    is_ready: [bool; 2],
}

/// The evaluator that asks a [`Network`]. `Nnue::default()` has the one built into the program.
#[derive(Clone)]
pub struct Nnue {
    network: Arc<Network>,
    kernel: kernels::Choice,
    steps: Vec<Step>,
    /// White's and Black's accumulator for each step, end to end.
    accumulators: Vec<Block>,
    cache: RefreshCache,
}

impl Default for Nnue {
    fn default() -> Nnue {
        Nnue::new(Network::built_in())
    }
}

impl Nnue {
    /// An evaluator that uses `network`.
    pub fn new(network: Arc<Network>) -> Nnue {
        let (kernel, cache) = (kernels::Choice::best(), RefreshCache::new());
        Nnue { network, kernel, steps: vec![ROOT], accumulators: Vec::new(), cache }
    }

    #[inline(always)]
    fn offset(&self, step: usize, side: Color) -> usize {
        (2 * step + side.index()) * self.network.blocks()
    }

    /// The latest step whose accumulator can be updated into the present one.
    #[inline(always)]
    fn usable_ancestor(&self, side: Color) -> Option<usize> {
        for (index, step) in self.steps.iter().enumerate().rev() {
            if step.is_ready[side.index()] {
                return Some(index);
            }
            let Changes { lifted, dropped, .. } = step.changes?;
            let is_our_king = lifted.piece.kind() == Kind::King && lifted.piece.color() == side;
            if is_our_king && View::new(side, lifted.square) != View::new(side, dropped.square) {
                return None;
            }
        }
        None
    }

    /// Makes the present accumulator of `side` ready.
    #[inline(always)]
    fn catch_up<P: Position>(&mut self, kernel: impl Kernel, position: &P, side: Color) {
        let (view, last) = (View::new(side, position.board().king(side)), self.steps.len() - 1);
        let blocks = self.network.blocks();
        let Some(ancestor) = self.usable_ancestor(side) else {
            let offset = self.offset(last, side);
            let accumulator = &mut self.accumulators[offset..][..blocks];
            accumulator.copy_from_slice(self.cache.accumulator(
                kernel,
                &self.network,
                view,
                position.board(),
            ));
            self.network.add_pockets(kernel, accumulator, view, position);
            self.steps[last].is_ready[side.index()] = true;
            return;
        };
        for index in ancestor + 1..=last {
            let (from, to) = (self.offset(index - 1, side), self.offset(index, side));
            let (earlier, later) = self.accumulators.split_at_mut(to);
            let step = &mut self.steps[index];
            if let Some(changes) = &step.changes {
                self.network.update(kernel, &earlier[from..][..blocks], &mut later[..blocks], view, changes);
                if let Some(pocket) = step.pocket.filter(|_| P::HAS_DROPS) {
                    self.network.update_pocket(kernel, &mut later[..blocks], view, changes, pocket);
                }
            }
            step.is_ready[side.index()] = true;
        }
    }

    /// The network's own verdict, for any variant that it serves.
    #[inline(always)]
    pub(super) fn output(&mut self, position: &impl Position) -> Score {
        self.kernel.run(Evaluation(self, position))
    }

    /// The move just made has also changed a pocket.
    #[inline(always)]
    pub(super) fn note_pocket(&mut self, change: PocketChange) {
        if let Some(step) = self.steps.last_mut() {
            step.pocket = Some(change);
        }
    }
}

const ROOT: Step = Step { changes: None, pocket: None, is_ready: [false; 2] };

/// One evaluation, as a task that is compiled once for each kernel.
struct Evaluation<'a, P>(&'a mut Nnue, &'a P);

impl<P: Position> Task for Evaluation<'_, P> {
    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Score {
        let Evaluation(nnue, position) = self;
        let (board, us) = (position.board(), position.side_to_move());
        let needed = nnue.offset(nnue.steps.len(), Color::White);
        if nnue.accumulators.len() < needed {
            nnue.accumulators.resize(needed, Block::ZERO);
        }
        for side in Color::ALL {
            nnue.catch_up(kernel, position, side);
        }
        let of =
            |side| &nnue.accumulators[nnue.offset(nnue.steps.len() - 1, side)..][..nnue.network.blocks()];
        nnue.network.output(kernel, [of(us), of(!us)], board, us)
    }
}

impl Evaluator for Nnue {
    fn evaluate(&mut self, position: &Chess) -> Score {
        endgames::evaluate(position, || self.evaluate_for_variant(position))
    }

    fn evaluate_for_variant(&mut self, position: &Chess) -> Score {
        self.output(position)
    }

    fn reset(&mut self, _: &Chess) {
        self.steps.clear();
        self.steps.push(ROOT);
    }

    fn made(&mut self, changes: Changes) {
        self.steps.push(Step { changes: Some(changes), ..ROOT });
    }

    fn unmade(&mut self) {
        self.steps.pop();
        if self.steps.is_empty() {
            self.steps.push(ROOT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn updated_accumulators_equal_recomputed_ones() {
        crate::evaluator::tests::running_total_matches_a_fresh_look(Nnue::default(), Nnue::default());
    }

    #[test]
    fn every_kernel_gives_the_plain_kernels_score() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(2), Chess::start());
        let mut evaluators: Vec<Nnue> =
            kernels::Choice::available().map(|kernel| Nnue { kernel, ..Nnue::default() }).collect();
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 150) {
            let changes = position.make(mv);
            evaluators.iter_mut().for_each(|nnue| nnue.made(changes));
            let scores: Vec<Score> = evaluators.iter_mut().map(|nnue| nnue.output(&position)).collect();
            assert!(scores.iter().all(|score| Some(score) == scores.last()), "{scores:?}");
        }
    }
}
