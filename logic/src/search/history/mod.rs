//! History tables: which moves have been good lately. A move that refuted one line often refutes the next.

mod correction;
mod updates;

pub(super) use correction::{CorrectionKeys, Corrections};

use crate::models::{Bitboard, Board, Color, Kind, Move, Piece, Square};
use crate::search::memory::prefetch;
use crate::search::{params, see};
use crate::variants::Position;

/// No entry grows past this.
const LIMIT: i32 = 16_384;
const PIECE_SQUARES: usize = 12 * 64;
const PAWN_SLOT_BITS: u32 = 9;
/// Indexed by side, then by whether the move is unthreatened, threatened or a drop, then by from-square.
const BUTTERFLY_ROWS: usize = 2 * 3 * 64;

/// An entry for each to-square, in two cache lines.
#[derive(bytemuck::Zeroable)]
#[repr(align(128))]
struct Row([i16; 64]);

/// A piece, the square that it goes to, and whether the move is noisy, as one index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = 2 * PIECE_SQUARES + 1;
    /// For a null move, and for moves before the root.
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

    /// The indexes of the piece and of the square.
    #[inline(always)]
    fn parts(self) -> (usize, usize) {
        (usize::from(self.0 / 64).min(11), usize::from(self.0 % 64))
    }
}

/// What indexes a quiet move's history, apart from the move itself.
#[derive(Clone, Copy)]
pub(in crate::search) struct Context {
    side: Color,
    /// The squares that the opponent attacks: a move out of an attack has a history of its own.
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

    /// The butterfly row of a move. A drop's `from` encodes the kind of piece.
    #[inline(always)]
    fn butterfly_row(&self, from: Square, is_drop: bool) -> usize {
        let row = if is_drop { 2 } else { usize::from(self.threats.contains(from)) };
        (self.side.index() * 3 + row) * 64 + from.index()
    }

    #[inline(always)]
    fn pawn_slot(&self) -> usize {
        usize::from(self.pawn_slot) % (1 << PAWN_SLOT_BITS)
    }
}

/// A hash of two words. Index with its high bits, which are the well-mixed ones.
#[inline(always)]
pub(in crate::search) fn hash(first: u64, second: u64) -> u64 {
    // Multiplication mixes only the low bits well, so the second word is byte-swapped to let the eighth rank count.
    first.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ second.swap_bytes().wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

#[inline(always)]
pub(in crate::search) fn pawn_hash(board: &Board) -> u64 {
    hash(board.pieces(Color::White, Kind::Pawn).0, board.pieces(Color::Black, Kind::Pawn).0)
}

#[derive(bytemuck::Zeroable)]
pub(in crate::search) struct History {
    /// Butterfly history: by side and from-square, then by whether the to-square is threatened.
    butterfly: [[Row; 2]; BUTTERFLY_ROWS],
    /// Continuation history: by an earlier move, then this one.
    continuation: [[Row; 12]; PieceTo::COUNT],
    /// Pawn history: by the pawn structure, then the move.
    pawn: [[Row; 12]; 1 << PAWN_SLOT_BITS],
    /// Capture history: by move, then victim.
    noisy: [[i16; 6]; PieceTo::COUNT],
}

/// The history rows for one piece's quiet moves.
pub(in crate::search) struct QuietRows<'a> {
    threats: Bitboard,
    butterfly: &'a [Row; 2],
    continuation: [&'a Row; 3],
    pawn: &'a Row,
}

impl QuietRows<'_> {
    #[inline(always)]
    pub fn to(&self, target: Square) -> i32 {
        let of = |row: &Row| i32::from(row.0[target.index()]);
        let [last, second, fourth] = self.continuation;
        let butterfly = &self.butterfly[usize::from(self.threats.contains(target))];
        let weighted = of(butterfly) * params::butterfly_weight()
            + of(last) * params::last_move_weight()
            + of(second) * params::second_move_weight()
            + of(fourth) * params::fourth_move_weight()
            + of(self.pawn) * params::pawn_history_weight();
        weighted >> 6
    }
}

/// History gravity: adds `bonus`, less and less of it as the entry nears `limit`, so that old updates fade.
#[inline(always)]
fn with_gravity(entry: i16, bonus: i32, limit: i32) -> i16 {
    let old = i32::from(entry);
    (old + bonus - old * bonus.abs() / limit) as i16
}

#[inline(always)]
fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    *entry = with_gravity(*entry, bonus, limit);
}

#[inline(always)]
fn noisy_slot(position: &impl Position, mv: Move) -> (usize, usize) {
    (PieceTo::of(position, mv).index(), see::victim(position.board(), mv).map_or(5, |kind| kind.index()))
}

impl History {
    /// The history of the quiet moves that `piece` has from one origin.
    #[inline(always)]
    pub fn quiets(&self, context: &Context, piece: Piece, from: Square, is_drop: bool) -> QuietRows<'_> {
        QuietRows {
            threats: context.threats,
            butterfly: &self.butterfly[context.butterfly_row(from, is_drop)],
            continuation: context.earlier.map(|earlier| &self.continuation[earlier.index()][piece.index()]),
            pawn: &self.pawn[context.pawn_slot()][piece.index()],
        }
    }

    /// Prefetches the one-ply continuation history, and our half of the pawn history. The other rows are in the
    /// cache from the node's siblings.
    #[inline(always)]
    pub fn prefetch(&self, context: &Context) {
        let replies = &self.continuation[context.earlier[0].index()];
        for kind in Kind::ALL {
            let piece = Piece::new(context.side, kind).index();
            prefetch(&replies[piece].0[0]);
            prefetch(&replies[piece].0[32]);
            prefetch(&self.pawn[context.pawn_slot()][piece].0[32 * context.side.index()]);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &impl Position, mv: Move) -> i32 {
        let (piece_to, victim) = noisy_slot(position, mv);
        i32::from(self.noisy[piece_to][victim])
    }

    /// Updates the butterfly and pawn histories.
    #[inline(always)]
    pub fn update_main(&mut self, context: &Context, mv: Move, piece_to: PieceTo, bonus: i32) {
        let (row, (piece, to)) = (context.butterfly_row(mv.from(), mv.is_drop()), piece_to.parts());
        let is_threatened = context.threats.contains(mv.to());
        apply_gravity(&mut self.butterfly[row][usize::from(is_threatened)].0[to], bonus, LIMIT);
        apply_gravity(&mut self.pawn[context.pawn_slot()][piece].0[to], bonus, LIMIT);
    }

    /// Updates the continuation histories.
    #[inline(always)]
    pub fn update_continuation(&mut self, context: &Context, piece_to: PieceTo, bonus: i32) {
        let (piece, to) = piece_to.parts();
        // Gravity uses the sum of the entries, so that they do not all learn the same thing.
        let known = context.earlier.map(|earlier| i32::from(self.continuation[earlier.index()][piece].0[to]));
        let change = bonus - known.iter().sum::<i32>() / 2 * bonus.abs() / LIMIT;
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            let entry = &mut self.continuation[earlier.index()][piece].0[to];
            *entry = (i32::from(*entry) + change).clamp(-LIMIT, LIMIT) as i16;
        }
    }

    #[inline]
    pub fn update_quiet(&mut self, context: &Context, mv: Move, piece_to: PieceTo, bonus: i32) {
        self.update_main(context, mv, piece_to, bonus);
        self.update_continuation(context, piece_to, bonus);
    }

    #[inline]
    pub fn update_noisy(&mut self, position: &impl Position, mv: Move, bonus: i32) {
        let (piece_to, victim) = noisy_slot(position, mv);
        apply_gravity(&mut self.noisy[piece_to][victim], bonus, LIMIT);
    }
}
