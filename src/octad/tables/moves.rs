//! Octad's moves, without castling, for all squares of the kings at once.
//!
//! A move is described from the perspective of the position after it, where White is to move again. So the board's
//! sides are swapped first, and the moving pieces are the black ones.

use super::king_pairs::KingPairs;
use logic::generators::attacks;
use logic::models::{Bitboard, Color, Kind, Piece};
use logic::octad_book::board::{PackedBoard, set_bits};
use logic::octad_book::position::to_square;
use std::sync::LazyLock;

/// By [`Piece::index`] and square, the attacks on an empty board.
static ATTACKS: LazyLock<[[u16; 16]; 12]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let piece = Piece::new(Color::ALL[index % 2], Kind::ALL[index / 2]);
        std::array::from_fn(|from| to_4x4(attacks::of(piece, to_square(from as u8), Bitboard::EMPTY)))
    })
});

/// The squares strictly between two that share a line.
static BETWEEN: LazyLock<[[u16; 16]; 16]> = LazyLock::new(|| {
    let between = |from, to| attacks::between(to_square(from as u8), to_square(to as u8));
    std::array::from_fn(|from| std::array::from_fn(|to| to_4x4(between(from, to))))
});

fn is_white(piece: Piece) -> bool {
    piece.color() == Color::White
}

fn to_4x4(squares: Bitboard) -> u16 {
    (0..16).filter(|&square| squares.contains(to_square(square))).map(|square| 1 << square).sum()
}

/// The squares that a piece attacks if no king is in the way, each with the squares that it passes over.
#[inline]
fn targets(piece: Piece, from: u8, occupied: u16) -> impl Iterator<Item = (u8, u16)> {
    let between = &BETWEEN[usize::from(from)];
    set_bits(ATTACKS[piece.index()][usize::from(from)])
        .map(|to| (to, between[usize::from(to)]))
        .filter(move |(_, path)| path & occupied == 0)
}

/// The king pairs that make `board` a legal position.
pub fn legal_kings(board: PackedBoard) -> KingPairs {
    let occupied = board.occupied();
    let mut legal = KingPairs::APART & KingPairs::clear_of(occupied);
    for (from, piece) in board.pieces().filter(|(_, piece)| is_white(*piece)) {
        for (to, path) in targets(piece, from, occupied) {
            legal = legal & !(KingPairs::their_king_on(1 << to) & KingPairs::our_king_on(!path));
        }
    }
    legal
}

/// What a move requires of the kings.
#[derive(Clone, Copy)]
pub enum Route {
    /// Another piece moves, over these squares.
    Over(u16),
    /// The king steps to one of these squares.
    KingTo(u16),
}

impl Route {
    /// The king pairs before the move, if it leads to a pair in `after`.
    #[inline(always)]
    pub fn origins(self, after: KingPairs) -> KingPairs {
        match self {
            Route::Over(0) => after,
            Route::Over(path) => after & KingPairs::clear_of(path),
            Route::KingTo(squares) => (after & KingPairs::their_king_on(squares)).their_king_stepped(),
        }
    }
}

/// A move, which is legal where the kings are legal both before and after it.
#[derive(Clone, Copy)]
pub struct TableMove {
    pub after: PackedBoard,
    pub route: Route,
    /// True if it captures or moves a pawn, and so leads to another table.
    pub is_zeroing: bool,
    pub en_passant: Option<u8>,
}

impl TableMove {
    fn zeroing(after: PackedBoard, route: Route) -> TableMove {
        TableMove { after, route, is_zeroing: true, en_passant: None }
    }
}

/// Visits every move of the side to move, except en passant. The king's quiet move comes first.
pub fn for_each_move(board: PackedBoard, mut visit: impl FnMut(TableMove)) {
    let board = board.swap_sides();
    let occupied = board.occupied();
    visit(TableMove { after: board, route: Route::KingTo(u16::MAX), is_zeroing: false, en_passant: None });
    for (from, piece) in board.pieces() {
        let removed = board.without(from);
        if is_white(piece) {
            visit(TableMove::zeroing(removed, Route::KingTo(1 << from)));
        } else if piece.kind() == Kind::Pawn {
            pawn_moves(removed, from, &mut visit);
        } else {
            let is_open = |&(to, _): &(u8, u16)| board.piece_on(to).is_none_or(is_white);
            for (to, path) in targets(piece, from, occupied).filter(is_open) {
                let (after, is_zeroing) = (removed.with(to, piece), board.piece_on(to).is_some());
                visit(TableMove { after, route: Route::Over(path), is_zeroing, en_passant: None });
            }
        }
    }
}

fn pawn_moves(removed: PackedBoard, from: u8, visit: &mut impl FnMut(TableMove)) {
    let pawn = Piece::BlackPawn;
    let ahead = Some(from - 4).filter(|&to| removed.piece_on(to).is_none());
    let captures =
        targets(pawn, from, 0).map(|(to, _)| to).filter(|&to| removed.piece_on(to).is_some_and(is_white));
    for to in captures.chain(ahead) {
        for &kind in if to < 4 { &Kind::PROMOTIONS[..] } else { &[Kind::Pawn] } {
            visit(TableMove::zeroing(removed.with(to, Piece::new(Color::Black, kind)), Route::Over(0)));
        }
    }
    if let Some(en_passant) = ahead.filter(|_| from >= 12 && removed.piece_on(from - 8).is_none()) {
        let mv = TableMove::zeroing(removed.with(from - 8, pawn), Route::Over(1 << en_passant));
        visit(TableMove { en_passant: Some(en_passant), ..mv });
    }
}

/// The en passant captures of the side to move, after a double push over `en_passant`.
pub fn en_passant_moves(board: PackedBoard, en_passant: u8) -> impl Iterator<Item = TableMove> {
    let (board, to, pawn) = (board.swap_sides(), 15 - en_passant, Piece::BlackPawn);
    let origins =
        targets(Piece::WhitePawn, to, 0).filter(move |&(from, _)| board.piece_on(from) == Some(pawn));
    let after = board.without(to + 4).with(to, pawn);
    origins.map(move |(from, _)| TableMove::zeroing(after.without(from), Route::Over(0)))
}
