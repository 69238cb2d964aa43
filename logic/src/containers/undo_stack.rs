//! What a position must remember in order to take its moves back.

use crate::models::Delta;

/// The state before one move, and what the move did to the board (nothing, for a pass).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Undo<State> {
    pub state: State,
    pub delta: Option<Delta>,
}

/// A record per move made, oldest first. The old states also serve to find repetitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UndoStack<State>(Vec<Undo<State>>);

impl<State> UndoStack<State> {
    pub fn new() -> Self {
        UndoStack(Vec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, state: State, delta: Option<Delta>) {
        self.0.push(Undo { state, delta });
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Undo<State>> {
        self.0.pop()
    }

    /// The state `plies` plies ago, 1 being the one before the last move.
    #[inline]
    pub fn state_before(&self, plies: usize) -> Option<&State> {
        self.0.get(self.0.len().wrapping_sub(plies)).map(|undo| &undo.state)
    }

    /// What the last move did to the board, unless it was a pass.
    pub fn last_delta(&self) -> Option<Delta> {
        self.0.last()?.delta
    }

    /// A copy of the last `plies` entries, or of all if there are fewer.
    pub fn latest(&self, plies: usize) -> Self
    where
        State: Clone,
    {
        UndoStack(self.0[self.0.len().saturating_sub(plies)..].to_vec())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}
