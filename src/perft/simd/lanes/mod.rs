//! A SIMD vector of bitboards, one position in each lane.
//!
//! The kernel is written once against [`Lanes`], and compiled for each back end. All of it must be inlined into the
//! back end's `target_feature` function, or the intrinsics become calls: hence `inline(always)` on it.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::attacks::{self, Direction};

/// The width of the widest back end.
pub const MAX_WIDTH: usize = 8;

/// One bit for each lane, the first lane lowest.
pub type LaneSet = u8;

/// Every operation works on each lane separately unless it says otherwise.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const WIDTH: usize;

    fn splat(word: u64) -> Self;
    /// Reads the first `WIDTH` words.
    fn load(words: &[u64; MAX_WIDTH]) -> Self;
    /// Overwrites the first `WIDTH` words.
    fn store(self, words: &mut [u64; MAX_WIDTH]);

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The product of the low 32 bits of each.
    fn times(self, other: Self) -> Self;
    /// Shifts towards h8, or towards a1 if `bits` is negative.
    fn shift(self, bits: i32) -> Self;
    fn popcount(self) -> Self;
    /// Reverses the order of the ranks.
    fn flip(self) -> Self;

    /// `self` in the lanes where `test` has a bit set, zero in the others.
    fn if_any(self, test: Self) -> Self;
    /// `self` in the lanes where `test` is zero, zero in the others.
    fn if_none(self, test: Self) -> Self;
    fn nonzero_lanes(self) -> LaneSet;
    /// Packs the `kept` lanes to the front, in order. The other lanes are unspecified.
    fn compress(self, kept: LaneSet) -> Self;
    /// Fills each lane from the lane named by the low byte of `sources`.
    fn permute(self, sources: Self) -> Self;

    /// The squares that these sliders, all part of `occupied`, attack in one direction.
    #[inline(always)]
    fn slide(self, direction: Direction, occupied: Self) -> Self {
        attacks::kogge_stone(self, direction, occupied)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn masked(self, mask: u64) -> Self {
        self & Self::splat(mask)
    }

    /// True if any lane has a bit set.
    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero_lanes() != 0
    }

    #[inline(always)]
    fn without_lsb(self) -> Self {
        self & self.minus(Self::splat(1))
    }

    #[inline(always)]
    fn lsb(self) -> Self {
        self & !self.minus(Self::splat(1))
    }

    /// The total of all lanes, wrapping.
    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = [0; MAX_WIDTH];
        self.store(&mut words);
        words.into_iter().fold(0, u64::wrapping_add)
    }
}

/// The byte shuffle that reverses each word. Its indices count within 16 bytes.
#[cfg(target_arch = "x86_64")]
const REVERSED_BYTES: [u64; MAX_WIDTH] = {
    let (even, odd) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
    [even, odd, even, odd, even, odd, even, odd]
};

/// Defines methods on a wrapper of an x86 vector, each as the intrinsic that computes the new vector.
#[cfg(target_arch = "x86_64")]
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) = $vector:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name($($parameters)*) -> Self {
            // SAFETY: the type is only used once its instructions have been detected.
            Self(unsafe { $vector })
        }
    )*};
}

/// Implements the four bit operators on such a wrapper.
#[cfg(target_arch = "x86_64")]
macro_rules! bit_operators {
    ($lanes:ident, $and:ident, $or:ident, $xor:ident) => {
        bit_operators!($lanes, BitAnd, fn bitand(self, other: Self) = $and(self.0, other.0););
        bit_operators!($lanes, BitOr, fn bitor(self, other: Self) = $or(self.0, other.0););
        bit_operators!($lanes, BitXor, fn bitxor(self, other: Self) = $xor(self.0, other.0););
        bit_operators!($lanes, Not, fn not(self) = $xor(self.0, Self::splat(!0).0););
    };
    ($lanes:ident, $operator:ident, $($method:tt)*) => {
        impl std::ops::$operator for $lanes {
            type Output = Self;
            instructions!($($method)*);
        }
    };
}
#[cfg(target_arch = "x86_64")]
use {bit_operators, instructions};
