//! The types that both threads use: colors, kinds of piece, squares, moves, bitboards and positions.

mod bitboard;
mod moves;
mod piece;
mod position;

pub use bitboard::{Bitboard, Square, Step, rank, shift, squares};
pub use moves::Move;
pub use piece::{Color, Kind};
pub use position::Position;
