//! Where generated moves go. They arrive as sets of targets, so counting them needs no loop.

use crate::containers::MoveList;
use crate::models::{Bitboard, Kind, Move, MoveKind, Square};

/// Receives moves from the generators. Only [`MoveSink::single`] is required.
pub trait MoveSink {
    /// Takes one move.
    fn single(&mut self, mv: Move);

    /// Takes a move from `from` to each target.
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        for to in targets {
            self.single(Move::new(from, to, kind));
        }
    }

    /// Takes a move to each target, by the pawn that stands `delta` squares before it.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, delta: i8, kind: MoveKind) {
        for to in targets {
            self.single(Move::new(to.offset(-delta), to, kind));
        }
    }

    /// Like [`MoveSink::pawn_moves`], with four promotions for each target.
    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, delta: i8, captures: bool) {
        for to in targets {
            for piece in Kind::PROMOTIONS {
                self.single(Move::promotion_to(to.offset(-delta), to, piece, captures));
            }
        }
    }

    /// Takes a drop of `kind` onto each target.
    #[inline(always)]
    fn drops(&mut self, kind: Kind, targets: Bitboard) {
        for to in targets {
            self.single(Move::drop(kind, to));
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// A sink that only counts.
#[derive(Debug, Default)]
pub(crate) struct MoveCounter(pub u32);

impl MoveSink for MoveCounter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard, _: MoveKind) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i8, _: MoveKind) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i8, _: bool) {
        self.0 += 4 * targets.len();
    }

    #[inline(always)]
    fn drops(&mut self, _: Kind, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// A sink that looks for one move.
pub(crate) struct MoveFinder {
    pub sought: Move,
    pub found: bool,
}

impl MoveSink for MoveFinder {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.found |= mv == self.sought;
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        let to = self.sought.to();
        self.found |= targets.contains(to) && Move::new(from, to, kind) == self.sought;
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, delta: i8, kind: MoveKind) {
        self.piece_moves(self.sought.to().offset(-delta), targets, kind);
    }
}
