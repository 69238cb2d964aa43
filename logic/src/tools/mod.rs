//! Tools beside the engine. No other module of this crate imports them.

pub mod perft;
pub mod pgn;
pub mod solver;
pub mod svg;
pub mod teaching;
