//! Reading a table's little-endian numbers in order.

use std::fs::File;
use std::io::{BufReader, Read, Result, Seek, SeekFrom};
use std::path::Path;

pub struct Reader {
    file: BufReader<File>,
    pub offset: u64,
}

impl Reader {
    pub fn open(path: &Path, offset: u64) -> Result<Reader> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Reader { file: BufReader::new(file), offset })
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.offset += bytes.len() as u64;
        self.file.read_exact(bytes)
    }

    pub fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Skips the padding before an even offset.
    pub fn align(&mut self) -> Result<()> {
        self.bytes(self.offset as usize % 2).map(drop)
    }
}
