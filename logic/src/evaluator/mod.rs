//! Evaluators: what a position seems to be worth without looking ahead.
//!
//! [`Material`] counts the pieces, [`Classical`] adds what a chess book would, and [`Nnue`] asks a network.

mod classical;
mod endgames;
mod material;
pub mod nnue;
mod scale;
mod variants;
mod win_rate;

pub use classical::{Classical, Term};
pub(crate) use endgames::{is_elementary_win, quickest_wins};
pub use material::Material;
pub use nnue::Nnue;
pub use scale::Scale;
pub(crate) use variants::{OctadEvaluator, PocketNnue, WithChecks, WithPockets};
pub use win_rate::WinRateModel;

use crate::models::{Changes, PocketChange, Score};
use crate::variants::{Chess, Position};

/// Judges positions. Only [`Evaluator::evaluate`] is required.
///
/// The other methods follow the search up and down the tree, for evaluators that update a running total
/// instead of looking at the whole board each time.
///
/// ```
/// use logic::evaluator::Evaluator;
/// use logic::models::Score;
/// use logic::variants::{Chess, Position};
///
/// struct Freedom;
/// impl Evaluator for Freedom {
///     fn evaluate(&mut self, position: &Chess) -> Score {
///         Score(position.count_moves() as i32)
///     }
/// }
/// assert_eq!(Freedom.evaluate_once(&Chess::start()), Score(20));
/// ```
pub trait Evaluator<P: Position = Chess>: Send {
    /// The worth of `position` for the side to move. The calls below have led to that position.
    fn evaluate(&mut self, position: &P) -> Score;

    /// The same without what holds in the endings of chess only, for a variant that builds on this evaluator.
    fn evaluate_for_variant(&mut self, position: &P) -> Score {
        self.evaluate(position)
    }

    /// A search starts from this position.
    fn reset(&mut self, _position: &P) {}

    /// A move has made these changes to the board.
    fn made(&mut self, _changes: Changes) {}

    /// The move just made has also changed a pocket.
    fn pocket_changed(&mut self, _change: PocketChange) {}

    /// The last move was taken back.
    fn unmade(&mut self) {}

    /// Evaluates a position on its own, outside a search.
    fn evaluate_once(&mut self, position: &P) -> Score {
        self.reset(position);
        self.evaluate(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) fn running_total_matches_a_fresh_look(running: impl Evaluator, fresh: impl Evaluator) {
        follows_random_lines((0..20).map(|game| Chess::start_960(game * 47)), running, fresh);
    }

    /// Walks up and down random lines, evaluating only now and then, as a search does.
    pub(super) fn follows_random_lines<P: Position + std::fmt::Debug>(
        starts: impl Iterator<Item = P>,
        mut running: impl Evaluator<P>,
        mut fresh: impl Evaluator<P>,
    ) {
        let mut random = fastrand::Rng::with_seed(1);
        for mut position in starts {
            let mut ply = 0;
            running.reset(&position);
            for _ in 0..400 {
                match random.choice(position.legal_moves()).filter(|_| ply == 0 || random.u8(..4) > 0) {
                    Some(mv) => {
                        running.made(position.make(mv));
                        position
                            .last_pocket_change()
                            .into_iter()
                            .for_each(|change| running.pocket_changed(change));
                        ply += 1;
                    }
                    None => {
                        position.unmake();
                        running.unmade();
                        ply -= 1;
                    }
                }
                if random.u8(..3) == 0 {
                    assert_eq!(running.evaluate(&position), fresh.evaluate_once(&position), "{position:?}");
                }
            }
        }
    }

    #[test]
    fn classical_keeps_its_running_total_right() {
        running_total_matches_a_fresh_look(Classical::default(), Classical::default());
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
