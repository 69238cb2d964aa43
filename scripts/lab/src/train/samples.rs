//! Training positions, packed into 32 bytes each so that hundreds of millions fit in memory.

use super::targets::Blend;
use crate::games;
use logic::evaluator::nnue::{Features, Network};
use logic::models::{Bitboard, Board, Color, Kind, Piece, Pockets};
use logic::variants::{AnyPosition, Position, Variant};
use std::num::NonZeroU8;
use std::path::PathBuf;

const MAX_PIECES: usize = 32;
/// One game in this many is held out. Whole games, because the positions of a game are correlated.
/// The number is prime, so that it does not alias with self-play's colours or played-out games.
const HELD_OUT: usize = 53;

#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each piece on the board, and then for each in a pocket.
    pieces: [u8; MAX_PIECES / 2],
    /// One more than the number of pieces in the pockets, if the game has them.
    in_pockets: Option<NonZeroU8>,
    side_to_move: Color,
    checks_left: Option<(NonZeroU8, u8)>,
    /// The win probability that the network should give.
    pub target: f32,
}

/// The active features of a sample.
#[derive(Default)]
pub struct Active {
    /// For the side to move, and for the other side.
    pub perspectives: [Vec<usize>; 2],
    pub positional: Vec<usize>,
    pub bucket: usize,
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

impl Sample {
    /// `None` if the position has too many pieces.
    pub fn new(position: &AnyPosition, variant: Variant, target: f32) -> Option<Sample> {
        let Features { board, side_to_move, pockets, checks_left } = Features::of(position, variant);
        let all = Color::ALL.into_iter().flat_map(|side| Pockets::KINDS.map(|kind| Piece::new(side, kind)));
        let held = all.flat_map(|piece| {
            std::iter::repeat_n(piece, pockets.map_or(0, |pockets| pockets.count(piece)).into())
        });
        let mut pieces = [0; _];
        for (slot, piece) in board.placed().map(|placed| placed.piece).chain(held).enumerate() {
            *pieces.get_mut(slot / 2)? |= (piece.index() as u8) << (slot % 2 * 4);
        }
        let in_pockets = pockets.and_then(|pockets| NonZeroU8::new(1 + pockets.len() as u8));
        let checks_left = checks_left.and_then(|[white, black]| Some((NonZeroU8::new(white)?, black)));
        Some(Sample { occupied: board.occupied(), pieces, in_pockets, side_to_move, checks_left, target })
    }

    /// Lists its features with the engine's own code.
    pub fn unpack(&self, buckets: usize, has_positional: bool, active: &mut Active) {
        let packed = u128::from_le_bytes(self.pieces);
        let mut pieces = (0..MAX_PIECES)
            .map(|slot| (packed >> (4 * slot)) as usize & 15)
            .map(|index| Piece::new(Color::ALL[index % 2], Kind::ALL[index / 2]));
        let (mut board, mut pockets) = (Board::EMPTY, Pockets::default());
        self.occupied.into_iter().for_each(|square| board.set(square, pieces.next()));
        let held = self.in_pockets.map_or(0, |count| count.get() - 1);
        pieces.take(held.into()).for_each(|piece| pockets.set(piece, pockets.count(piece) + 1));
        let (us, checks_left) =
            (self.side_to_move, self.checks_left.map(|(white, black)| [white.get(), black]));
        let features = Features {
            board: &board,
            side_to_move: us,
            pockets: self.in_pockets.map(|_| &pockets),
            checks_left,
        };
        for (list, side) in active.perspectives.iter_mut().zip([us, !us]) {
            list.clear();
            features.for_each(side, |feature| list.push(feature));
        }
        active.positional.clear();
        if has_positional {
            features.for_each_positional(|feature| active.positional.push(feature));
        }
        active.bucket = features.output_bucket(buckets);
    }
}

/// The samples for training, and those for validation.
pub fn load(files: &[PathBuf], variant: Variant, blend: Blend) -> anyhow::Result<[Vec<Sample>; 2]> {
    let mut sets = [Vec::new(), Vec::new()];
    for file in files {
        let mut number = 0;
        games::read(file, |game| {
            let played = game.start.variant();
            anyhow::ensure!(
                Network::check_compatible(variant, played).is_ok(),
                "it has games of {played}, and the network is for {variant}"
            );
            let set = &mut sets[usize::from(number % HELD_OUT == 1)];
            number += 1;
            let targets = blend.targets(&game);
            game.for_each_quiet(|position, _, ply| {
                set.extend(targets[ply].and_then(|target| Sample::new(position, variant, target)));
            })
        })?;
    }
    anyhow::ensure!(sets.iter().all(|set| !set.is_empty()), "there are too few games to train on");
    Ok(sets)
}
