//! Evaluators: the static evaluation of a position, without any search.
//!
//! [`Material`] counts the pieces, [`Classical`] is a hand-crafted evaluation (HCE), and [`Nnue`] runs a network.
//! The engine adds endgame knowledge to the last two.

mod any;
mod classical;
mod endgames;
mod material;
pub mod nnue;
mod scale;
mod variants;
mod win_rate;

pub(crate) use any::AnyEvaluator;
pub use classical::{Classical, Term};
pub(crate) use endgames::quickest_wins;
pub use material::Material;
pub use nnue::Nnue;
pub use scale::Scale;
pub use win_rate::WinRateModel;

use crate::models::{Delta, Score};
use crate::variants::{Chess, Position};

/// Evaluates positions. Only [`Evaluator::evaluate`] is required.
///
/// The other methods follow the search up and down the tree, for evaluators that update incrementally
/// instead of looking at the whole board each time.
///
/// ```
/// use logic::evaluator::Evaluator;
/// use logic::models::Score;
/// use logic::variants::{Chess, Position};
///
/// struct Mobility;
/// impl Evaluator for Mobility {
///     fn evaluate(&mut self, position: &Chess) -> Score {
///         Score(position.count_moves() as i32)
///     }
/// }
/// assert_eq!(Mobility.evaluate_once(&Chess::start()), Score(20));
/// ```
pub trait Evaluator<P: Position = Chess>: Send {
    /// The score of `position` for the side to move. The calls below have led to that position.
    fn evaluate(&mut self, position: &P) -> Score;

    /// A search starts from this position.
    fn reset(&mut self, _position: &P) {}

    /// A move was made.
    fn push(&mut self, _delta: Delta) {}

    /// The last move was taken back.
    fn pop(&mut self) {}

    /// Evaluates a position on its own, outside a search.
    fn evaluate_once(&mut self, position: &P) -> Score {
        self.reset(position);
        self.evaluate(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Walks up and down a random line, evaluating only now and then, as a search does.
    pub(super) fn incremental_equals_from_scratch<P: Position + std::fmt::Debug>(
        mut position: P,
        mut evaluator: impl Evaluator<P> + Clone,
    ) {
        let (mut random, mut fresh, mut ply) =
            (fastrand::Rng::with_seed(position.key()), evaluator.clone(), 0);
        evaluator.reset(&position);
        for _ in 0..400 {
            if let Some(mv) = random.choice(position.legal_moves()).filter(|_| ply == 0 || random.u8(..4) > 0)
            {
                evaluator.push(position.make(mv));
                ply += 1;
            } else {
                position.unmake();
                evaluator.pop();
                ply -= 1;
            }
            if random.u8(..3) == 0 {
                assert_eq!(evaluator.evaluate(&position), fresh.evaluate_once(&position), "{position:?}");
            }
        }
    }

    #[test]
    fn the_classical_evaluator_updates_incrementally() {
        (0..20).for_each(|game| {
            incremental_equals_from_scratch(Chess::start_960(game * 47), Classical::default())
        });
    }

    #[test]
    fn evaluators_treat_the_colours_alike() {
        let white =
            Chess::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K3 w - - 0 1").unwrap();
        let black =
            Chess::from_fen("r3k3/pppbbppp/2n2q1P/1P2p3/3pn3/BN2PNP1/P1PPQPB1/R3K2R b - - 0 1").unwrap();
        assert_eq!(Material.evaluate_once(&white), Score(-500));
        let all: [Box<dyn Evaluator>; 3] =
            [Box::new(Material), Box::new(Classical::default()), Box::new(Nnue::default())];
        for mut evaluator in all {
            assert!(evaluator.evaluate_once(&white) < Score(-200));
            assert_eq!(evaluator.evaluate_once(&white), evaluator.evaluate_once(&black));
        }
    }
}
