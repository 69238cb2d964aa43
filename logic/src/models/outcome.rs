//! How a game ended.

use super::Color;
use std::fmt;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The loser is in check and has no move.
    Checkmate,
    /// The winner gave the third check of three-check.
    ThreeChecks,
    /// The loser resigned.
    Resignation,
    /// The side to move has no move, but is not in check.
    Stalemate,
    /// Threefold repetition.
    Repetition,
    /// The fifty-move rule, with its number of moves: 50 in chess, 25 in Octad.
    MoveRule(u8),
    /// Neither side has the material to win.
    #[doc(alias = "insufficient material")]
    InsufficientMaterial,
    /// The players agreed to a draw.
    Agreement,
}

/// The end of a game. `Display` gives a sentence such as "White mates".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// What ended it.
    pub cause: Cause,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Color, cause: Cause) -> Outcome {
        Outcome { winner: Some(winner), cause }
    }

    /// A draw.
    pub const fn draw(cause: Cause) -> Outcome {
        Outcome { winner: None, cause }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }

    /// True for the draws that chess grants on a claim, so that play may also continue.
    pub fn is_claim(self) -> bool {
        matches!(self.cause, Cause::Repetition | Cause::MoveRule(_))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let winner = self.winner.unwrap_or(Color::White);
        match self.cause {
            Cause::Checkmate => write!(f, "{winner} mates"),
            Cause::ThreeChecks => write!(f, "{winner} gives the third check"),
            Cause::Resignation => write!(f, "{} resigns", !winner),
            Cause::Stalemate => write!(f, "Stalemate"),
            Cause::Repetition => write!(f, "Draw by repetition"),
            Cause::MoveRule(moves) => write!(f, "Draw by the {moves}-move rule"),
            Cause::InsufficientMaterial => write!(f, "Draw by insufficient material"),
            Cause::Agreement => write!(f, "Draw by agreement"),
        }
    }
}
