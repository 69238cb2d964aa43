//! From a score to the chances of a win, a draw and a loss.

use crate::models::Score;

/// The score at which half of the games are won. `lab fit` checks both numbers against games.
const EVEN_ODDS: f64 = 100.0;
/// How many centipawns multiply the odds of winning by e.
const SPREAD: f64 = 52.0;

/// How games from a position end for the side to move, in thousandths that add up to 1000.
///
/// ```
/// use logic::{evaluator::Chances, models::Score};
/// assert_eq!(Chances::of(Score::DRAW).win, Chances::of(Score::DRAW).loss);
/// assert_eq!(Chances::of(Score::mate_in(5)).win, 1000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Chances {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

impl Chances {
    /// The chances that go with a score that is known to be right.
    pub fn certain(score: Score) -> Chances {
        let [win, draw, loss] = [1, 0, -1].map(|sign| 1000 * u32::from(score.0.signum() == sign));
        Chances { win, draw, loss }
    }

    /// The chances that go with a [normalised](super::Scale) score, when Dyad plays itself.
    pub fn of(score: Score) -> Chances {
        let win_rate = |score: Score| {
            (1000.0 / (1.0 + ((EVEN_ODDS - f64::from(score.0)) / SPREAD).exp())).round() as u32
        };
        let (win, loss) = (win_rate(score), win_rate(-score));
        Chances { win, draw: 1000_u32.saturating_sub(win + loss), loss }
    }
}
