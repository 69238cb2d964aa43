//! A position in canonical form: White to move, without clocks, and reduced by symmetry.

use super::board::{PackedBoard, code, set_bits};
use crate::generators::attacks;
use crate::models::{Board, Color, Kind, Move, Piece, Square};
use crate::variants::{Octad, Position, Setup, after_move};
use std::ops::Range;

/// The low bits of a book key, which hold a move's index in [`PackedPosition::successors`].
const MOVE_BITS: u32 = 5;

/// A position in twelve bytes. With Black to move it is rotated by 180 degrees, which maps one army onto the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct PackedPosition {
    pub board: PackedBoard,
    /// The squares of the pieces that the kings may still castle with.
    castling: u16,
    /// Only set if a pawn attacks the square.
    en_passant: Option<u8>,
}

/// A legal move and the position after it.
#[derive(Clone, Copy)]
pub struct Successor {
    pub mv: Move,
    pub packed: PackedPosition,
    /// True if the move resets the halfmove clock.
    pub is_zeroing: bool,
    /// The number of legal moves after it.
    pub replies: u32,
    pub gives_check: bool,
}

/// A square of the 4x4 board, on the 8x8 board.
#[inline]
pub fn to_square(square: u8) -> Square {
    Square::new(square % 4, square / 4)
}

impl PackedPosition {
    pub fn of(position: &Octad) -> PackedPosition {
        let (board, us) = (position.board(), position.side_to_move());
        let index = |square: Square| (square.rank() * 4 + square.file()) ^ us.pick(0, 15);
        let relative = |piece: Piece| Piece::new(us.pick(piece.color(), !piece.color()), piece.kind());
        let castling =
            position.castling_rights().into_iter().fold(0, |bits, square| bits | 1 << index(square));
        let capturers = |square| attacks::pawn(!us, square) & board.pieces(us, Kind::Pawn);
        let en_passant = position.en_passant().filter(|&square| capturers(square).any()).map(index);
        let board = (board.placed()).fold(PackedBoard::default(), |board, placed| {
            board.with(index(placed.square), relative(placed.piece))
        });
        if castling != 0 {
            return PackedPosition { board, castling, en_passant };
        }
        // En passant implies pawns, so mirroring is the only symmetry that can apply to its square.
        let (board, symmetry) = board.canonical();
        let en_passant = en_passant.map(|square| if symmetry.mirror { square ^ 3 } else { square });
        PackedPosition { board, castling, en_passant }
    }

    /// True if it allows castling or en passant.
    #[inline]
    pub fn has_rights(self) -> bool {
        self.castling != 0 || self.en_passant.is_some()
    }

    /// The position, with White to move and the halfmove clock at zero.
    pub fn unpack(self) -> Octad {
        let mut board = Board::EMPTY;
        self.board.pieces().for_each(|(square, piece)| board.set(to_square(square), Some(piece)));
        let setup = Setup {
            castling_rights: set_bits(self.castling).map(to_square).collect(),
            en_passant: self.en_passant.map(to_square),
            ..Setup::new(board, Color::White)
        };
        Octad::from_setup(setup).expect("only legal positions are packed")
    }

    /// The successors of the unpacked position, sorted by the position that they lead to, without duplicates.
    pub fn successors(self) -> Vec<Successor> {
        let mut successors = successors(&mut self.unpack());
        successors.sort_unstable_by_key(|successor| successor.packed);
        successors.dedup_by_key(|successor| successor.packed);
        successors
    }

    /// The book keys of this position's moves, or `None` with more pieces than a game has.
    ///
    /// No two positions share a key. Those that differ only in the kings' squares are close, which compresses well.
    pub fn book_keys(self) -> Option<Range<u128>> {
        let mut pieces: Vec<_> =
            self.board.pieces().map(|(square, piece)| (piece.kind(), code(piece), square)).collect();
        pieces.sort_unstable();
        let append = |key: u128, nibble: u8| key << 4 | u128::from(nibble);
        let rights = append(self.castling.into(), self.en_passant.unwrap_or(0));
        let material =
            pieces.iter().filter(|piece| piece.0 != Kind::King).map(|piece| piece.1).fold(0, append);
        let squares = pieces.iter().map(|piece| piece.2).fold(0, append);
        let first = (rights << 56 | material << 32 | squares) << MOVE_BITS;
        (pieces.len() <= 8).then(|| first..first + (1 << MOVE_BITS))
    }
}

/// Every legal move of a position, which is left unchanged.
pub fn successors(position: &mut Octad) -> Vec<Successor> {
    let describe = |mv, next: &Octad| Successor {
        mv,
        packed: PackedPosition::of(next),
        is_zeroing: next.halfmove_clock() == 0,
        replies: next.count_moves(),
        gives_check: next.in_check(),
    };
    position.legal_moves().iter().map(|&mv| after_move(position, mv, |next| describe(mv, next))).collect()
}
