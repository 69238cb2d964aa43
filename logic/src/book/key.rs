//! Polyglot's hash of a position. Its 781 random numbers come from the polyglot-book-rs crate.

use crate::generators::attacks;
use crate::models::{Color, Kind, Square};
use crate::variants::{Chess, Position};
use polyglot_book_rs::hash::polyglot_hash;
use polyglot_book_rs::types::{BoardPosition, Piece};

pub fn of(position: &Chess) -> u64 {
    polyglot_hash(&View(position))
}

struct View<'a>(&'a Chess);

impl BoardPosition for View<'_> {
    fn piece_at(&self, square: u8) -> Piece {
        let piece = self.0.board().piece_on(Square::from_index(square.into()));
        piece.map_or(Piece::Empty, |piece| Piece::from_char(piece.letter()))
    }

    fn is_white_to_move(&self) -> bool {
        self.0.side_to_move() == Color::White
    }

    /// From the lowest bit: White short, White long, Black short, Black long.
    fn castling_rights(&self) -> u8 {
        let board = self.0.board();
        let bits = |side: Color| {
            let rooks = (self.0.castling_rights() & board.color(side)).into_iter();
            rooks.map(|rook| if rook > board.king(side) { 1 } else { 2 }).sum::<u8>()
        };
        bits(Color::White) | bits(Color::Black) << 2
    }

    /// Polyglot counts the right whenever a pawn stands ready, even if the capture is not legal.
    fn en_passant_file(&self) -> Option<u8> {
        let us = self.0.side_to_move();
        let skipped = self.0.en_passant().or_else(|| just_skipped(self.0))?;
        (attacks::pawn(!us, skipped) & self.0.board().pieces(us, Kind::Pawn)).any().then(|| skipped.file())
    }
}

fn just_skipped(position: &Chess) -> Option<Square> {
    let delta = position.record().history.last_delta()?;
    let (from, to) = (delta.removed?.square, delta.added.square);
    let is_double_step = delta.added.piece.kind() == Kind::Pawn && from.distance(to) == 2;
    is_double_step.then(|| to.offset(position.side_to_move().forward()))
}
