//! A part's results, compressed in blocks of equal size but of unequal numbers of positions.

use super::code::{Code, Symbol};
use super::reader::{Reader, Section};
use crate::tablebase::problem::{Damage, require};

const UNDECODABLE: &str = "a block does not decode";
const WRONG_INDEX: &str = "its index is wrong";

pub struct Blocks {
    pub code: Code,
    positions: u64,
    /// The positions between two signposts.
    span: u64,
    /// For the middle position of each span, its block and its place there.
    pub signposts: Section,
    /// For each block, its positions less one.
    pub counts: Section,
    pub data: Section,
}

impl Blocks {
    /// Reads the sizes and the code. The sections are placed later.
    pub fn read(reader: &mut Reader, positions: u64) -> Result<Blocks, Damage> {
        let [block_bits, span_bits, spare_counts] = reader.array()?;
        require(
            (3..=16).contains(&block_bits) && (1..=30).contains(&span_bits),
            "its blocks have no sane size",
        )?;
        let (blocks, span) = (u64::from(reader.u32()?), 1 << span_bits);
        Ok(Blocks {
            code: Code::read(reader)?,
            positions,
            span,
            signposts: Section::new(positions.div_ceil(span), 6),
            counts: Section::new(blocks + u64::from(spare_counts), 2),
            data: Section::new(blocks, 1 << block_bits),
        })
    }

    /// The result for the position with this number.
    pub fn result(&self, file: &[u8], number: u64) -> Result<u16, Damage> {
        let (mut block, middle) = self.signpost(file, number / self.span)?;
        let mut place = (middle + number % self.span) as i64 - (self.span / 2) as i64;
        while place < 0 {
            block = block.wrapping_sub(1);
            place += self.count(file, block)? as i64;
        }
        let mut place = place as u64;
        while let Some(beyond) = place.checked_sub(self.count(file, block)?) {
            (block, place) = (block + 1, beyond);
        }
        let (symbol, place, _) = self.seek(self.block(file, block)?, place)?;
        Ok(self.code.unfold(symbol, place))
    }

    /// Reads everything through: the blocks, their counts and the signposts must all agree.
    pub fn check(&self, file: &[u8]) -> Result<(), Damage> {
        let (mut blocks_passed, mut positions_passed) = (0, 0);
        for span in 0..self.signposts.items {
            let (block, place) = self.signpost(file, span)?;
            require((blocks_passed..self.counts.items).contains(&block), WRONG_INDEX)?;
            positions_passed +=
                (blocks_passed..block).map(|block| self.count(file, block)).sum::<Result<u64, _>>()?;
            blocks_passed = block;
            require(positions_passed + place == span * self.span + self.span / 2, WRONG_INDEX)?;
        }
        let check_block = |block| {
            let (bytes, count) = (self.block(file, block)?, self.count(file, block)?);
            let (_, _, bits) = self.seek(bytes, count - 1)?;
            let mut padding = bytes[..self.data.item_size as usize].iter().skip(bits / 8);
            let is_blank =
                padding.next().is_none_or(|byte| byte << (bits % 8) == 0) && padding.all(|&byte| byte == 0);
            require(is_blank, UNDECODABLE).map(|()| count)
        };
        let positions = (0..self.data.items).map(check_block).sum::<Result<u64, _>>()?;
        require(positions == self.positions, "it has the wrong number of positions")
    }

    fn signpost(&self, file: &[u8], span: u64) -> Result<(u64, u64), Damage> {
        let mut signpost = self.signposts.item(file, span)?;
        Ok((signpost.u32()?.into(), signpost.u16()?.into()))
    }

    fn count(&self, file: &[u8], block: u64) -> Result<u64, Damage> {
        Ok(u64::from(self.counts.item(file, block)?.u16()?) + 1)
    }

    /// A block, and enough of what follows it to read its last word through a whole window.
    fn block<'a>(&self, file: &'a [u8], block: u64) -> Result<&'a [u8], Damage> {
        self.data.item(file, block)?.bytes(self.data.item_size as usize + size_of::<u64>())
    }

    /// The symbol that covers a `place` of the block, the place within its run, and the bits read by then.
    fn seek(&self, block: &[u8], mut place: u64) -> Result<(Symbol, u16, usize), Damage> {
        let mut bits = 0;
        while let Some(&window) = block.get(bits / 8..).and_then(<[u8]>::first_chunk)
            && let Some((length, symbol)) = self.code.decode(u64::from_be_bytes(window) << (bits % 8))
        {
            bits += length as usize;
            let Some(beyond) = place.checked_sub(symbol.run.into()) else {
                require(bits as u64 <= 8 * self.data.item_size, UNDECODABLE)?;
                return Ok((symbol, place as u16, bits));
            };
            place = beyond;
        }
        Err(Damage::Inconsistent(UNDECODABLE))
    }
}
