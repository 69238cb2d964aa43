//! Sets of square pairs for the two kings. With the other pieces fixed, one operation handles 256 positions.

use logic::octad_book::board::{Symmetry, set_bits};
use logic::octad_book::delta_swap::{BIT_CLEAR_MASKS, exchange, reverse};
use std::ops::{BitAnd, BitOr, Not};

/// The offsets of the coordinates in a bit's index within its word. Our king's rank selects the word.
const THEIR_FILE: usize = 0;
const THEIR_RANK: usize = 2;
const OUR_FILE: usize = 4;
/// Multiplying by this repeats a set of squares for each file of our king.
const EVERY_FILE: u64 = 0x0001_0001_0001_0001;

/// A bit for each pair, at index `16 * our king's square + their king's square`. We are the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingPairs([u64; 4]);

impl KingPairs {
    pub const NONE: KingPairs = KingPairs([0; 4]);

    /// The pairs in which the kings are neither on one square nor neighbours.
    pub const APART: KingPairs = {
        let (mut words, mut pair) = ([0; 4], 0_usize);
        while pair < 256 {
            let distant = (pair / 64).abs_diff(pair / 4 % 4) > 1 || (pair / 16 % 4).abs_diff(pair % 4) > 1;
            words[pair / 64] |= (distant as u64) << (pair % 64);
            pair += 1;
        }
        KingPairs(words)
    };

    /// The pairs with their king on one of `squares`.
    #[inline(always)]
    pub fn their_king_on(squares: u16) -> KingPairs {
        KingPairs([u64::from(squares) * EVERY_FILE; 4])
    }

    /// The pairs with our king on one of `squares`.
    #[inline(always)]
    pub fn our_king_on(squares: u16) -> KingPairs {
        // The product puts the bits of a rank's four files sixteen bits apart.
        let word =
            |rank: u16| ((u64::from(squares >> (4 * rank) & 15) * 0x2000_4000_8001) & EVERY_FILE) * 0xFFFF;
        KingPairs([word(0), word(1), word(2), word(3)])
    }

    /// The pairs with neither king on `squares`.
    #[inline(always)]
    pub fn clear_of(squares: u16) -> KingPairs {
        KingPairs::our_king_on(!squares) & KingPairs::their_king_on(!squares)
    }

    #[inline]
    pub fn contains(self, pair: u8) -> bool {
        self.0[usize::from(pair / 64)] >> (pair % 64) & 1 != 0
    }

    #[inline]
    pub fn insert_if(&mut self, pair: u8, wanted: bool) {
        self.0[usize::from(pair / 64)] |= u64::from(wanted) << (pair % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Visits the pairs in ascending order.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(u8)) {
        for (rank, word) in (0..4).zip(self.0) {
            set_bits(word).for_each(|bit| visit(rank * 64 + bit));
        }
    }

    /// The pairs that are one step of their king away from a pair of this set.
    #[inline(always)]
    pub fn their_king_stepped(self) -> KingPairs {
        self.map(|word| {
            let beside = (word & 0x7777_7777_7777_7777) << 1 | word >> 1 & 0x7777_7777_7777_7777;
            let row = word | beside;
            beside | (row & 0x0FFF_0FFF_0FFF_0FFF) << 4 | row >> 4 & 0x0FFF_0FFF_0FFF_0FFF
        })
    }

    /// The same kings as the other side sees them.
    #[inline(always)]
    pub fn swap_sides(self) -> KingPairs {
        let half_turned = self.mirrored().flipped();
        half_turned.map(|word| exchange(word, THEIR_FILE, OUR_FILE)).our_rank_exchanged(THEIR_RANK)
    }

    /// The set that `symmetry` maps onto this one.
    #[inline(always)]
    pub fn untransform(mut self, symmetry: Symmetry) -> KingPairs {
        if symmetry.transpose {
            self = self.map(|word| exchange(word, THEIR_FILE, THEIR_RANK)).our_rank_exchanged(OUR_FILE);
        }
        if symmetry.flip {
            self = self.flipped();
        }
        if symmetry.mirror { self.mirrored() } else { self }
    }

    #[inline(always)]
    fn mirrored(self) -> KingPairs {
        self.map(|word| reverse(reverse(word, THEIR_FILE), OUR_FILE))
    }

    #[inline(always)]
    fn flipped(self) -> KingPairs {
        let [a, b, c, d] = self.0;
        KingPairs([d, c, b, a]).map(|word| reverse(word, THEIR_RANK))
    }

    #[inline(always)]
    fn our_rank_exchanged(self, coordinate: usize) -> KingPairs {
        let swap = |low: u64, high: u64, bit: usize| {
            let differing = (low >> (1 << bit) ^ high) & BIT_CLEAR_MASKS[bit];
            (low ^ differing << (1 << bit), high ^ differing)
        };
        let [a, b, c, d] = self.0;
        let ((a, b), (c, d)) = (swap(a, b, coordinate), swap(c, d, coordinate));
        let ((a, c), (b, d)) = (swap(a, c, coordinate + 1), swap(b, d, coordinate + 1));
        KingPairs([a, b, c, d])
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> KingPairs {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    fn zip(self, KingPairs([e, f, g, h]): KingPairs, join: impl Fn(u64, u64) -> u64) -> KingPairs {
        let [a, b, c, d] = self.0;
        KingPairs([join(a, e), join(b, f), join(c, g), join(d, h)])
    }
}

impl BitAnd for KingPairs {
    type Output = KingPairs;

    #[inline(always)]
    fn bitand(self, other: KingPairs) -> KingPairs {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for KingPairs {
    type Output = KingPairs;

    #[inline(always)]
    fn bitor(self, other: KingPairs) -> KingPairs {
        self.zip(other, u64::bitor)
    }
}

impl Not for KingPairs {
    type Output = KingPairs;

    #[inline(always)]
    fn not(self) -> KingPairs {
        self.map(u64::not)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::octad::tables::split_kings;
    use logic::models::Piece;
    use logic::octad_book::board::PackedBoard;

    fn only(kings: PackedBoard) -> KingPairs {
        let mut set = KingPairs::NONE;
        set.insert_if(split_kings(kings).1, true);
        set
    }

    #[test]
    fn sets_transform_like_boards() {
        for (ours, theirs) in (0..=255).map(|pair| (pair / 16, pair % 16)).filter(|(a, b)| a != b) {
            let kings = PackedBoard::default().with(ours, Piece::WhiteKing);
            let kings = kings.with(theirs, Piece::BlackKing);
            assert_eq!(
                only(kings),
                KingPairs::our_king_on(1 << ours) & KingPairs::their_king_on(1 << theirs)
            );
            assert_eq!(only(kings).swap_sides(), only(kings.swap_sides()));
            for symmetry in (0..8).map(Symmetry::from_index) {
                assert_eq!(only(kings.transform(symmetry)).untransform(symmetry), only(kings));
            }
        }
    }
}
