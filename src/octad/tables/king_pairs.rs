//! Sets of places for the two kings. With the other men fixed, one operation works on 256 positions.

use logic::octad_book::index_bits::{WHERE_CLEAR, exchange, reverse};
use logic::octad_book::placement::{Symmetry, ones};
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// Where the coordinates lie in the index of a word's bit. The mover's rank chooses the word.
const WAITER_FILE: usize = 0;
const WAITER_RANK: usize = 2;
const MOVER_FILE: usize = 4;
/// Multiplying by this repeats a set of cells for each of the mover's files.
const EVERY_FILE: u64 = 0x0001_0001_0001_0001;

/// A bit for each pair, numbered `16 * mover's cell + waiter's cell`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingPairs([u64; 4]);

impl KingPairs {
    pub const NONE: KingPairs = KingPairs([0; 4]);

    /// The pairs in which the kings are neither on one cell nor neighbours.
    pub const APART: KingPairs = {
        let (mut words, mut pair) = ([0; 4], 0_usize);
        while pair < 256 {
            let distant = (pair / 64).abs_diff(pair / 4 % 4) > 1 || (pair / 16 % 4).abs_diff(pair % 4) > 1;
            words[pair / 64] |= (distant as u64) << (pair % 64);
            pair += 1;
        }
        KingPairs(words)
    };

    /// The pairs with the waiting king on one of `cells`.
    #[inline(always)]
    pub fn waiter_on(cells: u16) -> KingPairs {
        KingPairs([u64::from(cells) * EVERY_FILE; 4])
    }

    /// The pairs with the moving king on one of `cells`.
    #[inline(always)]
    pub fn mover_on(cells: u16) -> KingPairs {
        // The product puts the bits of a rank's four files sixteen places apart.
        let word =
            |rank: u16| ((u64::from(cells >> (4 * rank) & 15) * 0x2000_4000_8001) & EVERY_FILE) * 0xFFFF;
        KingPairs([word(0), word(1), word(2), word(3)])
    }

    /// The pairs with neither king on `cells`.
    #[inline(always)]
    pub fn clear_of(cells: u16) -> KingPairs {
        KingPairs::mover_on(!cells) & KingPairs::waiter_on(!cells)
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
            ones(word).for_each(|bit| visit(rank * 64 + bit));
        }
    }

    /// The pairs that are one step of the waiting king away from a pair of this set.
    #[inline(always)]
    pub fn waiter_stepped(self) -> KingPairs {
        self.map(|word| {
            let beside = (word & 0x7777_7777_7777_7777) << 1 | word >> 1 & 0x7777_7777_7777_7777;
            let row = word | beside;
            beside | (row & 0x0FFF_0FFF_0FFF_0FFF) << 4 | row >> 4 & 0x0FFF_0FFF_0FFF_0FFF
        })
    }

    /// The same kings as the other side sees them.
    #[inline(always)]
    pub fn turned(self) -> KingPairs {
        let half_turned = self.mirrored().flipped();
        half_turned.map(|word| exchange(word, WAITER_FILE, MOVER_FILE)).mover_rank_exchanged(WAITER_RANK)
    }

    /// The set that `symmetry` maps onto this one.
    #[inline(always)]
    pub fn before(mut self, symmetry: Symmetry) -> KingPairs {
        if symmetry.transpose {
            self = self.map(|word| exchange(word, WAITER_FILE, WAITER_RANK)).mover_rank_exchanged(MOVER_FILE);
        }
        if symmetry.flip {
            self = self.flipped();
        }
        if symmetry.mirror { self.mirrored() } else { self }
    }

    #[inline(always)]
    fn mirrored(self) -> KingPairs {
        self.map(|word| reverse(reverse(word, WAITER_FILE), MOVER_FILE))
    }

    #[inline(always)]
    fn flipped(self) -> KingPairs {
        let [a, b, c, d] = self.0;
        KingPairs([d, c, b, a]).map(|word| reverse(word, WAITER_RANK))
    }

    #[inline(always)]
    fn mover_rank_exchanged(self, coordinate: usize) -> KingPairs {
        let swap = |low: u64, high: u64, bit: usize| {
            let differing = (low >> (1 << bit) ^ high) & WHERE_CLEAR[bit];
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

impl BitOrAssign for KingPairs {
    #[inline(always)]
    fn bitor_assign(&mut self, other: KingPairs) {
        *self = *self | other;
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
    use logic::models::Kind;
    use logic::octad_book::placement::{Man, Placement};

    fn only(kings: Placement) -> KingPairs {
        let mut set = KingPairs::NONE;
        set.insert_if(split_kings(kings).1, true);
        set
    }

    #[test]
    fn sets_turn_as_placements_do() {
        for (mover, waiter) in (0..=255).map(|pair| (pair / 16, pair % 16)).filter(|(a, b)| a != b) {
            let kings = Placement::default().with(mover, Man::new(Kind::King, true));
            let kings = kings.with(waiter, Man::new(Kind::King, false));
            assert_eq!(only(kings), KingPairs::mover_on(1 << mover) & KingPairs::waiter_on(1 << waiter));
            assert_eq!(only(kings).turned(), only(kings.turned()));
            for symmetry in (0..8).map(Symmetry::numbered) {
                assert_eq!(only(kings.under(symmetry)).before(symmetry), only(kings));
            }
        }
    }
}
