//! The collections that the generators and the update fill.

mod move_list;
mod undo_stack;

#[doc(no_inline)]
pub use crate::models::Bound;
pub use move_list::{MAX_MOVES, MoveList};
pub(crate) use undo_stack::UndoStack;
