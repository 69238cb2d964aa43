//! What a move does to the board.

use super::{Board, Move, Piece, Square};

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Placed {
    pub piece: Piece,
    pub square: Square,
}

/// The pieces that a move lifts off the board and drops onto it: at most two of each.
///
/// The board, the hash key and the evaluators all update themselves from this one description.
///
/// A drop from the pocket has no origin. It lifts its piece from the target and drops it there twice, which
/// leaves a running total with one piece more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "DirtyPiece")]
pub struct Changes {
    /// The moving piece, at its origin.
    pub lifted: Placed,
    /// The moving piece, or what it promotes to, where it arrives.
    pub dropped: Placed,
    /// The captured piece, or the castling partner at its origin.
    pub also_lifted: Option<Placed>,
    /// The castling partner, where it arrives.
    pub also_dropped: Option<Placed>,
}

impl Changes {
    /// What the legal move `mv` does to `board`. `arrivals` says where a king and its partner castle to.
    #[inline(always)]
    pub(crate) fn of(
        board: &Board,
        mv: Move,
        arrivals: impl Fn(Square, Square) -> (Square, Square),
    ) -> Changes {
        let on =
            |square| Placed { piece: board.piece_on(square).expect("a legal move names pieces"), square };
        let lifted = on(mv.from());
        if mv.is_castle() {
            let partner = on(mv.to());
            let (king_to, partner_to) = arrivals(mv.from(), mv.to());
            return Changes {
                lifted,
                dropped: Placed { square: king_to, ..lifted },
                also_lifted: Some(partner),
                also_dropped: Some(Placed { square: partner_to, ..partner }),
            };
        }
        let piece = mv.promotion().map_or(lifted.piece, |kind| Piece::new(lifted.piece.color(), kind));
        Changes {
            lifted,
            dropped: Placed { piece, square: mv.to() },
            also_lifted: mv.is_capture().then(|| on(mv.victim_square())),
            also_dropped: None,
        }
    }

    /// What dropping a piece from the pocket does.
    #[inline(always)]
    pub(crate) fn of_drop(placed: Placed) -> Changes {
        Changes { lifted: placed, dropped: placed, also_lifted: None, also_dropped: Some(placed) }
    }

    /// True if the piece came from the pocket, so that [`Changes::dropped`] is all that happened.
    #[inline(always)]
    pub fn is_drop(&self) -> bool {
        self.also_dropped.is_some() && self.also_lifted.is_none()
    }

    /// Calls `visit` with each piece and a sign: -1 for those lifted, then +1 for those dropped.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Placed, i32)) {
        visit(self.lifted, -1);
        if let Some(placed) = self.also_lifted {
            visit(placed, -1);
        }
        visit(self.dropped, 1);
        if let Some(placed) = self.also_dropped {
            visit(placed, 1);
        }
    }

    /// The changes that take these back.
    #[inline]
    pub(crate) fn reversed(&self) -> Changes {
        Changes {
            lifted: self.dropped,
            dropped: self.lifted,
            also_lifted: self.also_dropped,
            also_dropped: self.also_lifted,
        }
    }
}
