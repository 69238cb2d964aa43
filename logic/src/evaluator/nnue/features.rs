//! The input features, and their indexes from each side's perspective.

use super::positional;
use crate::models::{Board, Color, Piece, Placed, Pockets, Square};
use crate::variants::{Position, Variant};

/// Two colours, six kinds and 64 squares.
const PIECE_SQUARES: usize = 768;
/// A pocket has a feature for "at least one" of a piece, one for "at least two", and so on up to this count.
const POCKET_COUNTS: u8 = 8;
/// The same for the checks given in three-check. The third ends the game.
const CHECK_COUNTS: u8 = 2;

/// All that a network reads of a position.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Features<'a> {
    pub board: &'a Board,
    pub side_to_move: Color,
    pub pockets: Option<&'a Pockets>,
    /// The checks that White and Black still need, for a three-check network.
    pub checks_left: Option<[u8; 2]>,
}

impl<'a> Features<'a> {
    /// What a network that was trained for `variant` reads of `position`.
    #[inline(always)]
    pub fn of(position: &'a impl Position, variant: Variant) -> Features<'a> {
        let checks_left = position.checks_to_win().filter(|_| variant.counts_checks());
        Features {
            board: position.board(),
            side_to_move: position.side_to_move(),
            pockets: position.pockets(),
            checks_left,
        }
    }

    /// The feature transformer's number of inputs in a network for `variant`.
    pub fn count(variant: Variant) -> usize {
        PIECE_SQUARES
            + usize::from(variant.has_drops()) * 10 * usize::from(POCKET_COUNTS)
            + usize::from(variant.counts_checks()) * 2 * usize::from(CHECK_COUNTS)
    }

    /// The same for the positional layer.
    pub fn positional_count(variant: Variant) -> usize {
        positional::count(variant.has_drops(), variant.counts_checks())
    }

    /// Visits the feature transformer's active features from the perspective of `side`.
    pub fn for_each(self, side: Color, mut visit: impl FnMut(usize)) {
        let perspective = Perspective::new(side, self.board.king(side));
        self.board.placed().for_each(|placed| visit(perspective.piece(placed)));
        self.for_each_off_board(perspective, visit);
    }

    #[inline(always)]
    pub(super) fn for_each_off_board(self, perspective: Perspective, mut visit: impl FnMut(usize)) {
        for side in Color::ALL {
            for (kind, held) in self.pockets.iter().flat_map(|pockets| pockets.of(side)) {
                (1..=held)
                    .filter_map(|count| perspective.pocket(Piece::new(side, kind), count))
                    .for_each(&mut visit);
            }
            let given = self.checks_left.map_or(0, |left| 3 - left[side.index()]);
            (1..=given).filter_map(|count| perspective.checks(side, count)).for_each(&mut visit);
        }
    }

    /// Visits the positional layer's active features. Two pieces may share one, which then counts twice.
    #[inline(always)]
    pub fn for_each_positional(self, visit: impl FnMut(usize)) {
        positional::for_each_feature(self, visit);
    }

    /// The output bucket, of `buckets`: by the number of pieces, or in three-check by the checks that each side needs.
    #[inline(always)]
    pub fn output_bucket(self, buckets: usize) -> usize {
        let Some(left) = self.checks_left else {
            return (self.board.occupied().len().clamp(2, 32) as usize - 1) * buckets / 32;
        };
        let given = |side: Color| usize::from(3 - left[side.index()].max(1));
        (3 * given(self.side_to_move) + given(!self.side_to_move)) * buckets / 9
    }
}

/// The board flipped so that a side plays upwards, and mirrored so that its king is on files a to d.
/// What the network learns about one colour and wing then holds for all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Perspective {
    side: Color,
    /// XOR with 56 flips the ranks, and with 7 the files.
    flip: usize,
}

impl Perspective {
    pub const COUNT: usize = 4;

    #[inline]
    pub fn new(side: Color, king: Square) -> Perspective {
        Perspective { side, flip: side.pick(0, 56) ^ if king.file() >= 4 { 7 } else { 0 } }
    }

    #[inline]
    pub fn index(self) -> usize {
        2 * self.side.index() + self.flip % 2
    }

    /// 128 × the piece's kind, + 64 if it is the opponent's, + its square from this perspective.
    #[inline]
    pub fn piece(self, Placed { piece, square }: Placed) -> usize {
        (piece.index() ^ self.side.index()) * 64 + (square.index() ^ self.flip)
    }

    /// The feature for holding at least `count` of `piece`.
    #[inline]
    pub fn pocket(self, piece: Piece, count: u8) -> Option<usize> {
        counter(piece.index() ^ self.side.index(), count, POCKET_COUNTS)
    }

    /// The feature for `side` having given at least `count` checks.
    #[inline]
    pub fn checks(self, side: Color, count: u8) -> Option<usize> {
        counter(side.index() ^ self.side.index(), count, CHECK_COUNTS)
    }
}

#[inline]
fn counter(index: usize, count: u8, max: u8) -> Option<usize> {
    (count <= max).then(|| PIECE_SQUARES + index * usize::from(max) + usize::from(count) - 1)
}
