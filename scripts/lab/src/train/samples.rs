//! Training positions, packed into 32 bytes each so that hundreds of millions fit in memory.

use super::targets::Blend;
use crate::games;
use logic::evaluator::nnue::{View, Weights, inputs};
use logic::models::{Bitboard, Board, Color, Kind, Piece, Pockets, Square};
use logic::variants::{AnyPosition, Position, Variant};
use std::path::PathBuf;

pub const MOST_PIECES: usize = 32;
/// One game in this many is held out. Whole games, because the positions of a game give each other away.
/// The number is prime, so that it keeps step with no rhythm of self-play.
const HELD_OUT: usize = 53;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The board in the view of the side to move. Four bits for each piece on it, and then for each in a pocket.
    occupied: Bitboard,
    pieces: [u8; MOST_PIECES / 2],
    in_pockets: u8,
    /// What turns an input of this view into the other side's.
    to_other_view: u8,
    /// The chance of winning that the network should give.
    pub target: f32,
}

/// The inputs that are on, for the side to move and for the other.
pub struct Inputs {
    lists: [[u16; MOST_PIECES]; 2],
    count: usize,
}

impl Inputs {
    pub fn of_side(&self, side: usize) -> &[u16] {
        &self.lists[side][..self.count]
    }
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

fn lowest_piece(pieces: u128) -> Piece {
    let index = pieces as usize & 15;
    Piece::new(Color::ALL[index % 2], Kind::ALL[index / 2])
}

impl Sample {
    pub fn new(position: &AnyPosition, target: f32) -> Option<Sample> {
        let (board, us) = (position.board(), position.side_to_move());
        let [ours, theirs] = [us, !us].map(|side| View::new(side, board.king(side)));
        let occupied: Bitboard =
            board.placed().map(|placed| Square::from_index(ours.input(placed))).collect();
        let mut sample = Sample { occupied, pieces: [0; _], in_pockets: 0, to_other_view: 0, target };
        for placed in board.placed() {
            let input = ours.input(placed);
            let slot = (occupied.0 & ((1 << (input % 64)) - 1)).count_ones() as usize;
            *sample.pieces.get_mut(slot / 2)? |= ((input / 64) as u8) << (slot % 2 * 4);
            sample.to_other_view = (input ^ theirs.input(placed)) as u8;
        }
        // In this view the side to move is White.
        for (owner, color) in [(us, Color::White), (!us, Color::Black)] {
            for kind in Pockets::KINDS {
                for _ in 0..position.pocket(owner, kind) {
                    let slot = occupied.len() as usize + usize::from(sample.in_pockets);
                    *sample.pieces.get_mut(slot / 2)? |=
                        (Piece::new(color, kind).index() as u8) << (slot % 2 * 4);
                    sample.in_pockets += 1;
                }
            }
        }
        Some(sample)
    }

    pub fn head(&self, heads: usize) -> usize {
        Weights::head(self.occupied.len(), heads)
    }

    /// The board in the view of the side to move, which is White there.
    pub fn board(&self) -> Board {
        let (mut board, mut pieces) = (Board::EMPTY, u128::from_le_bytes(self.pieces));
        for square in self.occupied {
            board.set(square, Some(lowest_piece(pieces)));
            pieces >>= 4;
        }
        board
    }

    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs { lists: [[0; _]; 2], count: self.occupied.len() as usize };
        let mut pieces = u128::from_le_bytes(self.pieces);
        for (slot, square) in self.occupied.into_iter().enumerate() {
            let input = (pieces as u16 & 15) * 64 + square.index() as u16;
            (inputs.lists[0][slot], inputs.lists[1][slot]) = (input, input ^ u16::from(self.to_other_view));
            pieces >>= 4;
        }
        let (views, mut counts) = (Color::ALL.map(|side| View::new(side, Square::new(0, 0))), [0; 16]);
        for _ in 0..self.in_pockets {
            let piece = lowest_piece(pieces);
            let index = piece.index();
            counts[index] += 1;
            if let [Some(ours), Some(theirs)] = views.map(|view| view.pocket_input(piece, counts[index])) {
                (inputs.lists[0][inputs.count], inputs.lists[1][inputs.count]) = (ours as u16, theirs as u16);
                inputs.count += 1;
            }
            pieces >>= 4;
        }
        inputs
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
                inputs(played) == inputs(variant),
                "it has games of {played}, and the network is for {variant}"
            );
            let set = &mut sets[usize::from(number % HELD_OUT == 1)];
            number += 1;
            let targets = blend.targets(&game);
            game.for_each_quiet(|position, _, ply| {
                set.extend(targets[ply].and_then(|target| Sample::new(position, target)));
            })
        })?;
    }
    anyhow::ensure!(sets.iter().all(|set| !set.is_empty()), "there are too few games to train on");
    Ok(sets)
}
