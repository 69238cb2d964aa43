//! Scores.

use std::fmt;
use std::ops::{Add, Sub};

/// A value in centipawns for the side to move. The ends of the range stand for mates.
///
/// ```
/// use logic::models::Score;
/// assert!(Score::mate_in(1) > Score::mate_in(3) && Score::mate_in(3) > Score(900));
/// assert_eq!(Score::mate_in(3).moves_to_mate(), Some(2));
/// assert_eq!(Score::mated_in(4).to_string(), "#-2");
/// assert_eq!(Score(-35).to_string(), "-0.35");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Neg)]
pub struct Score(pub i32);

const MATE: i32 = 32_000;
/// Room for the distance of a mate, or of a tablebase win, in plies.
const MAX_DISTANCE: i32 = 1_000;
const TABLEBASE_WIN: i32 = 20_000;

impl Score {
    /// Neither side is ahead.
    pub const DRAW: Score = Score(0);
    /// Above every score.
    pub const INFINITE: Score = Score(MATE + 1);
    /// From here on, a static evaluation stands for a win that needs only technique.
    pub(crate) const KNOWN_WIN: Score = Score(2_000);
    /// The largest static evaluation. Everything above is a mate or a tablebase win.
    pub(crate) const MAX_EVAL: Score = Score(TABLEBASE_WIN - MAX_DISTANCE);

    /// We mate in `plies` plies.
    pub const fn mate_in(plies: usize) -> Score {
        Score(MATE - plies as i32)
    }

    /// We are mated in `plies` plies.
    pub const fn mated_in(plies: usize) -> Score {
        Score(plies as i32 - MATE)
    }

    /// In `plies` plies we reach a position that the tablebases call won.
    pub(crate) const fn tablebase_win_in(plies: usize) -> Score {
        Score(TABLEBASE_WIN - plies as i32)
    }

    /// True for a mate by either side.
    pub const fn is_mate(self) -> bool {
        self.0.abs() > MATE - MAX_DISTANCE
    }

    /// The moves until mate, negative if we are the ones mated. It also holds for a score that has been negated.
    ///
    /// ```
    /// use logic::models::Score;
    /// let scores = [Score::mate_in(3), -Score::mate_in(1), Score::mated_in(2), Score::mated_in(0)];
    /// assert_eq!(scores.map(Score::moves_to_mate), [Some(2), Some(-1), Some(-1), Some(0)]);
    /// ```
    pub const fn moves_to_mate(self) -> Option<i32> {
        match self.0 {
            _ if !self.is_mate() => None,
            1.. => Some((MATE - self.0 + 1) / 2),
            _ => Some(-(MATE + self.0 + 1) / 2),
        }
    }

    /// True for a mate or a tablebase win of ours.
    #[inline]
    pub(crate) const fn is_win(self) -> bool {
        self.0 > Score::MAX_EVAL.0
    }

    /// True for a mate or a tablebase win of the opponent's.
    #[inline]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 < -Score::MAX_EVAL.0
    }

    /// True for a mate or a tablebase win of either side.
    #[inline]
    pub(crate) const fn is_decisive(self) -> bool {
        self.0.abs() > Score::MAX_EVAL.0
    }

    /// Clamps to the range of static evaluations.
    #[inline]
    pub(crate) fn clamp_to_eval(self) -> Score {
        self.clamp(-Score::MAX_EVAL, Score::MAX_EVAL)
    }

    /// A decisive score as seen from `plies` plies further down its line.
    #[inline]
    pub(crate) const fn adjusted_by_ply(self, plies: i32) -> Score {
        if self.is_decisive() { Score(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Add<i32> for Score {
    type Output = Score;

    #[inline]
    fn add(self, centipawns: i32) -> Score {
        Score(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline]
    fn sub(self, centipawns: i32) -> Score {
        Score(self.0 - centipawns)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline]
    fn sub(self, other: Score) -> i32 {
        self.0 - other.0
    }
}

impl fmt::Display for Score {
    /// Pawns with a sign, or `#` and the moves to mate.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.moves_to_mate() {
            Some(moves) => f.pad(&format!("#{moves}")),
            None => f.pad(&format!("{:+.2}", f64::from(self.0) / 100.0)),
        }
    }
}
