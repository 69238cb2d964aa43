//! An efficiently updatable neural network (NNUE).
//!
//! The input features are the 768 facts "this piece stands on that square", plus the pockets in crazyhouse and the
//! checks given in three-check. The feature transformer sums the weights of the active features into an accumulator,
//! one from each side's perspective. A move changes only a few features, so the accumulators are updated
//! incrementally. The output layer clips each value to 0..1, squares it (SCReLU) and takes a weighted sum, with the
//! weights of one output bucket. A small parallel layer adds mobility, threats and more: see `positional/`.

mod features;
mod file;
mod network;
mod positional;
mod refresh_cache;
mod simd;

pub use features::Features;
pub use file::NetworkError;
pub use network::{Network, Weights};

use super::Evaluator;
use crate::models::{Color, Delta, Kind, Piece, Score};
use crate::variants::{Position, Variant};
use features::Perspective;
use refresh_cache::RefreshCache;
use simd::{AnyKernel, Block, Kernel, Task};
use std::sync::Arc;

/// One entry of the accumulator stack.
#[derive(Clone, Copy)]
struct Ply {
    /// The move that led here. The root has none.
    delta: Option<Delta>,
    /// Whether each side's accumulator is up to date. Updates are lazy, because many positions are never evaluated.
    is_computed: [bool; 2],
}

const ROOT: Ply = Ply { delta: None, is_computed: [false; 2] };

/// The evaluator that runs a [`Network`]. `Nnue::default()` has the built-in one for chess.
#[derive(Clone)]
pub struct Nnue {
    network: Arc<Network>,
    kernel: AnyKernel,
    stack: Vec<Ply>,
    /// White's and Black's accumulator for each ply of the stack, end to end.
    accumulators: Vec<Block>,
    cache: Box<RefreshCache>,
}

impl Default for Nnue {
    fn default() -> Nnue {
        Nnue::new(Network::built_in(Variant::Chess))
    }
}

impl Nnue {
    /// An evaluator for the variants that `network` supports.
    pub fn new(network: Arc<Network>) -> Nnue {
        let (kernel, cache) = (AnyKernel::fastest(), Box::new(RefreshCache::new(&network)));
        Nnue { network, kernel, stack: vec![ROOT], accumulators: Vec::new(), cache }
    }

    /// Its network.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    #[inline]
    fn offset(&self, ply: usize, side: Color) -> usize {
        (2 * ply + side.index()) * self.network.blocks()
    }

    /// The latest ply from which the accumulator can be updated. There is none past a king move that mirrors the board.
    #[inline(always)]
    fn last_computed(&self, side: Color) -> Option<usize> {
        for (index, ply) in self.stack.iter().enumerate().rev() {
            if ply.is_computed[side.index()] {
                return Some(index);
            }
            let Delta { removed, added, .. } = ply.delta?;
            if added.piece == Piece::new(side, Kind::King)
                && Perspective::new(side, removed?.square) != Perspective::new(side, added.square)
            {
                return None;
            }
        }
        None
    }

    /// Brings the current accumulator of `side` up to date.
    #[inline(always)]
    fn update(&mut self, kernel: impl Kernel, features: Features, side: Color) {
        let (perspective, last) = (Perspective::new(side, features.board.king(side)), self.stack.len() - 1);
        let (network, blocks) = (&*self.network, self.network.blocks());
        let Some(computed) = self.last_computed(side) else {
            let offset = self.offset(last, side);
            let accumulator = &mut self.accumulators[offset..][..blocks];
            accumulator.copy_from_slice(self.cache.refresh(kernel, network, perspective, features.board));
            features
                .for_each_off_board(perspective, |feature| network.add_feature(kernel, accumulator, feature));
            self.stack[last].is_computed[side.index()] = true;
            return;
        };
        for index in computed + 1..=last {
            let (from, to) = (self.offset(index - 1, side), self.offset(index, side));
            let (earlier, later) = self.accumulators.split_at_mut(to);
            let ply = &mut self.stack[index];
            if let Some(mut delta) = ply.delta {
                (delta.pocket, delta.checks) =
                    (features.pockets.and(delta.pocket), features.checks_left.and(delta.checks));
                apply(kernel, network, &earlier[from..][..blocks], &mut later[..blocks], perspective, delta);
            }
            ply.is_computed[side.index()] = true;
        }
    }
}

/// Computes the accumulator `after` a move from the one `before` it. Quiet moves and captures take a single pass.
#[inline(always)]
fn apply(
    kernel: impl Kernel,
    network: &Network,
    before: &[Block],
    after: &mut [Block],
    perspective: Perspective,
    delta: Delta,
) {
    let row = |placed| network.row(perspective.piece(placed));
    let blocks = after.iter_mut().zip(before).zip(row(delta.added));
    match (delta.removed, delta.also_removed) {
        (Some(mover), None) => {
            for (((sum, old), added), removed) in blocks.zip(row(mover)) {
                *sum = kernel.sub(kernel.add(*old, *added), *removed);
            }
        }
        (Some(mover), Some(victim)) => {
            for ((((sum, old), added), removed), captured) in blocks.zip(row(mover)).zip(row(victim)) {
                *sum = kernel.sub(kernel.sub(kernel.add(*old, *added), *removed), *captured);
            }
        }
        (None, _) => blocks.for_each(|((sum, old), added)| *sum = kernel.add(*old, *added)),
    }
    if let Some(rook) = delta.also_added {
        network.add_feature(kernel, after, perspective.piece(rook));
    }
    match delta.pocket.and_then(|(piece, count)| perspective.pocket(piece, count)) {
        Some(feature) if delta.removed.is_none() => network.remove_feature(kernel, after, feature),
        Some(feature) => network.add_feature(kernel, after, feature),
        None => {}
    }
    if let Some(feature) = delta.checks.and_then(|count| perspective.checks(delta.added.piece.color(), count))
    {
        network.add_feature(kernel, after, feature);
    }
}

/// One evaluation, which is compiled once for each SIMD kernel.
struct Forward<'a, P>(&'a mut Nnue, &'a P);

impl<P: Position> Task for Forward<'_, P> {
    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Score {
        let Forward(nnue, position) = self;
        let (features, us) = (Features::of(position, nnue.network.variant), position.side_to_move());
        let needed = nnue.offset(nnue.stack.len(), Color::White);
        if nnue.accumulators.len() < needed {
            nnue.accumulators.resize(needed, Block::ZERO);
        }
        for side in Color::ALL {
            nnue.update(kernel, features, side);
        }
        let of =
            |side| &nnue.accumulators[nnue.offset(nnue.stack.len() - 1, side)..][..nnue.network.blocks()];
        nnue.network.output(kernel, [of(us), of(!us)], features)
    }
}

impl<P: Position> Evaluator<P> for Nnue {
    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> Score {
        debug_assert!(Network::check_compatible(self.network.variant, position.variant()).is_ok());
        self.kernel.run(Forward(self, position))
    }

    fn reset(&mut self, _: &P) {
        self.stack.clear();
        self.stack.push(ROOT);
    }

    #[inline]
    fn push(&mut self, delta: Delta) {
        self.stack.push(Ply { delta: Some(delta), ..ROOT });
    }

    #[inline]
    fn pop(&mut self) {
        debug_assert!(self.stack.len() > 1, "the root has no move to take back");
        self.stack.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::tests::incremental_equals_from_scratch;
    use crate::variants::{AnyPosition, Chess};

    #[test]
    fn updated_accumulators_equal_refreshed_ones() {
        let full_pockets = "r3k2r/8/8/8/8/8/8/R3K2R[QNNPPPPPPPPPqbbppppppp] w KQkq - 0 1";
        let variants = [Variant::Chess960, Variant::Crazyhouse, Variant::ThreeCheck];
        let starts = (0..30).map(|game| AnyPosition::numbered_start(variants[game as usize % 3], game * 47));
        for start in starts.chain(AnyPosition::from_fen(Variant::Crazyhouse, full_pockets)) {
            let nnue = Nnue::new(Network::built_in(start.variant()));
            incremental_equals_from_scratch(start, nnue);
        }
    }

    #[test]
    fn a_knight_in_hand_counts_for_whoever_holds_it() {
        let [ours, theirs] = ["N", "n"].map(|pocket| {
            let fen = format!("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[{pocket}] w KQkq - 0 1");
            let position = AnyPosition::from_fen(Variant::Crazyhouse, &fen).unwrap();
            Nnue::new(Network::built_in(Variant::Crazyhouse)).evaluate_once(&position)
        });
        assert!(ours - theirs > 200, "{ours} {theirs}");
    }

    #[test]
    fn every_kernel_gives_the_scalar_kernels_score() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(2), Chess::start());
        let mut evaluators: Vec<Nnue> =
            AnyKernel::available().map(|kernel| Nnue { kernel, ..Nnue::default() }).collect();
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 150) {
            let delta = position.make(mv);
            evaluators.iter_mut().for_each(|nnue| Evaluator::<Chess>::push(nnue, delta));
            let scores: Vec<Score> = evaluators.iter_mut().map(|nnue| nnue.evaluate(&position)).collect();
            assert!(scores.iter().all(|score| Some(score) == scores.last()), "{scores:?}");
        }
    }
}
