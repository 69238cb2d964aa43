//! The win rate model: from a normalized score to the probabilities of a win, a draw and a loss (WDL).

use crate::models::Score;

/// A logistic curve that gives the probability of a win. A loss is a win for the negated score.
///
/// ```
/// use logic::{evaluator::WinRateModel, models::Score};
/// assert_eq!(WinRateModel::SELF_PLAY.wdl(Score(100))[0], 500);
/// assert_eq!(WinRateModel::SELF_PLAY.wdl(Score::mated_in(4)), [0, 0, 1000]);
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
    /// Dyad against itself at chess. `lab fit` fits it to games.
    pub const SELF_PLAY: WinRateModel = WinRateModel { midpoint: 100.0, spread: 39.0 };
    /// People convert an advantage less reliably: six pawns make the odds ten to one. A draw counts as half a win.
    pub const HUMAN: WinRateModel = WinRateModel { midpoint: 0.0, spread: 600.0 / std::f64::consts::LN_10 };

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
