//! Octad solved: exact values, a proof that the game is a draw, and the moves of perfect play.
//!
//! [`Tables`] hold every position of up to six men, and a [`Solver`] searches larger ones down to them. [`strategy`]
//! writes one side's half of the proof, and [`verify`] checks it.

mod advice;
mod proof;
mod search;
mod solve;
mod tables;

pub use advice::make_advice;
pub use proof::{Gap, ProofError, strategy, verify};
pub use solve::{Solution, Solver};
pub use tables::{Progress, Tables};

use logic::octad_book::MoveRule;
use logic::variants::Variant;

/// The game is drawn when the halfmove clock reaches this.
const CLOCK_LIMIT: u8 = 2 * Variant::Octad.move_rule();

/// The result of best play, worst first. `Display` gives `loss`, `draw` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}", ["loss", "draw", "win"][*self as usize])]
#[allow(missing_docs)]
pub enum Value {
    Loss,
    Draw,
    Win,
}
