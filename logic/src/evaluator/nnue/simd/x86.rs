//! The AVX-512 and AVX2 kernels. A value of either type proves that the processor has its instructions.
//!
//! value² × weight would overflow 16 bits, but value × weight does not. A multiply-add of that product with
//! the value then widens to 32 bits for free.

#![allow(unsafe_code)]

use super::{Block, Kernel, Layers, QA, Task};
use crate::models::Score;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Declares a kernel that needs the processor's `$feature`.
macro_rules! kernel {
    ($name:ident, $feature:tt) => {
        #[derive(Clone, Copy)]
        pub(in crate::evaluator::nnue) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<$name> {
                (is_x86_feature_detected!($feature) && is_x86_feature_detected!("popcnt"))
                    .then_some($name(()))
            }

            #[inline(always)]
            pub(super) fn run(self, task: impl Task) -> Score {
                #[target_feature(enable = $feature, enable = "popcnt")]
                fn with_features(kernel: $name, task: impl Task) -> Score {
                    task.run(kernel)
                }
                // SAFETY: `self` comes from `detect`.
                unsafe { with_features(self, task) }
            }
        }
    };
}

/// Defines the method `$name` as one instruction for each of a block's `$count` vectors.
///
/// Left to itself, the compiler uses half the width on Intel's processors, and under some settings single lanes.
macro_rules! lanewise {
    ($name:ident, $instruction:ident, [$vector:ty; $count:literal]) => {
        #[inline(always)]
        fn $name(self, sum: Block, other: Block) -> Block {
            // SAFETY: `self` comes from `detect`.
            unsafe {
                let [mut sum, other] = cast::<[Block; 2], [[$vector; $count]; 2]>([sum, other]);
                for part in 0..$count {
                    sum[part] = $instruction(sum[part], other[part]);
                }
                cast::<[$vector; $count], Block>(sum)
            }
        }
    };
}

kernel!(Avx512, "avx512bw");
kernel!(Avx2, "avx2");

impl Kernel for Avx512 {
    lanewise!(add, _mm512_add_epi16, [__m512i; 1]);
    lanewise!(sub, _mm512_sub_epi16, [__m512i; 1]);

    #[inline(always)]
    fn screlu_dot(self, layers: Layers) -> i32 {
        // SAFETY: `self` comes from `detect`.
        unsafe {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(QA as i16));
            let mut sum = zero;
            for (values, weights) in layers {
                for (&values, &weights) in values.iter().zip(weights) {
                    let [values, weights] = cast::<[Block; 2], [__m512i; 2]>([values, weights]);
                    let values = _mm512_min_epi16(_mm512_max_epi16(values, zero), one);
                    sum =
                        _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_mullo_epi16(values, weights), values));
                }
            }
            _mm512_reduce_add_epi32(sum)
        }
    }
}

impl Kernel for Avx2 {
    lanewise!(add, _mm256_add_epi16, [__m256i; 2]);
    lanewise!(sub, _mm256_sub_epi16, [__m256i; 2]);

    #[inline(always)]
    fn screlu_dot(self, layers: Layers) -> i32 {
        // SAFETY: `self` comes from `detect`.
        unsafe {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(QA as i16));
            let mut sum = zero;
            for (values, weights) in layers {
                for (&values, &weights) in values.iter().zip(weights) {
                    let [values, weights] = cast::<[Block; 2], [[__m256i; 2]; 2]>([values, weights]);
                    for half in 0..2 {
                        let values = _mm256_min_epi16(_mm256_max_epi16(values[half], zero), one);
                        let products = _mm256_mullo_epi16(values, weights[half]);
                        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(products, values));
                    }
                }
            }
            cast::<__m256i, [i32; 8]>(sum).into_iter().fold(0, i32::wrapping_add)
        }
    }
}
