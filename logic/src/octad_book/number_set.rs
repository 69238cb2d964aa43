//! A sorted set of large numbers that is searched as it lies in the program, with nothing to unpack.
//!
//! The bytes are the version, the number of blocks, the end of each block, and the blocks. The count and the ends
//! take four bytes, lowest first. A block holds the gaps between its numbers, the first counted from zero. A gap
//! takes seven bits a byte, lowest first, with the top bit set on all its bytes but the last.

use std::ops::Range;

const VERSION: u8 = 1;
const BLOCK_NUMBERS: usize = 256;

/// Writes numbers, which must ascend.
pub fn encode(numbers: &[u128]) -> Vec<u8> {
    let (mut ends, mut blocks) = (Vec::new(), Vec::new());
    for block in numbers.chunks(BLOCK_NUMBERS) {
        for (number, previous) in block.iter().zip([0].iter().chain(block)) {
            let mut gap = number - previous;
            while gap > 0x7F {
                blocks.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            blocks.push(gap as u8);
        }
        ends.extend((blocks.len() as u32).to_le_bytes());
    }
    [&[VERSION][..], &(ends.len() as u32 / 4).to_le_bytes(), &ends, &blocks].concat()
}

/// The numbers of an encoded set that lie in `range`, or `None` if the bytes are not of this version.
pub fn within(bytes: &[u8], range: Range<u128>) -> Option<impl Iterator<Item = u128>> {
    let (count, rest) = bytes.strip_prefix(&[VERSION])?.split_first_chunk()?;
    let (ends, blocks) = rest.split_at_checked(4 * u32::from_le_bytes(*count) as usize)?;
    let ends = ends.as_chunks().0;
    let offset = |end: &[u8; 4]| u32::from_le_bytes(*end) as usize;
    // Each block's end is the start of the next, whose first number tells whether the block can be skipped.
    let is_passed = |end: &_| decode(&blocks[offset(end)..]).next().is_some_and(|next| next <= range.start);
    let block = move |place: usize| {
        &blocks[place.checked_sub(1).map_or(0, |last| offset(&ends[last]))..offset(&ends[place])]
    };
    let numbers = (ends.partition_point(is_passed)..ends.len()).map(block).flat_map(decode);
    Some(
        numbers.skip_while(move |&number| number < range.start).take_while(move |&number| number < range.end),
    )
}

fn decode(block: &[u8]) -> impl Iterator<Item = u128> {
    block.split_inclusive(|byte| byte & 0x80 == 0).scan(0, |number, gap| {
        *number += gap.iter().rev().fold(0, |gap, byte| gap << 7 | u128::from(byte & 0x7F));
        Some(*number)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_stays_as_it_is() {
        assert_eq!(encode(&[5, 305]), [1, 1, 0, 0, 0, 3, 0, 0, 0, 5, 0xAC, 2]);
        assert!(within(&[2, 0, 0, 0, 0], 0..1).is_none());
    }

    #[test]
    fn every_range_is_found_across_blocks() {
        let numbers: Vec<u128> = (0..700).map(|root: u128| root.pow(9)).collect();
        let bytes = encode(&numbers);
        for three in numbers.windows(3) {
            assert!(within(&bytes, three[0]..three[2]).unwrap().eq(three[..2].iter().copied()));
            assert!(within(&bytes, three[1] + 1..three[2] + 1).unwrap().eq([three[2]]));
        }
    }
}
