//! Matches between two engines, and tournaments among more.

mod adjudication;
mod conditions;
mod crosstable;
mod engine_files;
mod entrant;
pub mod openings;
mod pentanomial;
mod played;
mod ratings;
mod referee;
pub mod resume;
mod schedule;
mod sprt;
mod tally;
mod tournament;

pub use adjudication::{Adjudication, DrawRule, ResignRule, ScoreHistory};
pub use conditions::Conditions;
pub use crosstable::{Crosstable, Forfeit, GameScore, Standing, rounded};
pub use engine_files::{EngineFiles, find_program};
pub use entrant::{Entrant, Protocol};
pub use played::Played;
pub use referee::{Engines, Referee};
pub use schedule::{Format, GameId, Schedule};
pub use sprt::{EloModel, Hypothesis, Sprt};
pub use tally::{Tally, Z_95};
pub use tournament::Tournament;
