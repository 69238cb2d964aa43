//! The network's weights as small integers, and the arithmetic on them.

use super::kernels::{Block, Kernel, LANES, ONE};
use super::positional::Positional;
use super::{NetworkError, PositionalWeights, View, inputs};
use crate::models::{Board, Changes, Color, Piece, Placed, PocketChange, Pockets, Score};
use crate::variants::{Position, Variant};
use std::sync::{Arc, LazyLock};

/// An output weight of 1.0 is stored as this.
pub(super) const OUTPUT_ONE: i32 = 64;

/// A network as a trainer has it. `hidden_biases` gives its width, and `output_biases` its number of heads.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// For each input, a weight per hidden value.
    pub inputs: Vec<f32>,
    /// A bias per hidden value. Their number is a multiple of 32.
    pub hidden_biases: Vec<f32>,
    /// For each head, a weight per hidden value of the side to move, then one per value of the other side.
    pub outputs: Vec<f32>,
    /// A bias per head.
    pub output_biases: Vec<f32>,
}

impl Weights {
    /// No weight may be further from zero, or the 16-bit arithmetic would overflow.
    pub const LIMIT: f32 = 1.98;
    /// An output of 1.0 is worth this many centipawns.
    pub const CENTIPAWNS: i32 = 400;

    /// Which of the `heads` judges a board with this many pieces: each has its own stage of the game.
    #[inline]
    pub fn head(pieces: u32, heads: usize) -> usize {
        (pieces.clamp(2, 32) as usize - 1) * heads / 32
    }
}

/// A network that is ready to play.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(super) variant: Variant,
    pub(super) inputs: Vec<Block>,
    pub(super) hidden_biases: Vec<Block>,
    pub(super) outputs: Vec<Block>,
    pub(super) output_biases: Vec<i32>,
    pub(super) positional: Option<Positional>,
}

/// Weights as integers, in which `one` stands for 1.0.
pub(super) fn quantised(values: &[f32], one: i32) -> Vec<Block> {
    let round = |value: &f32| (value.clamp(-Weights::LIMIT, Weights::LIMIT) * one as f32).round() as i16;
    Block::collect(values.iter().map(round))
}

pub(super) fn unquantised(blocks: &[Block], one: i32) -> Vec<f32> {
    blocks.iter().flat_map(|block| block.0).map(|value| f32::from(value) / one as f32).collect()
}

impl Network {
    /// The network inside the program. It is unpacked on first use, which keeps start-up quick.
    pub fn built_in() -> Arc<Network> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!(env!("DYAD_NETWORK"));
            Arc::new(Network::from_bytes(bytes).expect("the build embeds a valid network"))
        });
        BUILT_IN.clone()
    }

    /// The network inside the program that serves `variant`.
    pub fn built_in_for(variant: Variant) -> Arc<Network> {
        static WITH_POCKETS: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../data/crazyhouse.nnue");
            Arc::new(Network::from_bytes(bytes).expect("the build embeds a valid network"))
        });
        if variant.has_drops() { WITH_POCKETS.clone() } else { Network::built_in() }
    }

    /// The game that it has learnt.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Refuses a game that it cannot judge. A network for chess also serves the variants that have no pockets.
    pub fn check_serves(&self, variant: Variant) -> Result<(), NetworkError> {
        if inputs(self.variant) == inputs(variant) {
            return Ok(());
        }
        Err(NetworkError::OtherGame { learnt: self.variant, played: variant })
    }

    /// Rounds a trainer's weights for chess to integers.
    pub fn quantise(weights: &Weights) -> Result<Network, NetworkError> {
        Network::quantise_for(Variant::Chess, weights)
    }

    /// Rounds a trainer's weights to integers.
    pub fn quantise_for(variant: Variant, weights: &Weights) -> Result<Network, NetworkError> {
        let (width, heads) = (weights.hidden_biases.len(), weights.output_biases.len());
        super::file::check_shape(width, heads)?;
        if weights.inputs.len() != inputs(variant) * width || weights.outputs.len() != heads * 2 * width {
            return Err(NetworkError::Shape { width, heads });
        }
        let round_bias = |bias: &f32| (bias * (ONE * OUTPUT_ONE) as f32).round() as i32;
        Ok(Network {
            variant,
            inputs: quantised(&weights.inputs, ONE),
            hidden_biases: quantised(&weights.hidden_biases, ONE),
            outputs: quantised(&weights.outputs, OUTPUT_ONE),
            output_biases: weights.output_biases.iter().map(round_bias).collect(),
            positional: None,
        })
    }

    /// The same network with this positional layer.
    pub fn with_positional(self, weights: &PositionalWeights) -> Result<Network, NetworkError> {
        let (width, heads) = (PositionalWeights::WIDTH, self.output_biases.len());
        if weights.inputs.len() != PositionalWeights::INPUTS * width || weights.outputs.len() != heads * width
        {
            return Err(NetworkError::Shape { width, heads });
        }
        Ok(Network { positional: Some(Positional::quantise(weights)), ..self })
    }

    /// The positional layer, if there is one, as a trainer wants it.
    pub fn positional_weights(&self) -> Option<PositionalWeights> {
        self.positional.as_ref().map(Positional::weights)
    }

    /// The weights as a trainer wants them, to go on learning from here. The positional layer is not among them.
    pub fn weights(&self) -> Weights {
        let unround_bias = |&bias: &i32| bias as f32 / (ONE * OUTPUT_ONE) as f32;
        Weights {
            inputs: unquantised(&self.inputs, ONE),
            hidden_biases: unquantised(&self.hidden_biases, ONE),
            outputs: unquantised(&self.outputs, OUTPUT_ONE),
            output_biases: self.output_biases.iter().map(unround_bias).collect(),
        }
    }

    /// The length of an accumulator.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.hidden_biases.len()
    }

    #[inline(always)]
    fn row(&self, view: View, placed: Placed) -> &[Block] {
        self.weights_of(view.input(placed))
    }

    #[inline(always)]
    fn weights_of(&self, input: usize) -> &[Block] {
        &self.inputs[input * self.blocks()..][..self.blocks()]
    }

    #[inline(always)]
    pub(super) fn switch_on(&self, kernel: impl Kernel, accumulator: &mut [Block], input: usize) {
        for (sum, weights) in accumulator.iter_mut().zip(self.weights_of(input)) {
            *sum = kernel.add(*sum, *weights);
        }
    }

    #[inline(always)]
    pub(super) fn switch_off(&self, kernel: impl Kernel, accumulator: &mut [Block], input: usize) {
        for (sum, weights) in accumulator.iter_mut().zip(self.weights_of(input)) {
            *sum = kernel.sub(*sum, *weights);
        }
    }

    /// Completes the accumulator of a board with what is in the pockets.
    #[inline(always)]
    pub(super) fn add_pockets(
        &self,
        kernel: impl Kernel,
        accumulator: &mut [Block],
        view: View,
        position: &impl Position,
    ) {
        for side in Color::ALL {
            for kind in Pockets::KINDS {
                for count in 1..=position.pocket(side, kind) {
                    if let Some(input) = view.pocket_input(Piece::new(side, kind), count) {
                        self.switch_on(kernel, accumulator, input);
                    }
                }
            }
        }
    }

    /// Completes [`Network::update`] for a move that has changed a pocket: a capture, or a drop.
    #[inline(always)]
    pub(super) fn update_pocket(
        &self,
        kernel: impl Kernel,
        accumulator: &mut [Block],
        view: View,
        changes: &Changes,
        pocket: PocketChange,
    ) {
        let input = view.pocket_input(pocket.piece, pocket.before.max(pocket.after));
        if !changes.is_drop() {
            if let Some(input) = input {
                self.switch_on(kernel, accumulator, input);
            }
            return;
        }
        self.switch_on(kernel, accumulator, view.input(changes.dropped));
        if let Some(input) = input {
            self.switch_off(kernel, accumulator, input);
        }
    }

    /// Fills the accumulator `after` a move from the one `before` it.
    #[inline(always)]
    pub(super) fn update(
        &self,
        kernel: impl Kernel,
        before: &[Block],
        after: &mut [Block],
        view: View,
        changes: &Changes,
    ) {
        let (lifted, dropped) = (self.row(view, changes.lifted), self.row(view, changes.dropped));
        let blocks = after.iter_mut().zip(before).zip(lifted).zip(dropped);
        let Some(also_lifted) = changes.also_lifted else {
            for (((sum, old), lifted), dropped) in blocks {
                *sum = kernel.add(kernel.sub(*old, *lifted), *dropped);
            }
            return;
        };
        for ((((sum, old), lifted), dropped), taken) in blocks.zip(self.row(view, also_lifted)) {
            *sum = kernel.sub(kernel.add(kernel.sub(*old, *lifted), *dropped), *taken);
        }
        if let Some(placed) = changes.also_dropped {
            self.switch_on(kernel, after, view.input(placed));
        }
    }

    /// The score, from the accumulators of the side to move and of the other side.
    #[inline(always)]
    pub(super) fn output(
        &self,
        kernel: impl Kernel,
        [ours, theirs]: [&[Block]; 2],
        board: &Board,
        us: Color,
    ) -> Score {
        let head = Weights::head(board.occupied().len(), self.output_biases.len());
        let (for_ours, for_theirs) = self.outputs[2 * head * self.blocks()..].split_at(self.blocks());
        let mut sum = kernel.screlu_dot([(ours, for_ours), (theirs, for_theirs)]);
        if let Some(positional) = &self.positional {
            sum = sum.wrapping_add(positional.output(kernel, board, us, head));
        }
        let output = i64::from(sum / ONE) + i64::from(self.output_biases[head]);
        Score((output * i64::from(Weights::CENTIPAWNS) / i64::from(ONE * OUTPUT_ONE)) as i32)
    }

    /// The number of hidden values for each side.
    pub fn width(&self) -> usize {
        self.blocks() * LANES
    }
}
