//! The NEON kernel, for 64-bit ARM. It multiplies in the same order as the x86 kernels, and for the same reason:
//! value × weight fits in 16 bits, and a widening multiply-add with the value does the rest.

#![allow(unsafe_code)]

use super::{Block, Kernel, Layers, QA};
use bytemuck::cast;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Kernel for Neon {
    #[inline(always)]
    fn screlu_dot(self, layers: Layers) -> i32 {
        // SAFETY: this module is compiled only where the target has NEON.
        unsafe {
            let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(QA as i16));
            // A sum for each quarter of a block, so that no multiply-add waits for another quarter's.
            let mut sums = [vdupq_n_s32(0); 4];
            for (values, weights) in layers {
                for (&values, &weights) in values.iter().zip(weights) {
                    let [values, weights] = cast::<[Block; 2], [[int16x8_t; 4]; 2]>([values, weights]);
                    for (quarter, sum) in sums.iter_mut().enumerate() {
                        let values = vminq_s16(vmaxq_s16(values[quarter], zero), one);
                        let products = vmulq_s16(values, weights[quarter]);
                        *sum = vmlal_s16(*sum, vget_low_s16(products), vget_low_s16(values));
                        *sum = vmlal_high_s16(*sum, products, values);
                    }
                }
            }
            vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3])))
        }
    }
}
