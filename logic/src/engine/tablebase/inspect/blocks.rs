//! Reading a part through: its blocks, their counts and its signposts must all agree.

use super::code::Code;
use super::header::Part;
use super::reader::Reader;
use super::{Damage, require};
use std::path::Path;

pub fn check(path: &Path, part: &Part) -> Result<(), Damage> {
    let is_possible = |&result: &u16| result < part.result_limit;
    require(part.code.results.iter().all(is_possible), "it holds an impossible result")?;
    check_signposts(path, part)?;
    check_blocks(path, part)
}

fn check_signposts(path: &Path, part: &Part) -> Result<(), Damage> {
    const WRONG: &str = "its index is wrong";
    let (mut signposts, mut counts) =
        (Reader::open(path, part.signposts.start)?, Reader::open(path, part.counts.start)?);
    let (mut blocks_passed, mut positions_passed) = (0, 0);
    for span in 0..part.signposts.items {
        let (block, place) = (u64::from(signposts.u32()?), u64::from(signposts.u16()?));
        require((blocks_passed..part.counts.items).contains(&block), WRONG)?;
        for _ in blocks_passed..block {
            positions_passed += u64::from(counts.u16()?) + 1;
        }
        blocks_passed = block;
        require(positions_passed + place == span * part.span + part.span / 2, WRONG)?;
    }
    Ok(())
}

fn check_blocks(path: &Path, part: &Part) -> Result<(), Damage> {
    let (mut blocks, mut counts) =
        (Reader::open(path, part.blocks.start)?, Reader::open(path, part.counts.start)?);
    let size = part.blocks.item_size as usize;
    // The spare bytes let the last words be read through a whole window.
    let mut block = vec![0; size + size_of::<u64>()];
    let mut positions = 0;
    for _ in 0..part.blocks.items {
        blocks.fill(&mut block[..size])?;
        let count = u32::from(counts.u16()?) + 1;
        let bits = bits_for(count, &block, &part.code).filter(|&bits| bits <= 8 * size);
        require(bits.is_some_and(|bits| is_blank_after(bits, &block)), "a block does not decode")?;
        positions += u64::from(count);
    }
    require(positions == part.positions, "it has the wrong number of positions")
}

/// How many bits hold `count` results. The last symbol may stand for more, if that made it fit.
fn bits_for(mut count: u32, block: &[u8], code: &Code) -> Option<usize> {
    let mut bits = 0;
    while count > 0 {
        let window = u64::from_be_bytes(*block.get(bits / 8..)?.first_chunk()?) << (bits % 8);
        let (length, run) = code.decode(window)?;
        bits += length as usize;
        count = count.saturating_sub(run.into());
    }
    Some(bits)
}

fn is_blank_after(bits: usize, block: &[u8]) -> bool {
    block[bits / 8] << (bits % 8) == 0 && block[bits / 8 + 1..].iter().all(|&byte| byte == 0)
}
