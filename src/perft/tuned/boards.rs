//! Positions in five words each, always seen from the side to move, which plays north.

use super::geometry::{Slider, rank};
use super::lanes::Lanes;
use logic::models::{Bitboard, Color, Kind, Square};
use logic::variants::{Chess, Position};

/// A piece's kind is spelt by its bits in the three planes of [`Boards`].
pub type Code = [bool; 3];

pub const PAWN: Code = [false, false, true];
pub const KNIGHT: Code = [true, false, true];
pub const BISHOP: Code = [false, true, false];
pub const ROOK: Code = [true, false, false];
pub const QUEEN: Code = [true, true, false];
pub const KING: Code = [false, true, true];

/// One position in each lane. An all-zero lane is padding, and has no moves.
#[derive(Clone, Copy)]
pub struct Boards<L> {
    pub planes: [L; 3],
    pub ours: L,
    /// Kings and rooks that have not moved since they could castle, and on the sixth rank the en passant square.
    pub rights: L,
}

impl Boards<u64> {
    pub fn of(position: &Chess) -> Self {
        let board = position.board();
        let mut boards = Boards { planes: [0; 3], ours: 0, rights: 0 };
        for (kind, code) in Kind::ALL.into_iter().zip([PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING]) {
            boards = boards.with(code, board.kind(kind).0);
        }
        boards.ours = board.color(Color::White).0;
        let at_home = Bitboard::rank(0) | Bitboard::rank(7);
        boards.rights = (position.castling_rights() | (board.kind(Kind::King) & at_home)).0;

        let us = position.side_to_move();
        let mut boards = us.pick(boards, boards.handed_over());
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
    pub fn with(mut self, code: Code, squares: L) -> Self {
        for (plane, set) in self.planes.iter_mut().zip(code) {
            if set {
                *plane = *plane | squares;
            }
        }
        self.ours = self.ours | squares;
        self
    }

    /// Plays any move but a castling, promotion or en passant capture. Without `to` the piece is
    /// lifted, and without either square it is a pass.
    #[inline(always)]
    pub fn after(&self, from: L, to: L) -> Self {
        let mut next = self.without(from | to);
        for (plane, before) in next.planes.iter_mut().zip(self.planes) {
            *plane = *plane | to.if_any(before & from);
        }
        next.ours = next.ours | to;
        let mut next = next.handed_over();
        let skipped = (from & self.pawns()).shift(8) & to.shift(-8);
        next.rights = next.rights | skipped.flip();
        next
    }

    /// Gives the move to the other side.
    #[inline(always)]
    pub fn handed_over(&self) -> Self {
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
