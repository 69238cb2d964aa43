//! The evaluation of crazyhouse: a chess evaluator, and the pieces in hand on top.

use crate::evaluator::{Evaluator, Material};
use crate::models::{Changes, Score};
use crate::rules::variants::{Chess, Crazyhouse, Position};

/// Adds the pockets' material to the chess evaluator inside.
pub(crate) struct WithPockets(pub Box<dyn Evaluator<Chess>>);

impl Evaluator<Crazyhouse> for WithPockets {
    fn evaluate(&mut self, position: &Crazyhouse) -> Score {
        let us = position.side_to_move();
        self.0.evaluate(position.chess()) + Material::in_hand(position, us) - Material::in_hand(position, !us)
    }

    fn reset(&mut self, position: &Crazyhouse) {
        self.0.reset(position.chess());
    }

    fn made(&mut self, changes: Changes) {
        self.0.made(changes);
    }

    fn unmade(&mut self) {
        self.0.unmade();
    }
}
