//! The network's inner loops: a scalar version, and SIMD versions that are chosen at run time.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::models::Score;

/// The quantization of the feature transformer: an activation of 1.0 is stored as this.
pub(super) const QA: i32 = 255;
/// The product of an activation and an output weight must fit in 16 bits.
pub(super) const MAX_OUTPUT_WEIGHT: u16 = 128;
pub(super) const LANES: usize = 32;

/// A cache line of values.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Block = Block([0; LANES]);

    pub fn collect(values: impl Iterator<Item = i16>) -> Vec<Block> {
        values.collect::<Vec<_>>().as_chunks().0.iter().copied().map(Block).collect()
    }
}

/// Each side's accumulator, with its output weights.
pub(super) type Layers<'a> = [(&'a [Block], &'a [Block]); 2];

pub(super) trait Kernel: Copy {
    /// Lane by lane, and wrapping, as is `sub`.
    #[inline(always)]
    fn add(self, mut sum: Block, other: Block) -> Block {
        for lane in 0..LANES {
            sum.0[lane] = sum.0[lane].wrapping_add(other.0[lane]);
        }
        sum
    }

    #[inline(always)]
    fn sub(self, mut sum: Block, other: Block) -> Block {
        for lane in 0..LANES {
            sum.0[lane] = sum.0[lane].wrapping_sub(other.0[lane]);
        }
        sum
    }

    /// SCReLU (squared clipped ReLU): clips each value to `0..=QA`, squares it, and adds it up with its weight.
    fn screlu_dot(self, layers: Layers) -> i32;
}

/// Code that is generic over the SIMD kernel, and is compiled once with the target features of each.
pub(super) trait Task {
    fn run(self, kernel: impl Kernel) -> Score;
}

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Kernel for Scalar {
    #[inline(always)]
    fn screlu_dot(self, layers: Layers) -> i32 {
        let mut sum = 0_i32;
        for (values, weights) in layers.into_iter().flat_map(|(values, weights)| values.iter().zip(weights)) {
            for lane in 0..LANES {
                let value = values.0[lane].clamp(0, QA as i16);
                sum = sum.wrapping_add(i32::from(value * weights.0[lane]) * i32::from(value));
            }
        }
        sum
    }
}

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub(super) enum AnyKernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Scalar,
}

impl AnyKernel {
    /// The fastest first.
    #[inline(always)]
    pub fn available() -> impl Iterator<Item = AnyKernel> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(AnyKernel::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(AnyKernel::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(AnyKernel::Neon),
            Some(AnyKernel::Scalar),
        ];
        all.into_iter().flatten()
    }

    #[inline(always)]
    pub fn run(self, task: impl Task) -> Score {
        match self {
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(kernel) => kernel.run(task),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(kernel) => kernel.run(task),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            AnyKernel::Neon => task.run(neon::Neon),
            AnyKernel::Scalar => task.run(Scalar),
        }
    }

    pub fn fastest() -> AnyKernel {
        AnyKernel::available().next().unwrap_or(AnyKernel::Scalar)
    }
}
