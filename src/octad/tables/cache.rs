//! The cache file for the tables with one number of pieces.
//!
//! It holds [`MAGIC`], the version, the number of pieces, each packed table after its length, and a CRC-32 of all
//! that. Lengths and the checksum are little-endian `u32`s.

use anyhow::{Context, ensure};
use logic::regular_file;
use std::io::Read;
use std::path::Path;

const MAGIC: &[u8] = b"Dyad Octad tables\n";
const VERSION: u8 = 1;
/// Several times the largest file that is ever written.
const MAX_BYTES: u64 = 256 << 20;

fn header(pieces: u32) -> Vec<u8> {
    [MAGIC, &[VERSION, pieces as u8]].concat()
}

/// Reads `count` packed tables.
pub fn read(path: &Path, pieces: u32, count: usize) -> anyhow::Result<Vec<Vec<u8>>> {
    const CORRUPT: &str = "it is truncated or corrupt";
    let mut bytes = Vec::new();
    regular_file::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let (contents, checksum) = bytes.split_last_chunk().context(CORRUPT)?;
    ensure!(crc32fast::hash(contents) == u32::from_le_bytes(*checksum), CORRUPT);
    let mut rest =
        contents.strip_prefix(&header(pieces)[..]).context("it has other tables or another version")?;
    let mut next_table = || {
        let (length, tail) = rest.split_first_chunk()?;
        rest = tail;
        rest.split_off(..u32::from_le_bytes(*length) as usize).map(<[u8]>::to_vec)
    };
    (0..count).map(|_| next_table().context(CORRUPT)).collect()
}

pub fn write(path: &Path, pieces: u32, tables: &[Vec<u8>]) -> anyhow::Result<()> {
    let mut bytes = header(pieces);
    for table in tables {
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    path.parent().map(std::fs::create_dir_all).transpose()?;
    // `replace` would write into a pipe of that name, and wait for a reader.
    path.exists().then(|| regular_file::open(path)).transpose()?;
    crate::files::replace(path, |file| Ok(file.write_all(&bytes)?))
}
