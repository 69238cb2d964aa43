//! Eight positions at a time with AVX-512 and GFNI (Ice Lake, Zen 4 and later).

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::super::attacks::{self, Direction, EAST, NORTH, SOUTH, WEST};
use super::super::kernel::{Kernel, KernelTask};
use super::{LaneSet, Lanes, MAX_WIDTH, REVERSED_BYTES, bit_operators, instructions};

/// The kernel for this back end, if the processor can run it.
pub fn detect() -> Option<Kernel> {
    let supported = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: `run` escapes only if every feature it is compiled with is present.
    supported.then_some(|task| unsafe { run(task) })
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vpopcntdq,gfni,popcnt")]
fn run(task: KernelTask<'_>) {
    task.run::<Avx512>();
}

/// Private, so that nothing but `run` can reach its instructions.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

bit_operators!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Avx512 {
    instructions! {
        /// Reverses the order of the files.
        fn mirror(self) = _mm512_gf2p8affine_epi64_epi8::<0>(self.0, Self::splat(0x8040_2010_0804_0201).0);
        /// Reflects the board in the a8-h1 diagonal, which turns south into east.
        fn transpose(self) = _mm512_gf2p8affine_epi64_epi8::<0>(Self::splat(0x0102_0408_1020_4080).0, self.0);
    }

    /// The o^(o-2r) trick on each byte: the borrow runs along the rank from a slider to its first blocker.
    #[inline(always)]
    fn slide_east(self, occupied: Self) -> Self {
        // SAFETY: the type is only used once its instructions have been detected.
        occupied ^ Self(unsafe { _mm512_sub_epi8(_mm512_sub_epi8(occupied.0, self.0), self.0) })
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 8;

    instructions! {
        fn splat(word: u64) = _mm512_set1_epi64(word as i64);
        fn plus(self, other: Self) = _mm512_add_epi64(self.0, other.0);
        fn minus(self, other: Self) = _mm512_sub_epi64(self.0, other.0);
        fn times(self, other: Self) = _mm512_mul_epu32(self.0, other.0);
        fn shift(self, bits: i32) = {
            let distance = Self::splat(bits.unsigned_abs().into()).0;
            if bits >= 0 { _mm512_sllv_epi64(self.0, distance) } else { _mm512_srlv_epi64(self.0, distance) }
        };
        fn flip(self) = _mm512_shuffle_epi8(self.0, Self::load(&REVERSED_BYTES).0);
        fn popcount(self) = _mm512_popcnt_epi64(self.0);
        fn if_any(self, test: Self) = _mm512_maskz_mov_epi64(test.nonzero_lanes(), self.0);
        fn if_none(self, test: Self) =
            _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0);
        // The zeroing form has a false dependency on Zen 4, and the storing form is microcoded.
        fn compress(self, kept: LaneSet) = _mm512_mask_compress_epi64(self.0, kept, self.0);
        fn permute(self, sources: Self) = _mm512_permutexvar_epi64(sources.0, self.0);
    }

    #[inline(always)]
    fn load(words: &[u64; MAX_WIDTH]) -> Self {
        // SAFETY: the instructions were detected, and the array is at least a vector long.
        Self(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64; MAX_WIDTH]) {
        // SAFETY: the instructions were detected, and the array is at least a vector long.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> LaneSet {
        // SAFETY: the type is only used once its instructions have been detected.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }
    }

    /// Rotates the board so that a straight direction points east, where sliding is cheapest.
    #[inline(always)]
    fn slide(self, direction: Direction, occupied: Self) -> Self {
        match direction {
            EAST => self.slide_east(occupied),
            WEST => self.mirror().slide_east(occupied.mirror()).mirror(),
            SOUTH => self.transpose().slide_east(occupied.transpose()).transpose(),
            NORTH => {
                let (sliders, occupied) = (self.transpose().mirror(), occupied.transpose().mirror());
                sliders.slide_east(occupied).mirror().transpose()
            }
            _ => attacks::kogge_stone(self, direction, occupied),
        }
    }
}
