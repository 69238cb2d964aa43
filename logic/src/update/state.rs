//! The data of a position, which every variant keeps in the same form.

use super::zobrist;
use crate::containers::UndoStack;
use crate::generators::KingSafety;
use crate::models::{Bitboard, Board, Color, Square};

/// How far back repetitions are sought. Without a capture or a pawn move, any variant's move rule draws sooner.
const RECALLED_PLIES: u16 = 200;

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
    /// How far back a repetition may lie: the clock, but cut short by a pass, the record's start or [`RECALLED_PLIES`].
    pub repeatable_plies: u16,
}

/// A board, its state, and the way back to the first position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) board: Board,
    pub(crate) state: State,
    pub(crate) history: UndoStack<State>,
    /// Plies from White's first move to the first position, for numbering moves.
    pub(crate) first_ply: usize,
}

impl Record {
    /// A record without history. The key and the king's safety in `state` are filled in here.
    pub(crate) fn new(board: Board, mut state: State, move_number: u32) -> Record {
        state.safety = KingSafety::of(&board, state.side_to_move);
        state.key = zobrist::key(&board, &state);
        let first_ply = 2 * (move_number.max(1) as usize - 1) + state.side_to_move.index();
        Record { board, state, history: UndoStack::new(), first_ply }
    }

    /// A copy without the moves that are too old to matter.
    pub(crate) fn recent(&self) -> Record {
        let history = self.history.latest(RECALLED_PLIES.into());
        let first_ply = self.first_ply + self.history.len() - history.len();
        Record { board: self.board.clone(), state: self.state, history, first_ply }
    }
}

impl State {
    #[inline(always)]
    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.key ^= zobrist::en_passant(self.en_passant) ^ zobrist::en_passant(square);
        self.en_passant = square;
    }

    /// The next value of `repeatable_plies`, if the move can be undone by later ones.
    #[inline(always)]
    pub fn repeatable_plies_after_move(&self) -> u16 {
        RECALLED_PLIES.min(self.repeatable_plies + 1)
    }

    #[inline(always)]
    pub fn restart_clock(&mut self) {
        self.halfmove_clock = 0;
        self.repeatable_plies = 0;
    }
}
