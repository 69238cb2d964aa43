//! The win rate model: from a normalized score to the probabilities of a win, a draw and a loss (WDL).

use crate::models::Score;
use crate::variants::Variant;

/// A logistic curve that gives the probability of a win. A loss is a win for the negated score.
///
/// ```
/// use logic::{evaluator::WinRateModel, models::Score, variants::Variant};
/// let chess = WinRateModel::self_play(Variant::Chess);
/// assert_eq!(chess.wdl(Score(100))[0], 500);
/// assert_eq!(chess.wdl(Score::mated_in(4)), [0, 0, 1000]);
/// assert_eq!(WinRateModel::HUMAN.win_rate(Score::DRAW), 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRateModel {
    /// The score that wins half of the games.
    pub midpoint: f64,
    /// The centipawns that multiply the odds of a win by e.
    pub spread: f64,
}

impl WinRateModel {
    /// People convert an advantage less reliably: six pawns make the odds ten to one. A draw counts as half a win.
    pub const HUMAN: WinRateModel = WinRateModel { midpoint: 0.0, spread: 600.0 / std::f64::consts::LN_10 };

    /// Dyad against itself, as `lab fit` finds it. The variants have few draws, and scores that swing further.
    pub fn self_play(variant: Variant) -> WinRateModel {
        let (midpoint, spread) = match variant {
            Variant::Crazyhouse => (15.0, 176.0),
            Variant::ThreeCheck => (171.0, 237.0),
            _ => (100.0, 39.0),
        };
        WinRateModel { midpoint, spread }
    }

    /// The probability that the side with this score wins.
    pub fn win_rate(self, score: Score) -> f64 {
        1.0 / (1.0 + ((self.midpoint - f64::from(score.0)) / self.spread).exp())
    }

    /// Wins, draws and losses per mille.
    pub fn wdl(self, score: Score) -> [u32; 3] {
        let [win, loss] = [score, -score].map(|score| (1000.0 * self.win_rate(score)).round() as u32);
        [win, 1000_u32.saturating_sub(win + loss), loss]
    }
}
