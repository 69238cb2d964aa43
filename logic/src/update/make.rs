//! Make and unmake.

use super::zobrist;
use crate::containers::Undo;
use crate::models::{Board, Delta, Kind, Move, Placed, Square};
use crate::state::{KingSafety, Record, State};

impl State {
    #[inline(always)]
    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.key ^= zobrist::en_passant(self.en_passant) ^ zobrist::en_passant(square);
        self.en_passant = square;
    }

    /// What every move, drop and null move does. `board` is the board after it.
    #[inline(always)]
    fn switch_sides(&mut self, board: &Board) {
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.set_en_passant(None);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.side_to_move = !self.side_to_move;
        self.safety = KingSafety::of(board, self.side_to_move);
    }
}

/// Plays `mv`, whose effect on the board is `delta`, and returns the square that a double step skipped.
///
/// Whether that square becomes the en passant square is for the variant to say.
#[inline(always)]
pub(crate) fn make(record: &mut Record, mv: Move, delta: &Delta) -> Option<Square> {
    let Record { board, state, history, .. } = record;
    history.push(Undo { state: *state, delta: Some(*delta) });
    let (us, kind) = (state.side_to_move, delta.removed.unwrap_or(delta.added).piece.kind());

    let mut lost_rights = state.castling_rights & (mv.from().bitboard() | mv.to().bitboard());
    if kind == Kind::King {
        lost_rights |= state.castling_rights & board.color(us);
    }
    state.castling_rights ^= lost_rights;
    state.key ^= zobrist::castling(lost_rights);

    board.apply(delta);
    delta.for_each(|placed, _| state.key ^= zobrist::piece(placed));

    state.switch_sides(board);
    state.repeatable_plies = state.repeatable_plies_after_move();
    if kind == Kind::Pawn || mv.is_capture() {
        state.restart_clock();
    }

    let skipped = mv.from().offset(us.forward());
    (kind == Kind::Pawn && mv.from().index().abs_diff(mv.to().index()) == 16).then_some(skipped)
}

/// Puts a piece on an empty square in place of a move.
#[inline(always)]
pub(crate) fn make_drop(record: &mut Record, placed: Placed) {
    let Record { board, state, history, .. } = record;
    history.push(Undo { state: *state, delta: Some(Delta::of_drop(placed)) });
    board.set(placed.square, Some(placed.piece));
    state.key ^= zobrist::piece(placed);
    state.switch_sides(board);
    if placed.piece.kind() == Kind::Pawn {
        state.restart_clock();
    }
}

/// Gives up the turn. The side to move must not be in check.
#[inline]
pub(crate) fn pass(record: &mut Record) {
    let Record { board, state, history, .. } = record;
    history.push(Undo { state: *state, delta: None });
    state.switch_sides(board);
    state.repeatable_plies = 0;
}

/// Takes back the last move or pass, if there is one.
#[inline(always)]
pub(crate) fn unmake(record: &mut Record) {
    let Some(undo) = record.history.pop() else { return };
    record.state = undo.state;
    if let Some(delta) = undo.delta {
        record.board.revert(&delta);
    }
}

/// The approximate key after `mv` or a null move. It is wrong for special moves and when rights change.
#[inline(always)]
pub(crate) fn likely_key(record: &Record, mv: Option<Move>) -> u64 {
    let Record { board, state, .. } = record;
    let key = state.key ^ zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(state.en_passant);
    let Some((mv, piece)) = mv.and_then(|mv| Some((mv, board.piece_on(mv.from())?))) else { return key };
    let on = |piece, square| zobrist::piece(Placed { piece, square });
    key ^ on(piece, mv.from())
        ^ on(piece, mv.to())
        ^ board.piece_on(mv.to()).map_or(0, |victim| on(victim, mv.to()))
}
