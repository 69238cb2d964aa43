//! The evaluator that a search thread owns: built in or the user's, plus endgame and variant terms.

use super::{Classical, Evaluator, Material, Nnue, endgames, variants};
use crate::models::{Delta, Score};
use crate::variants::{Chess, Position};

/// An enum, so that the network is reached without a virtual call.
pub(crate) enum AnyEvaluator {
    Nnue(Nnue),
    Classical(Classical),
    Material,
    Octad,
    /// For chess and three-check only.
    Custom(Box<dyn Evaluator<Chess>>),
}

impl<P: Position> Evaluator<P> for AnyEvaluator {
    /// Not inlined, so that a change to the search does not recompile the evaluators.
    #[inline(never)]
    fn evaluate(&mut self, position: &P) -> Score {
        let with_checks = |score| variants::with_checks(position, score);
        match self {
            Self::Nnue(nnue) => endgames::evaluate(position, || {
                let score = nnue.evaluate(position);
                if nnue.network().variant().counts_checks() { score } else { with_checks(score) }
            }),
            Self::Classical(classical) => endgames::evaluate(position, || {
                with_checks(classical.evaluate(position) + Material::pocket_lead(position))
            }),
            Self::Material => with_checks(Material.evaluate(position)),
            Self::Octad => variants::octad(position),
            Self::Custom(custom) => {
                with_checks(position.underlying_chess().map_or(Score::DRAW, |chess| custom.evaluate(chess)))
            }
        }
    }

    fn reset(&mut self, position: &P) {
        match (self, position.underlying_chess()) {
            (Self::Nnue(nnue), _) => nnue.reset(position),
            (Self::Classical(classical), _) => classical.reset(position),
            (Self::Custom(custom), Some(chess)) => custom.reset(chess),
            _ => {}
        }
    }

    #[inline(always)]
    fn push(&mut self, delta: Delta) {
        match self {
            Self::Nnue(nnue) => Evaluator::<P>::push(nnue, delta),
            Self::Classical(classical) => Evaluator::<P>::push(classical, delta),
            Self::Custom(custom) => custom.push(delta),
            _ => {}
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        match self {
            Self::Nnue(nnue) => Evaluator::<P>::pop(nnue),
            Self::Classical(classical) => Evaluator::<P>::pop(classical),
            Self::Custom(custom) => custom.pop(),
            _ => {}
        }
    }
}
