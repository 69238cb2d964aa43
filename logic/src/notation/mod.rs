//! Positions and moves as text: FEN, OFEN, SAN and coordinates.

mod candidates;
mod illegal;
mod move_pattern;
mod read_move;
mod write_move;

pub use super::variants::fen::FenError;
pub(crate) use super::variants::fen::placement;
pub use illegal::Illegal;
pub use move_pattern::looks_like_move;
pub use placement::write as write_fen_rows;
pub use read_move::{MoveError, read_move};
pub use write_move::{MoveFormat, write_line, write_move};
