//! A cache for refreshes (a "Finny table"). A king that crosses the middle of the board mirrors its side's perspective, and
//! so changes every feature. The last board seen from that perspective is usually only a few moves away.

use super::simd::{Block, Kernel};
use super::{Network, Perspective};
use crate::models::{Board, Color, Kind, Piece, Placed};

/// For each perspective, a board and the accumulator of its pieces.
#[derive(Clone)]
pub(super) struct RefreshCache([(Board, Vec<Block>); Perspective::COUNT]);

impl RefreshCache {
    pub fn new(network: &Network) -> RefreshCache {
        RefreshCache(std::array::from_fn(|_| (Board::EMPTY, network.weights.feature_biases.clone())))
    }

    /// The accumulator of `board`, without pockets or checks.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        kernel: impl Kernel,
        network: &Network,
        perspective: Perspective,
        board: &Board,
    ) -> &[Block] {
        let (seen, accumulator) = &mut self.0[perspective.index()];
        let mut changed = seen.color(Color::White) ^ board.color(Color::White);
        for kind in Kind::ALL {
            changed |= seen.kind(kind) ^ board.kind(kind);
        }
        let feature =
            |piece: Option<Piece>, square| Some(perspective.piece(Placed { piece: piece?, square }));
        for square in changed & seen.occupied() {
            if let Some(feature) = feature(seen.piece_on(square), square) {
                network.remove_feature(kernel, accumulator, feature);
            }
        }
        for square in changed & board.occupied() {
            if let Some(feature) = feature(board.piece_on(square), square) {
                network.add_feature(kernel, accumulator, feature);
            }
        }
        seen.clone_from(board);
        accumulator
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::nnue::simd::Scalar;
    use crate::variants::{Chess, Position, Variant};

    #[test]
    fn it_gives_the_sum_of_the_rows() {
        let network = Network::built_in(Variant::Chess);
        let mut cache = RefreshCache::new(&network);
        let (mut random, mut position) = (fastrand::Rng::with_seed(4), Chess::start());
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 150) {
            position.make(mv);
            let (board, side) = (position.board(), Color::ALL[random.usize(..2)]);
            let (perspective, mut plain) =
                (Perspective::new(side, board.king(side)), network.weights.feature_biases.clone());
            board
                .placed()
                .for_each(|placed| network.add_feature(Scalar, &mut plain, perspective.piece(placed)));
            assert!(
                cache.refresh(Scalar, &network, perspective, board) == plain,
                "move {}",
                position.move_number()
            );
        }
    }
}
