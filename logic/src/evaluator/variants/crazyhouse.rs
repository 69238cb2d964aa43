//! The evaluation of crazyhouse: by a network of its own, or by a chess evaluator with the pieces in hand on top.

use crate::evaluator::{Evaluator, Material, Nnue};
use crate::models::{Changes, PocketChange, Score};
use crate::variants::{Chess, Crazyhouse, Position};

/// Asks a network that has inputs for the pockets.
pub(crate) struct PocketNnue(pub Nnue);

impl Evaluator<Crazyhouse> for PocketNnue {
    fn evaluate(&mut self, position: &Crazyhouse) -> Score {
        self.0.output(position)
    }

    fn reset(&mut self, position: &Crazyhouse) {
        self.0.reset(position.chess());
    }

    fn made(&mut self, changes: Changes) {
        self.0.made(changes);
    }

    fn pocket_changed(&mut self, change: PocketChange) {
        self.0.note_pocket(change);
    }

    fn unmade(&mut self) {
        self.0.unmade();
    }
}

/// Adds the pockets' material to the chess evaluator inside.
pub(crate) struct WithPockets(pub Box<dyn Evaluator<Chess>>);

impl Evaluator<Crazyhouse> for WithPockets {
    fn evaluate(&mut self, position: &Crazyhouse) -> Score {
        let us = position.side_to_move();
        self.0.evaluate_for_variant(position.chess()) + Material::in_hand(position, us)
            - Material::in_hand(position, !us)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::nnue::Network;
    use crate::evaluator::tests::follows_random_lines;
    use crate::variants::{AnyPosition, Variant};

    fn position(fen: &str) -> Crazyhouse {
        let Ok(AnyPosition::Crazyhouse(position)) = AnyPosition::from_fen(Variant::Crazyhouse, fen) else {
            panic!("{fen}")
        };
        position
    }

    fn evaluator() -> PocketNnue {
        PocketNnue(Nnue::new(Network::built_in_for(Variant::Crazyhouse)))
    }

    #[test]
    fn updated_accumulators_equal_recomputed_ones_however_full_the_pockets() {
        let starts =
            [Variant::Crazyhouse.start_fen(), "r3k2r/8/8/8/8/8/8/R3K2R[QNNPPPPPPPPPqbbppppppp] w KQkq - 0 1"];
        follows_random_lines(starts.repeat(10).into_iter().map(position), evaluator(), evaluator());
    }

    #[test]
    fn a_knight_in_hand_counts_for_whoever_holds_it() {
        let [ours, theirs] = ["N", "n"].map(|pocket| {
            evaluator().evaluate_once(&position(&format!(
                "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[{pocket}] w KQkq - 0 1"
            )))
        });
        assert!(ours - theirs > 200, "{ours} {theirs}");
    }
}
