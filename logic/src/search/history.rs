//! History tables: which moves have been good lately. A move that refuted one line often refutes the next.

use super::see;
use crate::models::{Bitboard, Board, Color, Kind, Move};
use crate::rules::variants::Position;

/// No entry grows past this.
const LIMIT: i32 = 16_384;
const PIECE_SQUARES: usize = 12 * 64;
const PAWN_SLOT_BITS: u32 = 9;
/// An origin and a target, and the same again for drops, whose origin stands for their kind.
const BUTTERFLY: usize = 2 * 64 * 64;

/// A piece, the square that it goes to, and whether the move is noisy, as one index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = 2 * PIECE_SQUARES + 1;
    /// For a pass, and for moves before the root.
    pub const NONE: PieceTo = PieceTo(2 * PIECE_SQUARES as u16);

    #[inline(always)]
    pub fn of(position: &impl Position, mv: Move) -> PieceTo {
        let piece = position.moving_piece(mv).index();
        PieceTo((usize::from(mv.is_noisy()) * PIECE_SQUARES + piece * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).min(PieceTo::COUNT - 1)
    }

    /// The index of a quiet move, among quiet moves.
    #[inline(always)]
    fn quiet_index(self) -> usize {
        usize::from(self.0).min(PIECE_SQUARES - 1)
    }
}

/// What a quiet move is remembered by, apart from itself.
#[derive(Clone, Copy)]
pub(super) struct Context {
    side: Color,
    /// The squares that the opponent attacks: fleeing is not the same move as strolling.
    threats: Bitboard,
    pawn_slot: u16,
    /// The moves made one, two and four plies ago.
    earlier: [PieceTo; 3],
}

impl Context {
    pub const NONE: Context =
        Context { side: Color::White, threats: Bitboard::EMPTY, pawn_slot: 0, earlier: [PieceTo::NONE; 3] };

    #[inline(always)]
    pub fn new(position: &impl Position, threats: Bitboard, earlier: [PieceTo; 3]) -> Context {
        let pawn_slot = (pawn_hash(position.board()) >> (64 - PAWN_SLOT_BITS)) as u16;
        Context { side: position.side_to_move(), threats, pawn_slot, earlier }
    }

    #[inline(always)]
    fn butterfly_slot(&self, mv: Move) -> (usize, usize) {
        let threatened = |square| usize::from(self.threats.contains(square));
        let is_drop = usize::from(mv.is_drop());
        let flees = threatened(mv.from()) & !is_drop;
        let squares = mv.to().index() * 64 + mv.from().index();
        (self.side.index() * 4 + flees * 2 + threatened(mv.to()), is_drop * 64 * 64 + squares)
    }

    #[inline(always)]
    fn pawn_slot(&self) -> usize {
        usize::from(self.pawn_slot) % (1 << PAWN_SLOT_BITS)
    }
}

/// A hash of two words, whose high bits are the good ones.
#[inline(always)]
pub(super) fn hash(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    let mixed = product as u64 ^ (product >> 64) as u64 ^ second;
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

#[inline(always)]
pub(super) fn pawn_hash(board: &Board) -> u64 {
    hash(board.pieces(Color::White, Kind::Pawn).0, board.pieces(Color::Black, Kind::Pawn).0)
}

pub(super) struct History {
    /// Butterfly history: by side and threats, then origin and target.
    butterfly: Box<[[i16; BUTTERFLY]; 8]>,
    /// Continuation history: by an earlier move, then this one.
    continuation: Box<[[i16; PIECE_SQUARES]; PieceTo::COUNT]>,
    /// Pawn history: by the pawn structure, then the move.
    pawn: Box<[[i16; PIECE_SQUARES]; 1 << PAWN_SLOT_BITS]>,
    /// Capture history: by move, then victim.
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
fn noisy_slot(position: &impl Position, mv: Move) -> (usize, usize) {
    (PieceTo::of(position, mv).index(), see::victim(position.board(), mv).map_or(5, |kind| kind.index()))
}

impl History {
    pub fn new() -> History {
        History { butterfly: zeros(), continuation: zeros(), pawn: zeros(), noisy: zeros() }
    }

    pub fn clear(&mut self) {
        self.butterfly.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.pawn.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context, mv: Move, piece_to: PieceTo) -> i32 {
        let ((table, slot), column) = (context.butterfly_slot(mv), piece_to.quiet_index());
        let after = |ago: usize| i32::from(self.continuation[context.earlier[ago].index()][column]);
        let with_pawns = i32::from(self.pawn[context.pawn_slot()][column]);
        i32::from(self.butterfly[table][slot]) + after(0) + after(1) + (after(2) + with_pawns) / 2
    }

    #[inline(always)]
    pub fn noisy(&self, position: &impl Position, mv: Move) -> i32 {
        let (piece_to, victim) = noisy_slot(position, mv);
        i32::from(self.noisy[piece_to][victim])
    }

    /// A lesson about the move itself, whatever came before it.
    #[inline(always)]
    pub fn reward_alone(&mut self, context: &Context, mv: Move, piece_to: PieceTo, bonus: i32) {
        let (table, slot) = context.butterfly_slot(mv);
        apply_gravity(&mut self.butterfly[table][slot], bonus, LIMIT);
        apply_gravity(&mut self.pawn[context.pawn_slot()][piece_to.quiet_index()], bonus, LIMIT);
    }

    /// A lesson about the move as a sequel to the ones before it.
    #[inline(always)]
    pub fn reward_continuation(&mut self, context: &Context, piece_to: PieceTo, bonus: i32) {
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            apply_gravity(&mut self.continuation[earlier.index()][piece_to.quiet_index()], bonus, LIMIT);
        }
    }

    #[inline]
    pub fn reward_quiet(&mut self, context: &Context, mv: Move, piece_to: PieceTo, bonus: i32) {
        self.reward_alone(context, mv, piece_to, bonus);
        self.reward_continuation(context, piece_to, bonus);
    }

    #[inline]
    pub fn reward_noisy(&mut self, position: &impl Position, mv: Move, bonus: i32) {
        let (piece_to, victim) = noisy_slot(position, mv);
        apply_gravity(&mut self.noisy[piece_to][victim], bonus, LIMIT);
    }
}
