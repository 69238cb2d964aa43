//! Positions as five bitboards each, always from the perspective of the side to move, which plays north.

use super::attacks::{Slider, rank};
use super::lanes::Lanes;
use logic::models::{Bitboard, Color, Kind, Square};
use logic::variants::{Chess, Position};

/// A piece type, encoded as one bit in each of the three planes of [`Boards`], as in a quad-bitboard.
pub type PlaneBits = [bool; 3];

pub const PAWN: PlaneBits = [false, false, true];
pub const KNIGHT: PlaneBits = [true, false, true];
pub const BISHOP: PlaneBits = [false, true, false];
pub const ROOK: PlaneBits = [true, false, false];
pub const QUEEN: PlaneBits = [true, true, false];
pub const KING: PlaneBits = [false, true, true];

/// One position in each lane. An all-zero lane is padding, and has no moves.
#[derive(Clone, Copy)]
pub struct Boards<L> {
    pub planes: [L; 3],
    pub ours: L,
    /// The kings and rooks that still have castling rights and, on the sixth rank, the en passant square.
    pub rights: L,
}

impl Boards<u64> {
    pub fn of(position: &Chess) -> Self {
        let board = position.board();
        let mut boards = Boards { planes: [0; 3], ours: 0, rights: 0 };
        for (kind, bits) in Kind::ALL.into_iter().zip([PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING]) {
            boards = boards.with(bits, board.kind(kind).0);
        }
        boards.ours = board.color(Color::White).0;
        let back_ranks = Bitboard::rank(0) | Bitboard::rank(7);
        boards.rights = (position.castling_rights() | (board.kind(Kind::King) & back_ranks)).0;

        let us = position.side_to_move();
        let mut boards = us.pick(boards, boards.flipped());
        let relative = |square: Square| square.relative_to(us).bitboard().0;
        boards.rights |= position.en_passant().map_or(0, relative);
        boards
    }
}

impl<L: Lanes> Boards<L> {
    #[inline(always)]
    pub fn occupied(&self) -> L {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub fn theirs(&self) -> L {
        self.occupied() & !self.ours
    }

    #[inline(always)]
    pub fn pawns(&self) -> L {
        self.planes[2] & !self.planes[0] & !self.planes[1]
    }

    #[inline(always)]
    pub fn knights(&self) -> L {
        self.planes[2] & self.planes[0]
    }

    #[inline(always)]
    pub fn kings(&self) -> L {
        self.planes[2] & self.planes[1]
    }

    #[inline(always)]
    pub fn sliders(&self, slider: Slider) -> L {
        self.planes[slider as usize] & !self.planes[2]
    }

    #[inline(always)]
    pub fn en_passant(&self) -> L {
        self.rights.masked(rank(6))
    }

    /// Empties the squares, which also ends the rights that depend on them.
    #[inline(always)]
    pub fn without(&self, squares: L) -> Self {
        let [a, b, c] = self.planes;
        let kept = !squares;
        Self { planes: [a & kept, b & kept, c & kept], ours: self.ours & kept, rights: self.rights & kept }
    }

    /// Puts pieces of ours on empty squares.
    #[inline(always)]
    pub fn with(mut self, bits: PlaneBits, squares: L) -> Self {
        for (plane, set) in self.planes.iter_mut().zip(bits) {
            if set {
                *plane = *plane | squares;
            }
        }
        self.ours = self.ours | squares;
        self
    }

    /// Makes any move but castling, a promotion or en passant. With an empty `to` it removes the piece, and with both
    /// squares empty it is a null move.
    #[inline(always)]
    pub fn make(&self, from: L, to: L) -> Self {
        let mut next = self.without(from | to);
        for (plane, before) in next.planes.iter_mut().zip(self.planes) {
            *plane = *plane | to.if_any(before & from);
        }
        next.ours = next.ours | to;
        let mut next = next.flipped();
        let skipped = (from & self.pawns()).shift(8) & to.shift(-8);
        next.rights = next.rights | skipped.flip();
        next
    }

    /// Switches the side to move.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        let [a, b, c] = self.planes;
        Self {
            planes: [a.flip(), b.flip(), c.flip()],
            ours: self.theirs().flip(),
            rights: self.rights.masked(!rank(6)).flip(),
        }
    }

    /// Fills each lane with the position in the lane that `sources` names.
    #[inline(always)]
    pub fn permute(&self, sources: L) -> Self {
        let [a, b, c] = self.planes;
        Self {
            planes: [a.permute(sources), b.permute(sources), c.permute(sources)],
            ours: self.ours.permute(sources),
            rights: self.rights.permute(sources),
        }
    }
}
