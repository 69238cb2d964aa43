//! The positional layer: a second, small hidden layer, whose output is added to that of the accumulators.
//!
//! Mobility, threats, the kings' safety and the pawn structure all follow from where the pieces stand, but one hidden
//! layer needs billions of positions to work them out. Here they are inputs. A move can change any of them, so this
//! layer is summed afresh for each position.

mod king;
mod pawns;
mod pieces;
mod side;
mod tables;
#[cfg(test)]
mod tests;

use super::kernels::{Block, Kernel, LANES, ONE};
use super::network::{OUTPUT_ONE, quantised, unquantised};
use crate::models::{Board, Color};
use side::Side;

const BLOCKS: usize = 2;

/// The positional layer as a trainer has it.
#[derive(Clone, Debug, PartialEq)]
pub struct PositionalWeights {
    /// For each input, a weight per hidden value. Some inputs are always on, so there are no biases.
    pub inputs: Vec<f32>,
    /// For each head, a weight per hidden value.
    pub outputs: Vec<f32>,
}

impl PositionalWeights {
    /// The inputs about the side to move, and as many about the other.
    pub const INPUTS: usize = 2 * tables::PER_SIDE;
    /// The number of hidden values.
    pub const WIDTH: usize = BLOCKS * LANES;

    /// Visits the inputs that are on when `us` is to move. Two pieces may share one, which then counts twice.
    #[inline(always)]
    pub fn for_each_input(board: &Board, us: Color, mut visit: impl FnMut(usize)) {
        let mut sides = [Side::new(board, us, 0), Side::new(board, !us, tables::PER_SIDE)];
        let [ours, theirs] = &mut sides;
        pieces::activity(board, ours, theirs, &mut visit);
        pieces::activity(board, theirs, ours, &mut visit);
        for (side, enemy) in [(&*ours, &*theirs), (&*theirs, &*ours)] {
            pieces::threats(board, side, enemy, &mut visit);
            king::safety(board, side, enemy, &mut visit);
            pawns::structure(board, side, enemy, &mut visit);
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Positional {
    pub inputs: Vec<Block>,
    pub outputs: Vec<Block>,
}

impl Positional {
    pub fn quantise(weights: &PositionalWeights) -> Positional {
        Positional {
            inputs: quantised(&weights.inputs, ONE),
            outputs: quantised(&weights.outputs, OUTPUT_ONE),
        }
    }

    pub fn weights(&self) -> PositionalWeights {
        let (inputs, outputs) = (unquantised(&self.inputs, ONE), unquantised(&self.outputs, OUTPUT_ONE));
        PositionalWeights { inputs, outputs }
    }

    /// In the units of [`Kernel::screlu_dot`].
    #[inline(always)]
    pub fn output(&self, kernel: impl Kernel, board: &Board, us: Color, head: usize) -> i32 {
        let rows = &self.inputs.as_chunks::<BLOCKS>().0[..PositionalWeights::INPUTS];
        let mut hidden = [Block::ZERO; BLOCKS];
        PositionalWeights::for_each_input(
            board,
            us,
            #[inline(always)]
            |input| {
                for block in 0..BLOCKS {
                    hidden[block] = kernel.add(hidden[block], rows[input][block]);
                }
            },
        );
        kernel.screlu_dot([(&hidden, &self.outputs.as_chunks::<BLOCKS>().0[head]), (&[], &[])])
    }
}
