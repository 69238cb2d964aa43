//! Polyglot's Zobrist keys. Its 781 random numbers come from the polyglot-book-rs crate.

use crate::generators::{attacks, pawn};
use crate::models::{Bitboard, Color, Kind, Square};
use crate::variants::{Chess, Position};
use polyglot_book_rs::hash::polyglot_hash;
use polyglot_book_rs::types::{BoardPosition, Piece};

/// The keys that a position may have in a book, the most likely first.
///
/// Polyglot hashes the en passant file whenever a pawn attacks the square, even if the capture is illegal. A
/// position read from a FEN drops such a square, as do some programs that write books. The legal moves are the
/// same either way, so each of those keys stands for this position.
pub fn keys(position: &Chess) -> Vec<u64> {
    let (board, us) = (position.board(), position.side_to_move());
    let mut squares = vec![position.en_passant()];
    if position.en_passant().is_none() {
        let is_illegal_capture = |&square: &Square| {
            let vacated = square.bitboard() | square.offset(us.forward()).bitboard();
            (board.occupied() & vacated).is_empty()
                && pawn::en_passant_capturers(board, us, square).is_empty()
        };
        let behind_their_pawns =
            (board.pieces(!us, Kind::Pawn) & Bitboard::rank(us.pick(4, 3))).shift(us.forward());
        let attacked = behind_their_pawns & attacks::pawns(us, board.pieces(us, Kind::Pawn));
        squares.extend(attacked.into_iter().filter(is_illegal_capture).map(Some));
        let last_double_push = skipped_by_last_move(position);
        squares.sort_by_key(|&square| square != last_double_push);
    }
    squares.into_iter().map(|en_passant| polyglot_hash(&PolyglotBoard { position, en_passant })).collect()
}

fn skipped_by_last_move(position: &Chess) -> Option<Square> {
    let delta = position.record().history.last()?.delta?;
    let (from, to) = (delta.removed?.square, delta.added.square);
    let is_double_push = delta.added.piece.kind() == Kind::Pawn && from.distance(to) == 2;
    is_double_push.then(|| to.offset(position.side_to_move().forward()))
}

struct PolyglotBoard<'a> {
    position: &'a Chess,
    en_passant: Option<Square>,
}

impl BoardPosition for PolyglotBoard<'_> {
    fn piece_at(&self, square: u8) -> Piece {
        let piece = self.position.board().piece_on(Square::from_index(square.into()));
        piece.map_or(Piece::Empty, |piece| Piece::from_char(piece.letter()))
    }

    fn is_white_to_move(&self) -> bool {
        self.position.side_to_move() == Color::White
    }

    /// From the lowest bit: White short, White long, Black short, Black long.
    fn castling_rights(&self) -> u8 {
        let board = self.position.board();
        let bits = |side: Color| {
            let rooks = (self.position.castling_rights() & board.color(side)).into_iter();
            rooks.map(|rook| if rook > board.king(side) { 1 } else { 2 }).sum::<u8>()
        };
        bits(Color::White) | bits(Color::Black) << 2
    }

    fn en_passant_file(&self) -> Option<u8> {
        self.en_passant.map(Square::file)
    }
}
