//! Board symmetries as delta swaps: permutations of a word's bits that act on the six bits of their index.

/// For each index bit, the mask of the indices in which it is 0.
pub const BIT_CLEAR_MASKS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// Turns the two-bit coordinate that starts at index bit `low` from `c` into `3 - c`.
#[inline]
pub const fn reverse(word: u64, low: usize) -> u64 {
    invert(invert(word, low), low + 1)
}

/// Exchanges the two-bit coordinates that start at the index bits `low` and `high`.
#[inline]
pub const fn exchange(word: u64, low: usize, high: usize) -> u64 {
    swap(swap(word, low, high), low + 1, high + 1)
}

#[inline]
const fn invert(word: u64, bit: usize) -> u64 {
    (word & BIT_CLEAR_MASKS[bit]) << (1 << bit) | word >> (1 << bit) & BIT_CLEAR_MASKS[bit]
}

#[inline]
const fn swap(word: u64, low: usize, high: usize) -> u64 {
    let distance = (1 << high) - (1 << low);
    let differing = (word >> distance ^ word) & !BIT_CLEAR_MASKS[low] & BIT_CLEAR_MASKS[high];
    word ^ differing ^ differing << distance
}
