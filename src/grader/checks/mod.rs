//! What each check does. The syllabus says which of them count, and in what order they run.

pub mod castling;
pub mod features;
pub mod games;
pub mod pawn;
pub mod protocol;
pub mod puzzles;
pub mod stray;
pub mod traps;
