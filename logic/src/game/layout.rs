//! A board that knows its size, and so can be turned, flipped and drawn.

use crate::models::{Board, Piece, Square};
use crate::variants::{AnyPosition, Position, SetupError, Variant};
use std::collections::BTreeMap;

/// Pieces on a board of one variant's size. They need not form a legal position.
///
/// ```
/// use logic::variants::{AnyPosition, Variant};
/// let start = AnyPosition::start(Variant::Octad).layout();
/// assert_eq!(start.flipped_left_right().diagram(), "\
/// 4 n k p p
/// 3 . . . .
/// 2 . . . .
/// 1 P P K N
///   a b c d
/// ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(super) board: Board,
    pub(super) size: u8,
}

impl AnyPosition {
    /// Where the pieces stand, on a board of the variant's size.
    pub fn layout(&self) -> Layout {
        Layout { board: self.board().clone(), size: self.variant().size() }
    }
}

impl Layout {
    /// Puts pieces on a variant's board. Of two for one square, the later stays.
    pub fn from_squares(
        variant: Variant,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Layout, SetupError> {
        let mut board = Board::EMPTY;
        for (square, piece) in pieces {
            if !variant.area().contains(square) {
                return Err(SetupError::OffBoard(square));
            }
            board.set(square, Some(piece));
        }
        Ok(Layout { board, size: variant.size() })
    }

    /// Each occupied square with its piece.
    pub fn squares(&self) -> BTreeMap<Square, Piece> {
        self.board.placed().map(|placed| (placed.square, placed.piece)).collect()
    }

    /// The pieces, as a [`crate::variants::Setup`] takes them.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of files, which is also the number of ranks.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Turned clockwise by a quarter: a1 goes to the top left corner.
    pub fn rotated(&self) -> Layout {
        self.transposed().flipped_up_down()
    }

    /// With the first and last ranks exchanged, and so on inwards.
    pub fn flipped_up_down(&self) -> Layout {
        self.moved(|square| Square::new(square.file(), self.size - 1 - square.rank()))
    }

    /// With the first and last files exchanged, and so on inwards.
    pub fn flipped_left_right(&self) -> Layout {
        self.moved(|square| Square::new(self.size - 1 - square.file(), square.rank()))
    }

    /// With files and ranks exchanged, which mirrors it in the diagonal through a1.
    pub fn transposed(&self) -> Layout {
        self.moved(|square| Square::new(square.rank(), square.file()))
    }

    fn moved(&self, destination: impl Fn(Square) -> Square) -> Layout {
        let mut board = Board::EMPTY;
        self.board.placed().for_each(|placed| board.set(destination(placed.square), Some(placed.piece)));
        Layout { board, size: self.size }
    }

    /// A diagram in FEN's letters, with White at the bottom.
    pub fn diagram(&self) -> String {
        self.draw(|piece| piece.map_or('.', Piece::letter))
    }

    /// The same diagram in chess symbols.
    pub fn unicode_diagram(&self) -> String {
        const SYMBOLS: [char; 12] = ['♙', '♟', '♘', '♞', '♗', '♝', '♖', '♜', '♕', '♛', '♔', '♚'];
        self.draw(|piece| piece.map_or('·', |piece| SYMBOLS[piece.index()]))
    }

    fn draw(&self, symbol: impl Fn(Option<Piece>) -> char) -> String {
        let row = |label: char, cell: &dyn Fn(u8) -> char| -> String {
            let cells = (0..self.size).flat_map(|file| [' ', cell(file)]);
            std::iter::once(label).chain(cells).chain(['\n']).collect()
        };
        let ranks = (0..self.size).rev().map(|rank| {
            row(char::from(b'1' + rank), &|file| symbol(self.board.piece_on(Square::new(file, rank))))
        });
        ranks.chain([row(' ', &|file| Square::new(file, 0).file_letter())]).collect()
    }
}
