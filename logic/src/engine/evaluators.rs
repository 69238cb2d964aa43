//! Which evaluator judges each variant, by the options.

use super::{Engine, EvaluatorKind, SettingError};
use crate::evaluator::nnue::Network;
use crate::evaluator::{Classical, Evaluator, Material, Nnue, OctadEvaluator, PocketNnue, WithPockets};
use crate::variants::{Chess, Crazyhouse, Octad, Variant};
use std::sync::Arc;

/// Each thread of a search needs an evaluator of its own.
pub(super) type NewEvaluator<P> = Arc<dyn Fn() -> Box<dyn Evaluator<P>> + Send + Sync>;

impl Engine {
    /// Fails if [`Setting::EvalFile`](super::Setting::EvalFile) names a network for another game than `variant`.
    /// That game is then played with the built-in one.
    pub fn check_network(&self, variant: Variant) -> Result<(), SettingError> {
        let verdict = self.network.as_ref().map_or(Ok(()), |network| network.check_serves(variant));
        verdict.map_err(|cause| SettingError::Network { path: self.settings.eval_file.clone(), cause })
    }

    fn network_for(&self, variant: Variant) -> Arc<Network> {
        let own = self.network.clone().filter(|network| network.check_serves(variant).is_ok());
        own.unwrap_or_else(|| Network::built_in_for(variant))
    }

    pub(super) fn chess_evaluator(&self) -> NewEvaluator<Chess> {
        self.own_evaluator.clone().unwrap_or_else(|| match self.settings.evaluator {
            EvaluatorKind::Material => Arc::new(|| Box::new(Material)),
            EvaluatorKind::Classical => Arc::new(|| Box::new(Classical::default())),
            EvaluatorKind::Nnue => {
                let network = self.network_for(Variant::Chess);
                Arc::new(move || Box::new(Nnue::new(network.clone())))
            }
        })
    }

    pub(super) fn crazyhouse_evaluator(&self) -> NewEvaluator<Crazyhouse> {
        match self.settings.evaluator {
            EvaluatorKind::Material => Arc::new(|| Box::new(Material)),
            EvaluatorKind::Classical => Arc::new(|| Box::new(WithPockets(Box::new(Classical::default())))),
            EvaluatorKind::Nnue => {
                let network = self.network_for(Variant::Crazyhouse);
                Arc::new(move || Box::new(PocketNnue(Nnue::new(network.clone()))))
            }
        }
    }

    pub(super) fn octad_evaluator(&self) -> NewEvaluator<Octad> {
        match self.settings.evaluator {
            EvaluatorKind::Material => Arc::new(|| Box::new(Material)),
            _ => Arc::new(|| Box::new(OctadEvaluator)),
        }
    }
}
