//! Positions and moves as text: FEN, OFEN, SAN and coordinates.

mod candidates;
mod castling_field;
mod fen;
mod illegal;
mod move_pattern;
pub(crate) mod placement;
mod read_move;
mod write_move;

pub use fen::FenError;
pub use illegal::Illegal;
pub use move_pattern::looks_like_move;
pub use read_move::{MoveError, read_move};
pub use write_move::{MoveFormat, write_line, write_move};
