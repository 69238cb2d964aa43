//! Reading a table's little-endian numbers. Nothing here can reach outside the file.

use crate::tablebase::problem::Damage;

/// Reads on from an offset.
pub struct Reader<'a> {
    file: &'a [u8],
    pub offset: u64,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8], offset: u64) -> Reader<'a> {
        Reader { file, offset }
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        let rest = usize::try_from(self.offset).ok().and_then(|offset| self.file.get(offset..));
        self.offset += count as u64;
        rest.and_then(|rest| rest.get(..count)).ok_or(Damage::Truncated)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.bytes(N)?.first_chunk().copied().ok_or(Damage::Truncated)
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_le_bytes)
    }

    /// Skips the padding before an offset that is a multiple of `bytes`.
    pub fn align(&mut self, bytes: u64) {
        self.offset = self.offset.next_multiple_of(bytes);
    }

    /// Gives `section` the next stretch of the file.
    pub fn place(&mut self, section: &mut Section) {
        section.start = self.offset;
        self.offset += section.items * section.item_size;
    }
}

/// A stretch of the file, made of equal items.
#[derive(Clone, Copy, Default)]
pub struct Section {
    start: u64,
    pub items: u64,
    pub item_size: u64,
}

impl Section {
    pub fn new(items: u64, item_size: u64) -> Section {
        Section { start: 0, items, item_size }
    }

    #[inline]
    pub fn item<'a>(&self, file: &'a [u8], index: u64) -> Result<Reader<'a>, Damage> {
        let reader = (index < self.items).then(|| Reader::new(file, self.start + index * self.item_size));
        reader.ok_or(Damage::Inconsistent("it refers to something that it does not hold"))
    }
}
