//! What the positional features need to know about one side.

use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Square};

pub(super) struct Side {
    pub color: Color,
    /// The index of its first feature.
    pub first: usize,
    pub king: Square,
    /// Nine squares around the king, moved away from the edge.
    pub zone: Bitboard,
    pub pawns: Bitboard,
    /// The squares ahead of its pawns, and those that its pawns could ever attack.
    pub front_span: Bitboard,
    pub attack_span: Bitboard,
    /// The squares that it attacks: by each kind, at all, and more than once.
    pub by_kind: [Bitboard; 6],
    pub attacked: Bitboard,
    pub twice: Bitboard,
}

impl Side {
    /// With the attacks of the pawns and the king only.
    #[inline(always)]
    pub fn new(board: &Board, color: Color, first: usize) -> Side {
        let (king, pawns) = (board.king(color), board.pieces(color, Kind::Pawn));
        let centre = Square::new(king.file().clamp(1, 6), king.rank().clamp(1, 6));
        let front_span = relative(color, fill_up(relative(color, pawns).shift(8)));
        let (by_pawn, by_king, none) = (attacks::pawns(color, pawns), attacks::king(king), Bitboard::EMPTY);
        Side {
            color,
            first,
            king,
            zone: attacks::king(centre) | centre.bitboard(),
            pawns,
            front_span,
            attack_span: beside(front_span),
            by_kind: [by_pawn, none, none, none, none, by_king],
            attacked: by_pawn | by_king,
            twice: by_pawn & by_king,
        }
    }

    #[inline(always)]
    pub fn add_attacks(&mut self, kind: Kind, squares: Bitboard) {
        self.by_kind[kind.index()] |= squares;
        self.twice |= self.attacked & squares;
        self.attacked |= squares;
    }

    #[inline(always)]
    pub fn attacks(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// One step forward from squares that are not on the last rank.
    #[inline(always)]
    pub fn ahead(&self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0.rotate_left(self.color.forward() as u32))
    }
}

/// Flips the board so that `color` plays upwards, or back.
#[inline(always)]
pub(super) fn relative(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(color.pick(squares.0, squares.0.swap_bytes()))
}

#[inline(always)]
fn fill_up(squares: Bitboard) -> Bitboard {
    [8, 16, 32].into_iter().fold(squares, |filled, step| filled | filled.shift(step))
}

/// The whole files that `squares` are on.
#[inline(always)]
pub(super) fn files(squares: Bitboard) -> Bitboard {
    Bitboard((fill_up(squares).0 >> 56) * Bitboard::file(0).0)
}

#[inline(always)]
pub(super) fn beside(squares: Bitboard) -> Bitboard {
    (squares & !Bitboard::file(0)).shift(-1) | (squares & !Bitboard::file(7)).shift(1)
}
