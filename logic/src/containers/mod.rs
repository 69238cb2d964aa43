//! The collections that the generators and the update fill.

mod move_list;
mod undo_stack;

pub use move_list::{MAX_MOVES, MoveList};
pub(crate) use undo_stack::{Undo, UndoStack};
