//! Where the pieces stand: eight bitboards and a mailbox.

use super::{Bitboard, Color, Delta, Kind, Piece, Placed, Square};

/// The placement of the pieces. The bitboards answer "where are the rooks?", the mailbox "what is on e4?".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
    mailbox: [Option<Piece>; 64],
}

impl Board {
    /// A board with nothing on it.
    pub const EMPTY: Board =
        Board { by_kind: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2], mailbox: [None; 64] };

    /// What stands on `square`.
    #[inline]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    /// Both sides' pieces of one kind.
    #[inline]
    pub fn kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// All of one side's pieces.
    #[inline]
    pub fn color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// One side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.color(color) & self.kind(kind)
    }

    /// Every square with a piece on it.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// Both sides' bishops and queens.
    #[inline]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.kind(Kind::Bishop) | self.kind(Kind::Queen)
    }

    /// Both sides' rooks and queens.
    #[inline]
    pub fn straight_sliders(&self) -> Bitboard {
        self.kind(Kind::Rook) | self.kind(Kind::Queen)
    }

    /// Where a side's king stands. Every position has one; on a board without it the answer is a1.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, Kind::King).0.trailing_zeros() as usize)
    }

    /// Every piece with its square, a1 first.
    pub fn placed(&self) -> impl Iterator<Item = Placed> + '_ {
        self.occupied()
            .into_iter()
            .filter_map(|square| Some(Placed { piece: self.piece_on(square)?, square }))
    }

    /// Puts a piece, or nothing, on `square` in place of what was there.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        for piece in [self.piece_on(square), piece].into_iter().flatten() {
            self.toggle(Placed { piece, square });
        }
        self.mailbox[square.index()] = piece;
    }

    /// Makes a move.
    #[inline(always)]
    pub(crate) fn apply(&mut self, delta: &Delta) {
        delta.for_each(|placed, sign| self.put(placed, sign > 0));
    }

    /// Takes it back.
    #[inline(always)]
    pub(crate) fn revert(&mut self, delta: &Delta) {
        delta.also_added.inspect(|&placed| self.put(placed, false));
        self.put(delta.added, false);
        delta.removed.inspect(|&placed| self.put(placed, true));
        delta.also_removed.inspect(|&placed| self.put(placed, true));
    }

    #[inline(always)]
    fn put(&mut self, placed: Placed, is_added: bool) {
        self.toggle(placed);
        self.mailbox[placed.square.index()] = is_added.then_some(placed.piece);
    }

    #[inline(always)]
    fn toggle(&mut self, Placed { piece, square }: Placed) {
        self.by_kind[piece.kind().index()] ^= square.bitboard();
        self.by_color[piece.color().index()] ^= square.bitboard();
    }

    /// True when no sequence of moves can mate: at most one knight, or bishops all on one colour.
    #[inline]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.kind(Kind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.kind(Kind::Knight), self.kind(Kind::Bishop));
        let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).has_several() || knights.is_empty() && one_colour
    }

    /// True if `side` has the pieces for some checkmate, if the opponent's pieces help by blocking their own king.
    pub(crate) fn has_mating_material(&self, side: Color) -> bool {
        let (ours, theirs) = (self.color(side) & !self.kind(Kind::King), self.color(!side));
        let bishops = self.kind(Kind::Bishop);
        if ours.is_empty() {
            false
        } else if ours == self.pieces(side, Kind::Knight) && !ours.has_several() {
            // A queen that stands beside its king can always take the checking knight.
            (theirs & !self.kind(Kind::Queen) & !self.kind(Kind::King)).any()
        } else if ours == self.pieces(side, Kind::Bishop) {
            // And a rook or a queen can always step into the bishop's line.
            let on_both_colours = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
            on_both_colours || (self.kind(Kind::Pawn) | self.kind(Kind::Knight)).any()
        } else {
            true
        }
    }
}
