//! A sorted set of large keys, delta-encoded and searched in place.
//!
//! The bytes are the version, the number of blocks, the end offset of each block, and the blocks. The count and the
//! offsets are little-endian `u32`s. A block holds the differences between its keys, the first from zero, in LEB128.

use std::ops::Range;

const VERSION: u8 = 1;
const BLOCK_KEYS: usize = 256;

/// Encodes keys, which must be sorted.
pub fn encode(keys: &[u128]) -> Vec<u8> {
    let (mut ends, mut blocks) = (Vec::new(), Vec::new());
    for block in keys.chunks(BLOCK_KEYS) {
        for (key, previous) in block.iter().zip([0].iter().chain(block)) {
            let mut delta = key - previous;
            while delta > 0x7F {
                blocks.push(delta as u8 | 0x80);
                delta >>= 7;
            }
            blocks.push(delta as u8);
        }
        ends.extend((blocks.len() as u32).to_le_bytes());
    }
    [&[VERSION][..], &(ends.len() as u32 / 4).to_le_bytes(), &ends, &blocks].concat()
}

/// The keys of an encoded set that lie in `range`, or `None` if the bytes are not of this version.
pub fn range(bytes: &[u8], range: Range<u128>) -> Option<impl Iterator<Item = u128>> {
    let (count, rest) = bytes.strip_prefix(&[VERSION])?.split_first_chunk()?;
    let (ends, blocks) = rest.split_at_checked(4 * u32::from_le_bytes(*count) as usize)?;
    let ends = ends.as_chunks().0;
    let offset = |end: &[u8; 4]| u32::from_le_bytes(*end) as usize;
    // Each block's end is the start of the next, whose first key tells whether the block can be skipped.
    let can_skip = |end: &_| decode(&blocks[offset(end)..]).next().is_some_and(|next| next <= range.start);
    let block = move |index: usize| {
        &blocks[index.checked_sub(1).map_or(0, |last| offset(&ends[last]))..offset(&ends[index])]
    };
    let keys = (ends.partition_point(can_skip)..ends.len()).map(block).flat_map(decode);
    Some(keys.skip_while(move |&key| key < range.start).take_while(move |&key| key < range.end))
}

fn decode(block: &[u8]) -> impl Iterator<Item = u128> {
    block.split_inclusive(|byte| byte & 0x80 == 0).scan(0, |key, delta| {
        *key += delta.iter().rev().fold(0, |delta, byte| delta << 7 | u128::from(byte & 0x7F));
        Some(*key)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_stays_as_it_is() {
        assert_eq!(encode(&[5, 305]), [1, 1, 0, 0, 0, 3, 0, 0, 0, 5, 0xAC, 2]);
        assert!(range(&[2, 0, 0, 0, 0], 0..1).is_none());
    }

    #[test]
    fn every_range_is_found_across_blocks() {
        let keys: Vec<u128> = (0..700).map(|root: u128| root.pow(9)).collect();
        let bytes = encode(&keys);
        for three in keys.windows(3) {
            assert!(range(&bytes, three[0]..three[2]).unwrap().eq(three[..2].iter().copied()));
            assert!(range(&bytes, three[1] + 1..three[2] + 1).unwrap().eq([three[2]]));
        }
    }
}
