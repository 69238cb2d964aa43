//! Score normalization: from a network's raw score to the reported one, where +1.00 wins half of the games.

use crate::models::Score;
use crate::variants::Position;

/// A raw score is multiplied by the number of pieces, kings and pawns included, and divided by this.
const DIVISOR: i32 = 40;
/// Each exchange makes a lead harder to turn into a win, between these numbers of pieces.
const PIECES: (i32, i32) = (10, 28);

/// The normalization factor for one position. Mates and tablebase wins are the same on every scale.
///
/// ```
/// use logic::{evaluator::Scale, models::Score, variants::Chess};
/// let ending = Scale::of(&Chess::from_fen("4k3/r7/8/8/8/8/4P3/R3K3 w - - 0 1").unwrap());
/// assert_eq!(ending.normalize(Score(400)), Score(100));
/// assert_eq!(ending.restore(Score(-100)), Score(-400));
/// assert_eq!(ending.normalize(Score::mate_in(9)), Score::mate_in(9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(i32);

impl Scale {
    /// For the scores of other evaluators and other variants, which stay as they are.
    pub const UNCHANGED: Scale = Scale(DIVISOR);

    /// The scale of a search that starts from `position`.
    pub fn of(position: &impl Position) -> Scale {
        position.as_chess().map_or(Scale::UNCHANGED, |chess| {
            Scale((chess.board().occupied().len() as i32).clamp(PIECES.0, PIECES.1))
        })
    }

    /// The score to show, from the network's.
    pub fn normalize(self, score: Score) -> Score {
        multiplied(score, self.0, DIVISOR)
    }

    /// The network's score, from the one shown.
    pub fn restore(self, score: Score) -> Score {
        multiplied(score, DIVISOR, self.0)
    }
}

fn multiplied(score: Score, times: i32, over: i32) -> Score {
    if score == score.clamp_to_eval() { Score(score.0 * times / over).clamp_to_eval() } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_eval_becomes_decisive_and_no_decisive_score_changes() {
        for scale in (PIECES.0..=PIECES.1).map(Scale) {
            for convert in [Scale::normalize, Scale::restore] {
                assert!(!convert(scale, -Score::MAX_EVAL).is_decisive());
                for decisive in [Score::tablebase_win_in(40), Score::mated_in(3), Score(i32::MIN)] {
                    assert_eq!(convert(scale, decisive), decisive);
                }
            }
        }
    }
}
