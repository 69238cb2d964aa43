//! Bounds-checked reading of a table's little-endian numbers.

use crate::tablebase::error::TableError;

/// A read position in a file.
pub struct Cursor<'a> {
    file: &'a [u8],
    pub offset: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8], offset: u64) -> Cursor<'a> {
        Cursor { file, offset }
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], TableError> {
        let rest = usize::try_from(self.offset).ok().and_then(|offset| self.file.get(offset..));
        self.offset += count as u64;
        rest.and_then(|rest| rest.get(..count)).ok_or(TableError::Truncated)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], TableError> {
        self.bytes(N)?.first_chunk().copied().ok_or(TableError::Truncated)
    }

    pub fn u8(&mut self) -> Result<u8, TableError> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, TableError> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, TableError> {
        self.array().map(u32::from_le_bytes)
    }

    /// Skips the padding before an offset that is a multiple of `bytes`.
    pub fn align(&mut self, bytes: u64) {
        self.offset = self.offset.next_multiple_of(bytes);
    }

    /// Places `section` at the cursor, and skips it.
    pub fn locate(&mut self, section: &mut Section) {
        section.start = self.offset;
        self.offset += section.items * section.item_size;
    }
}

/// An array of equal-sized items in the file.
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
    pub fn item<'a>(&self, file: &'a [u8], index: u64) -> Result<Cursor<'a>, TableError> {
        let cursor = (index < self.items).then(|| Cursor::new(file, self.start + index * self.item_size));
        cursor.ok_or(TableError::Corrupt("an index is out of range"))
    }
}
