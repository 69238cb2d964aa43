//! Which squares a piece attacks, and which pieces attack a square.

use super::sliders::{self, rays};
use crate::models::{Bitboard, Board, Color, Kind, Piece, Square};

const KNIGHT_STEPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

static KNIGHT: [Bitboard; 64] = leaper_table(&KNIGHT_STEPS);
static KING: [Bitboard; 64] = leaper_table(&KING_STEPS);
static PAWN: [[Bitboard; 64]; 2] = [leaper_table(&[(-1, 1), (1, 1)]), leaper_table(&[(-1, -1), (1, -1)])];
static BISHOP_RAYS: [Bitboard; 64] = empty_board_table(rays::DIAGONAL);
static ROOK_RAYS: [Bitboard; 64] = empty_board_table(rays::STRAIGHT);
static BETWEEN: [[Bitboard; 64]; 64] = pair_table(false);
static LINE: [[Bitboard; 64]; 64] = pair_table(true);

/// The squares that a knight on `from` attacks.
#[inline]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// The squares that a king on `from` attacks.
#[inline]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that a pawn of `color` on `from` attacks.
#[inline]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The squares that a whole set of pawns attacks.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let sideways = (pawns & !Bitboard::file(0)).shift(-1) | (pawns & !Bitboard::file(7)).shift(1);
    color.pick(sideways.shift(8), sideways.shift(-8))
}

/// The squares that a bishop attacks, up to and including the first piece each way.
#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    sliders::bishop(from, occupied)
}

/// The squares that a rook attacks, up to and including the first piece each way.
#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    sliders::rook(from, occupied)
}

/// The squares that a queen attacks, up to and including the first piece each way.
#[inline]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// The squares that a bishop attacks on an empty board.
#[inline]
pub(crate) fn bishop_rays(from: Square) -> Bitboard {
    BISHOP_RAYS[from.index()]
}

/// The squares that a rook attacks on an empty board.
#[inline]
pub(crate) fn rook_rays(from: Square) -> Bitboard {
    ROOK_RAYS[from.index()]
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        Kind::Pawn => pawn(piece.color(), from),
        Kind::Knight => knight(from),
        Kind::Bishop => bishop(from, occupied),
        Kind::Rook => rook(from, occupied),
        Kind::Queen => queen(from, occupied),
        Kind::King => king(from),
    }
}

/// The squares strictly between two on a common line; otherwise none.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole rank, file or diagonal through two squares, if there is one.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    LINE[a.index()][b.index()]
}

/// The pieces of `side` that would attack `square` if just the `occupied` squares blocked sliders.
///
/// Attacks are mutual, so we look outwards from the square as each kind of piece in turn.
#[inline(always)]
pub fn attackers(board: &Board, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
    let either_side = (pawn(!side, square) & board.kind(Kind::Pawn))
        | (knight(square) & board.kind(Kind::Knight))
        | (bishop(square, occupied) & board.diagonal_sliders())
        | (rook(square, occupied) & board.straight_sliders())
        | (king(square) & board.kind(Kind::King));
    either_side & board.color(side)
}

/// Every square that `side` attacks if just the `occupied` squares block sliders.
#[inline]
pub fn attacked_by(board: &Board, side: Color, occupied: Bitboard) -> Bitboard {
    let mut attacked = pawns(side, board.pieces(side, Kind::Pawn)) | king(board.king(side));
    for from in board.pieces(side, Kind::Knight) {
        attacked |= knight(from);
    }
    for from in board.diagonal_sliders() & board.color(side) {
        attacked |= bishop(from, occupied);
    }
    for from in board.straight_sliders() & board.color(side) {
        attacked |= rook(from, occupied);
    }
    attacked
}

const fn leaper_table(steps: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut pair = 0;
    while pair < 64 * steps.len() {
        let (from, (files, ranks)) = (pair % 64, steps[pair / 64]);
        if let Some(to) = Square::from_index(from).step(files, ranks) {
            table[from].0 |= to.bitboard().0;
        }
        pair += 1;
    }
    table
}

const fn empty_board_table(steps: rays::Steps) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut from = 0;
    while from < 64 {
        table[from] = rays::attacks(Square::from_index(from), Bitboard::EMPTY, steps);
        from += 1;
    }
    table
}

/// For each pair of squares on a line: the whole line, or the part between them.
const fn pair_table(whole_line: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 8 {
        let (from, (files, ranks)) = (Square::from_index(pair % 64), KING_STEPS[pair / 64]);
        let ahead = rays::ray(from, Bitboard::EMPTY, (files, ranks));
        let behind = rays::ray(from, Bitboard::EMPTY, (-files, -ranks));
        let (mut passed, mut next) = (0, from.step(files, ranks));
        while let Some(to) = next {
            table[from.index()][to.index()].0 =
                if whole_line { ahead.0 | behind.0 | from.bitboard().0 } else { passed };
            passed |= to.bitboard().0;
            next = to.step(files, ranks);
        }
        pair += 1;
    }
    table
}
