//! The scalar back end: one position in a `u64`. It needs no `unsafe`.

use super::{LaneSet, Lanes, MAX_WIDTH};

impl Lanes for u64 {
    const WIDTH: usize = 1;

    fn splat(word: u64) -> Self {
        word
    }

    fn load(words: &[u64; MAX_WIDTH]) -> Self {
        words[0]
    }

    fn store(self, words: &mut [u64; MAX_WIDTH]) {
        words[0] = self;
    }

    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    fn times(self, other: Self) -> Self {
        u64::from(self as u32) * u64::from(other as u32)
    }

    fn shift(self, bits: i32) -> Self {
        if bits >= 0 { self << bits } else { self >> -bits }
    }

    fn popcount(self) -> Self {
        self.count_ones().into()
    }

    fn flip(self) -> Self {
        self.swap_bytes()
    }

    fn if_any(self, test: Self) -> Self {
        if test != 0 { self } else { 0 }
    }

    fn if_none(self, test: Self) -> Self {
        if test == 0 { self } else { 0 }
    }

    fn nonzero_lanes(self) -> LaneSet {
        (self != 0).into()
    }

    fn compress(self, _kept: LaneSet) -> Self {
        self
    }

    fn permute(self, _sources: Self) -> Self {
        self
    }
}
