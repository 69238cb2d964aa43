//! Four positions at a time with AVX2 (Haswell, Zen and later).

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::super::kernel::{Kernel, KernelTask};
use super::{LaneSet, Lanes, MAX_WIDTH, REVERSED_BYTES, bit_operators, instructions};

/// The kernel for this back end, if the processor can run it.
pub fn detect() -> Option<Kernel> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    // SAFETY: `run` escapes only if every feature it is compiled with is present.
    supported.then_some(|task| unsafe { run(task) })
}

#[target_feature(enable = "avx2,popcnt")]
fn run(task: KernelTask<'_>) {
    task.run::<Avx2>();
}

/// The popcount of each nibble value, once for each half of a vector.
const NIBBLE_POPCOUNTS: [u64; MAX_WIDTH] = {
    let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
    [low, high, low, high, 0, 0, 0, 0]
};

/// For each set of lanes, the 32-bit halves to gather so that those lanes come first.
static COMPRESS_TABLE: [[u64; MAX_WIDTH]; 16] = {
    let mut table = [[0; MAX_WIDTH]; 16];
    let mut kept = 0;
    while kept < table.len() {
        let (mut rest, mut slot) = (kept, 0);
        while rest != 0 {
            let low_half = 2 * rest.trailing_zeros() as u64;
            table[kept][slot] = low_half | (low_half + 1) << 32;
            rest &= rest - 1;
            slot += 1;
        }
        kept += 1;
    }
    table
};

/// Private, so that nothing but `run` can reach its instructions.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

bit_operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Avx2 {
    instructions! {
        /// All ones in the lanes that are zero.
        fn zero_lanes(self) = _mm256_cmpeq_epi64(self.0, Self::zero().0);
        fn gather_halves(self, halves: Self) = _mm256_permutevar8x32_epi32(self.0, halves.0);
        /// The number of bits in the low nibble of each byte.
        fn nibble_popcounts(self) =
            _mm256_shuffle_epi8(Self::load(&NIBBLE_POPCOUNTS).0, self.masked(0x0f0f_0f0f_0f0f_0f0f).0);
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 4;

    instructions! {
        fn splat(word: u64) = _mm256_set1_epi64x(word as i64);
        fn plus(self, other: Self) = _mm256_add_epi64(self.0, other.0);
        fn minus(self, other: Self) = _mm256_sub_epi64(self.0, other.0);
        fn times(self, other: Self) = _mm256_mul_epu32(self.0, other.0);
        fn shift(self, bits: i32) = {
            let distance = Self::splat(bits.unsigned_abs().into()).0;
            if bits >= 0 { _mm256_sllv_epi64(self.0, distance) } else { _mm256_srlv_epi64(self.0, distance) }
        };
        fn flip(self) = _mm256_shuffle_epi8(self.0, Self::load(&REVERSED_BYTES).0);
        fn popcount(self) =
            _mm256_sad_epu8(self.nibble_popcounts().plus(self.shift(-4).nibble_popcounts()).0, Self::zero().0);
    }

    #[inline(always)]
    fn load(words: &[u64; MAX_WIDTH]) -> Self {
        // SAFETY: the instructions were detected, and the array is at least a vector long.
        Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MAX_WIDTH]) {
        // SAFETY: the instructions were detected, and the array is at least a vector long.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        self & !test.zero_lanes()
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        self & test.zero_lanes()
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> LaneSet {
        // SAFETY: the type is only used once its instructions have been detected.
        let zero = unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.zero_lanes().0)) };
        zero as LaneSet ^ 0b1111
    }

    #[inline(always)]
    fn compress(self, kept: LaneSet) -> Self {
        self.gather_halves(Self::load(&COMPRESS_TABLE[usize::from(kept & 0b1111)]))
    }

    #[inline(always)]
    fn permute(self, sources: Self) -> Self {
        let low_half = sources.masked(0xff).shift(1);
        self.gather_halves(low_half | low_half.shift(32) | Self::splat(1 << 32))
    }
}
