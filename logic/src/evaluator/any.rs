//! The evaluator that a search thread owns: built in or the user's, plus endgame and variant terms.

use super::{Classical, Evaluator, Material, Nnue, endgames, variants};
use crate::models::{Delta, Score};
use crate::variants::{Chess, Position};

/// An enum, so that the network is reached without a virtual call.
pub(crate) enum Base {
    Nnue(Nnue),
    Classical(Classical),
    Material,
    Octad,
    /// For chess and three-check only.
    Custom(Box<dyn Evaluator<Chess>>),
}

pub(crate) struct AnyEvaluator {
    base: Base,
}

impl AnyEvaluator {
    pub fn new(base: Base) -> AnyEvaluator {
        AnyEvaluator { base }
    }
}

impl<P: Position> Evaluator<P> for AnyEvaluator {
    /// Not inlined, so that a change to the search does not recompile the evaluators.
    #[inline(never)]
    fn evaluate(&mut self, position: &P) -> Score {
        let with_checks = |score| variants::with_checks(position, score);
        match &mut self.base {
            Base::Nnue(nnue) => endgames::evaluate(position, || {
                let score = nnue.evaluate(position);
                if nnue.network().variant().counts_checks() { score } else { with_checks(score) }
            }),
            Base::Classical(classical) => endgames::evaluate(position, || {
                with_checks(classical.evaluate(position) + Material::pocket_lead(position))
            }),
            Base::Material => with_checks(Material.evaluate(position)),
            Base::Octad => variants::octad(position),
            Base::Custom(custom) => {
                with_checks(position.underlying_chess().map_or(Score::DRAW, |chess| custom.evaluate(chess)))
            }
        }
    }

    fn reset(&mut self, position: &P) {
        match (&mut self.base, position.underlying_chess()) {
            (Base::Nnue(nnue), _) => nnue.reset(position),
            (Base::Classical(classical), _) => classical.reset(position),
            (Base::Custom(custom), Some(chess)) => custom.reset(chess),
            _ => {}
        }
    }

    #[inline(always)]
    fn push(&mut self, delta: Delta) {
        match &mut self.base {
            Base::Nnue(nnue) => Evaluator::<P>::push(nnue, delta),
            Base::Classical(classical) => Evaluator::<P>::push(classical, delta),
            Base::Custom(custom) => custom.push(delta),
            _ => {}
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        match &mut self.base {
            Base::Nnue(nnue) => Evaluator::<P>::pop(nnue),
            Base::Classical(classical) => Evaluator::<P>::pop(classical),
            Base::Custom(custom) => custom.pop(),
            _ => {}
        }
    }
}
