//! A cache for refreshes (a "Finny table"). A king that crosses the middle of the board mirrors its side's view, and
//! so changes every input. The last board seen in that view is usually only a few moves away.

use super::kernels::{Block, Kernel};
use super::{Network, View};
use crate::models::{Board, Color, Kind, Piece, Placed};

/// For each view, a board and the accumulator of its pieces.
#[derive(Clone)]
pub(super) struct RefreshCache([(Board, Vec<Block>); View::COUNT]);

impl RefreshCache {
    pub fn new() -> RefreshCache {
        RefreshCache(std::array::from_fn(|_| (Board::EMPTY, Vec::new())))
    }

    /// The accumulator of `board`, without any pockets.
    #[inline(always)]
    pub fn accumulator(
        &mut self,
        kernel: impl Kernel,
        network: &Network,
        view: View,
        board: &Board,
    ) -> &[Block] {
        let (seen, accumulator) = &mut self.0[view.index()];
        if accumulator.is_empty() {
            accumulator.clone_from(&network.hidden_biases);
        }
        let mut changed = seen.color(Color::White) ^ board.color(Color::White);
        for kind in Kind::ALL {
            changed |= seen.kind(kind) ^ board.kind(kind);
        }
        let input = |piece: Option<Piece>, square| Some(view.input(Placed { piece: piece?, square }));
        for square in changed & seen.occupied() {
            if let Some(input) = input(seen.piece_on(square), square) {
                network.switch_off(kernel, accumulator, input);
            }
        }
        for square in changed & board.occupied() {
            if let Some(input) = input(board.piece_on(square), square) {
                network.switch_on(kernel, accumulator, input);
            }
        }
        seen.clone_from(board);
        accumulator
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::nnue::kernels::Plain;
    use crate::variants::{Chess, Position};

    #[test]
    fn it_gives_the_sum_of_the_rows() {
        let (network, mut cache) = (Network::built_in(), RefreshCache::new());
        let (mut random, mut position) = (fastrand::Rng::with_seed(4), Chess::start());
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 150) {
            position.make(mv);
            let (board, side) = (position.board(), Color::ALL[random.usize(..2)]);
            let (view, mut plain) = (View::new(side, board.king(side)), network.hidden_biases.clone());
            board.placed().for_each(|placed| network.switch_on(Plain, &mut plain, view.input(placed)));
            assert!(
                cache.accumulator(Plain, &network, view, board) == plain,
                "move {}",
                position.move_number()
            );
        }
    }
}
