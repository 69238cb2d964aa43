//! The values that everything else is made of: squares, pieces, moves and boards.

mod bitboard;
mod board;
mod bound;
mod color;
mod delta;
mod moves;
mod outcome;
mod piece;
mod pockets;
mod score;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use bound::Bound;
pub use color::Color;
pub use delta::{Delta, Placed};
pub use moves::{Move, MoveKind};
pub use outcome::{Cause, Outcome};
pub use piece::{Kind, Piece};
pub use pockets::Pockets;
pub use score::Score;
pub use square::Square;
