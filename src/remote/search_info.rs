//! The score and depth that an engine reports.

use std::fmt;

/// A score from the engine's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i32),
    /// In moves; negative when the engine is the one to be mated.
    Mate(i32),
}

/// The last score and depth before a move. `Display` gives Cute Chess's form: `+0.31/12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchInfo {
    pub evaluation: Evaluation,
    pub depth: u32,
}

impl Evaluation {
    /// The score on one scale, with mates at its ends.
    pub fn centipawns(self) -> i32 {
        match self {
            Evaluation::Centipawns(centipawns) => centipawns,
            Evaluation::Mate(1..) => i32::MAX,
            Evaluation::Mate(_) => -i32::MAX,
        }
    }
}

impl SearchInfo {
    /// The same score from the other side's point of view.
    pub fn negated(self) -> SearchInfo {
        let evaluation = match self.evaluation {
            Evaluation::Centipawns(centipawns) => Evaluation::Centipawns(centipawns.saturating_neg()),
            Evaluation::Mate(moves) => Evaluation::Mate(moves.saturating_neg()),
        };
        SearchInfo { evaluation, ..self }
    }
}

impl fmt::Display for SearchInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.evaluation {
            Evaluation::Centipawns(0) => write!(f, "0.00")?,
            Evaluation::Centipawns(centipawns) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0)?,
            // Cute Chess counts the plies to a mate.
            Evaluation::Mate(moves @ 1..) => write!(f, "+M{}", 2 * i64::from(moves) - 1)?,
            Evaluation::Mate(moves) => write!(f, "-M{}", -2 * i64::from(moves))?,
        }
        write!(f, "/{}", self.depth)
    }
}
