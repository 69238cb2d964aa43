//! What a move changes.

use super::{Board, Move, Piece, Square};

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Placed {
    pub piece: Piece,
    pub square: Square,
}

/// The pieces that a move removes from the board and adds to it, at most two of each.
///
/// The board, the hash key and the evaluators all update themselves from this one description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "DirtyPiece")]
pub struct Delta {
    /// The moving piece, at its origin. A drop has none.
    pub removed: Option<Placed>,
    /// The moving piece, or what it promotes to, at its destination.
    pub added: Placed,
    /// The captured piece, or the castling rook at its origin.
    pub also_removed: Option<Placed>,
    /// The castling rook at its destination.
    pub also_added: Option<Placed>,
    /// In crazyhouse, the piece that a capture puts into a pocket or a drop takes out, and the larger of its two counts.
    pub pocket: Option<(Piece, u8)>,
    /// In three-check, how many checks the mover has given, if this move is one.
    pub checks: Option<u8>,
}

impl Delta {
    /// What the legal move `mv` does to `board`. `castling` gives the destinations of a king and its rook.
    #[inline(always)]
    pub(crate) fn of(
        board: &Board,
        mv: Move,
        castling: impl Fn(Square, Square) -> (Square, Square),
    ) -> Delta {
        let on =
            |square| Placed { piece: board.piece_on(square).expect("a legal move names pieces"), square };
        let mover = on(mv.from());
        let (added, also_removed, also_added) = if mv.is_castle() {
            let (rook, (king_to, rook_to)) = (on(mv.to()), castling(mv.from(), mv.to()));
            (Placed { square: king_to, ..mover }, Some(rook), Some(Placed { square: rook_to, ..rook }))
        } else {
            let piece = mv.promotion().map_or(mover.piece, |kind| Piece::new(mover.piece.color(), kind));
            (Placed { piece, square: mv.to() }, mv.is_capture().then(|| on(mv.victim_square())), None)
        };
        Delta { removed: Some(mover), also_removed, also_added, ..Delta::of_drop(added) }
    }

    #[inline(always)]
    pub(crate) fn of_drop(added: Placed) -> Delta {
        Delta { removed: None, added, also_removed: None, also_added: None, pocket: None, checks: None }
    }

    /// Calls `visit` with each removed piece and -1, and then with each added piece and +1.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Placed, i32)) {
        self.removed.inspect(|&placed| visit(placed, -1));
        self.also_removed.inspect(|&placed| visit(placed, -1));
        visit(self.added, 1);
        self.also_added.inspect(|&placed| visit(placed, 1));
    }
}
