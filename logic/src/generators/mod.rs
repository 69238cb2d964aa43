//! Move generation: a file per piece, one for drops, and a combiner that calls them all.
//!
//! The piece generators emit only legal moves, because `Masks` tells them which squares answer a check
//! and which pieces are pinned. [`plain`] reaches the same list the textbook way, and is their oracle.

pub mod attacks;
pub(crate) mod bishop;
pub mod castling;
pub(crate) mod checks;
pub(crate) mod combiner;
pub(crate) mod drops;
pub(crate) mod king;
pub(crate) mod knight;
mod masks;
pub(crate) mod pawn;
pub mod plain;
pub(crate) mod queen;
pub(crate) mod rook;
mod sink;
pub mod sliders;

pub(crate) use masks::Masks;
pub use masks::Wanted;
pub use sink::MoveSink;
pub(crate) use sink::{MoveCounter, MoveFinder};

pub use crate::state::KingSafety;
pub use plain::Generator;
