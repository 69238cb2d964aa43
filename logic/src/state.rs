//! The data of a position. `generators` reads it, `update` changes it, and `variants` gives it its rules.

use crate::containers::UndoStack;
use crate::models::{Bitboard, Board, Color, Square};

/// How far back repetitions are sought. Without a capture or a pawn move, any variant's move rule draws sooner.
const MAX_REPETITION_PLIES: u16 = 200;

/// What a move changes besides the board. It cannot be worked out backwards, so unmake restores a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub key: u64,
    /// The checks and pins against the side to move.
    pub safety: KingSafety,
    /// The pieces, of both sides, that may still castle with their king.
    pub castling_rights: Bitboard,
    pub en_passant: Option<Square>,
    pub side_to_move: Color,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The plies to scan for repetitions: the clock, capped by a null move, the start or [`MAX_REPETITION_PLIES`].
    pub repeatable_plies: u16,
}

/// A board, its state, and the undo stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) board: Board,
    pub(crate) state: State,
    pub(crate) history: UndoStack<State>,
    /// Plies from White's first move to the first position, for numbering moves.
    pub(crate) first_ply: usize,
}

/// A position of chess or Chess960.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    pub(crate) record: Record,
    pub(crate) is_chess960: bool,
}

/// The checkers and pins of one side's king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingSafety {
    /// The enemy pieces that give check.
    pub checkers: Bitboard,
    /// The side's own pieces that alone shield the king from a slider.
    pub pinned: Bitboard,
}

impl Record {
    /// The state `plies` plies ago, 1 being the one before the last move.
    #[inline]
    pub(crate) fn state_before(&self, plies: usize) -> Option<&State> {
        self.history.get(self.history.len().wrapping_sub(plies)).map(|undo| &undo.state)
    }

    /// A copy without the moves that are too old to matter.
    pub(crate) fn recent(&self) -> Record {
        let history = self.history[self.history.len().saturating_sub(MAX_REPETITION_PLIES.into())..].to_vec();
        let first_ply = self.first_ply + self.history.len() - history.len();
        Record { board: self.board.clone(), state: self.state, history, first_ply }
    }
}

impl State {
    /// The next value of `repeatable_plies`, if the move can be undone by later ones.
    #[inline(always)]
    pub fn repeatable_plies_after_move(&self) -> u16 {
        MAX_REPETITION_PLIES.min(self.repeatable_plies + 1)
    }

    #[inline(always)]
    pub fn restart_clock(&mut self) {
        self.halfmove_clock = 0;
        self.repeatable_plies = 0;
    }
}
