//! Whether a score is exact, or only a limit on the true one.

use super::Score;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this or less: no move reached alpha.
    Upper = 1,
    /// The true score is this or more: a move reached beta.
    Lower = 2,
    /// This is the score.
    Exact = 3,
}

impl Bound {
    /// True if a `score` with this bound shows on which side of `threshold` the true score lies.
    #[inline]
    pub(crate) fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}
