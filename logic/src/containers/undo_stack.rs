//! What a position must remember in order to take its moves back.

use crate::models::Delta;

/// The state before one move, and what the move did to the board (nothing, for a pass).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Undo<State> {
    pub state: State,
    pub delta: Option<Delta>,
}

/// An entry per move made, oldest first. The old states also serve to find repetitions.
pub(crate) type UndoStack<State> = Vec<Undo<State>>;
