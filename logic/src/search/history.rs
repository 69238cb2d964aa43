//! History tables: which moves have been good lately. A move that refuted one line often refutes the next.

use super::see;
use crate::models::{Bitboard, Board, Color, Move};

/// No entry grows past this.
const LIMIT: i32 = 16_384;

/// A piece and the square that it goes to, as one index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = 12 * 64 + 1;
    /// For a pass, and for moves before the root.
    pub const NONE: PieceTo = PieceTo(12 * 64);

    #[inline(always)]
    pub fn of(board: &Board, mv: Move) -> PieceTo {
        let piece = board.piece_on(mv.from()).map_or(0, |piece| piece.index());
        PieceTo((piece * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).min(PieceTo::COUNT - 1)
    }
}

/// What a quiet move is remembered by, apart from itself.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub side: Color,
    /// The squares that the opponent attacks: fleeing is not the same move as strolling.
    pub threats: Bitboard,
    /// The moves made one, two and four plies ago.
    pub earlier: [PieceTo; 3],
}

pub(super) struct History {
    /// By side and threats, then origin and target.
    quiet: Box<[[i16; 64 * 64]; 8]>,
    /// By an earlier move, then this one.
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// By move, then victim.
    noisy: Box<[[i16; 6]; PieceTo::COUNT]>,
}

/// A table of zeros, built on the heap because it may not fit on the stack.
pub(super) fn zeros<const ROW: usize, const ROWS: usize>() -> Box<[[i16; ROW]; ROWS]> {
    vec![[0; ROW]; ROWS].try_into().expect("the vector has that many rows")
}

/// History gravity: adds `bonus`, less and less of it as the entry nears `limit`, so that old lessons fade.
#[inline(always)]
pub(super) fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / limit) as i16;
}

#[inline(always)]
fn quiet_slot(context: &Context, mv: Move) -> (usize, usize) {
    let threatened = |square| usize::from(context.threats.contains(square));
    (
        context.side.index() * 4 + threatened(mv.from()) * 2 + threatened(mv.to()),
        usize::from(mv.bits() & 0xFFF),
    )
}

#[inline(always)]
fn noisy_slot(board: &Board, mv: Move) -> (usize, usize) {
    (PieceTo::of(board, mv).index(), see::victim(board, mv).map_or(5, |kind| kind.index()))
}

impl History {
    pub fn new() -> History {
        History { quiet: zeros(), continuation: zeros(), noisy: zeros() }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context, mv: Move, piece_to: PieceTo) -> i32 {
        let (table, index) = quiet_slot(context, mv);
        let after = |ago: usize| i32::from(self.continuation[context.earlier[ago].index()][piece_to.index()]);
        i32::from(self.quiet[table][index]) + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, mv: Move) -> i32 {
        let (piece_to, victim) = noisy_slot(board, mv);
        i32::from(self.noisy[piece_to][victim])
    }

    #[inline]
    pub fn reward_quiet(&mut self, context: &Context, mv: Move, piece_to: PieceTo, bonus: i32) {
        let (table, index) = quiet_slot(context, mv);
        apply_gravity(&mut self.quiet[table][index], bonus, LIMIT);
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            apply_gravity(&mut self.continuation[earlier.index()][piece_to.index()], bonus, LIMIT);
        }
    }

    #[inline]
    pub fn reward_noisy(&mut self, board: &Board, mv: Move, bonus: i32) {
        let (piece_to, victim) = noisy_slot(board, mv);
        apply_gravity(&mut self.noisy[piece_to][victim], bonus, LIMIT);
    }
}
