//! The Octad solver: game-theoretic values, a proof that the game is a draw, and the engine's book.
//!
//! [`Tables`] are tablebases of up to six pieces, and a [`Solver`] searches larger positions down to them.
//! [`strategy`] writes one side's half of the proof, and [`verify`] checks it.

mod book;
mod proof;
mod search;
mod solve;
mod tables;

pub use book::generate_book;
pub use proof::{strategy, verify};
pub use solve::{Solution, Solver};
pub use tables::{BuildEvent, Tables};

use logic::octad_book::mate::MoveRule;
use logic::variants::Variant;

/// The game is drawn when the halfmove clock reaches this.
const CLOCK_LIMIT: u8 = 2 * Variant::Octad.move_rule();

/// The result of best play, worst first. `Display` gives `loss`, `draw` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}", ["loss", "draw", "win"][*self as usize])]
pub enum Value {
    Loss,
    Draw,
    Win,
}
