//! A subtable's compressed values, in blocks that have the same size in bytes but hold different numbers of positions.

use super::cursor::{Cursor, Section};
use super::huffman::{Huffman, Symbol};
use crate::tablebase::error::{TableError, require};

const UNDECODABLE: &str = "a block does not decode";
const WRONG_INDEX: &str = "its sparse index is wrong";

pub struct Blocks {
    pub huffman: Huffman,
    positions: u64,
    /// The number of positions for each entry of the sparse index.
    span: u64,
    /// For the middle position of each span, its block and its offset there.
    pub sparse_index: Section,
    /// For each block, the number of its positions minus one.
    pub block_lengths: Section,
    pub data: Section,
}

impl Blocks {
    /// Reads the sizes and the Huffman code. The sections are located later.
    pub fn read(cursor: &mut Cursor, positions: u64) -> Result<Blocks, TableError> {
        let [block_bits, span_bits, padding_lengths] = cursor.array()?;
        require(
            (3..=16).contains(&block_bits) && (1..=30).contains(&span_bits),
            "its block size is out of range",
        )?;
        let (blocks, span) = (u64::from(cursor.u32()?), 1 << span_bits);
        Ok(Blocks {
            huffman: Huffman::read(cursor)?,
            positions,
            span,
            sparse_index: Section::new(positions.div_ceil(span), 6),
            block_lengths: Section::new(blocks + u64::from(padding_lengths), 2),
            data: Section::new(blocks, 1 << block_bits),
        })
    }

    /// The value for the position with this index.
    pub fn value(&self, file: &[u8], index: u64) -> Result<u16, TableError> {
        let (mut block, middle) = self.sparse_entry(file, index / self.span)?;
        let mut offset = (middle + index % self.span) as i64 - (self.span / 2) as i64;
        while offset < 0 {
            block = block.wrapping_sub(1);
            offset += self.block_length(file, block)? as i64;
        }
        let mut offset = offset as u64;
        while let Some(rest) = offset.checked_sub(self.block_length(file, block)?) {
            (block, offset) = (block + 1, rest);
        }
        let (symbol, offset, _) = self.seek(self.block(file, block)?, offset)?;
        Ok(self.huffman.expand(symbol, offset))
    }

    /// Decodes every block, and checks it against the block lengths and the sparse index.
    pub fn verify(&self, file: &[u8]) -> Result<(), TableError> {
        let (mut blocks_before, mut positions_before) = (0, 0);
        for span in 0..self.sparse_index.items {
            let (block, offset) = self.sparse_entry(file, span)?;
            require((blocks_before..self.block_lengths.items).contains(&block), WRONG_INDEX)?;
            positions_before +=
                (blocks_before..block).map(|block| self.block_length(file, block)).sum::<Result<u64, _>>()?;
            blocks_before = block;
            require(positions_before + offset == span * self.span + self.span / 2, WRONG_INDEX)?;
        }
        let verify_block = |block| {
            let (bytes, count) = (self.block(file, block)?, self.block_length(file, block)?);
            let (_, _, bits) = self.seek(bytes, count - 1)?;
            let mut padding = bytes[..self.data.item_size as usize].iter().skip(bits / 8);
            let is_zero =
                padding.next().is_none_or(|byte| byte << (bits % 8) == 0) && padding.all(|&byte| byte == 0);
            require(is_zero, UNDECODABLE).map(|()| count)
        };
        let positions = (0..self.data.items).map(verify_block).sum::<Result<u64, _>>()?;
        require(positions == self.positions, "it has the wrong index of positions")
    }

    fn sparse_entry(&self, file: &[u8], span: u64) -> Result<(u64, u64), TableError> {
        let mut sparse_entry = self.sparse_index.item(file, span)?;
        Ok((sparse_entry.u32()?.into(), sparse_entry.u16()?.into()))
    }

    fn block_length(&self, file: &[u8], block: u64) -> Result<u64, TableError> {
        Ok(u64::from(self.block_lengths.item(file, block)?.u16()?) + 1)
    }

    /// A block, and enough of the following bytes to read its last code with a 64-bit load.
    fn block<'a>(&self, file: &'a [u8], block: u64) -> Result<&'a [u8], TableError> {
        self.data.item(file, block)?.bytes(self.data.item_size as usize + size_of::<u64>())
    }

    /// The symbol that covers `offset` in the block, the offset within its run, and the number of bits read.
    fn seek(&self, block: &[u8], mut offset: u64) -> Result<(Symbol, u16, usize), TableError> {
        let mut bits = 0;
        while let Some(&window) = block.get(bits / 8..).and_then(<[u8]>::first_chunk)
            && let Some((length, symbol)) = self.huffman.decode(u64::from_be_bytes(window) << (bits % 8))
        {
            bits += length as usize;
            let Some(rest) = offset.checked_sub(symbol.run.into()) else {
                require(bits as u64 <= 8 * self.data.item_size, UNDECODABLE)?;
                return Ok((symbol, offset as u16, bits));
            };
            offset = rest;
        }
        Err(TableError::Corrupt(UNDECODABLE))
    }
}
