//! A match between two engines.

mod adjudication;
mod clock;
mod entrant;
pub mod openings;
mod played;
mod referee;
mod runner;
mod sprt;
mod tally;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use entrant::{Entrant, Protocol};
pub use played::Played;
pub use referee::Referee;
pub use runner::Contest;
pub use sprt::{Hypothesis, Sprt};
pub use tally::Tally;
