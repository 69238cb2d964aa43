//! The file that keeps the tables of one number of men between runs.
//!
//! It holds [`MAGIC`], the version, the number of men, each packed table after its length, and a CRC-32 of all that.
//! Lengths and the checksum are four bytes, lowest first.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MAGIC: &[u8] = b"Dyad Octad tables\n";
const VERSION: u8 = 1;
/// Several times the largest file that is ever written.
const MAX_BYTES: u64 = 256 << 20;

pub fn path(folder: &Path, men: u32) -> PathBuf {
    folder.join(format!("octad-{men}.tables"))
}

fn header(men: u32) -> Vec<u8> {
    [MAGIC, &[VERSION, men as u8]].concat()
}

/// Reads `count` packed tables, or says what is wrong with the file.
pub fn read(path: &Path, men: u32, count: usize) -> io::Result<Vec<Vec<u8>>> {
    let damaged = || io::Error::other("it is cut off or damaged");
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(io::Error::other("it is not a file of tables"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    let (contents, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if crc32fast::hash(contents) != u32::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    let foreign = || io::Error::other("it holds other tables, or is of another version");
    let mut rest = contents.strip_prefix(header(men).as_slice()).ok_or_else(foreign)?;
    let mut next_table = || {
        let (length, tail) = rest.split_first_chunk()?;
        rest = tail;
        rest.split_off(..u32::from_le_bytes(*length) as usize).map(<[u8]>::to_vec)
    };
    (0..count).map(|_| next_table().ok_or_else(damaged)).collect()
}

/// Writes a new file and then renames it, so that no reader meets half of one.
pub fn write(folder: &Path, men: u32, tables: &[Vec<u8>]) -> io::Result<()> {
    let mut bytes = header(men);
    for table in tables {
        bytes.extend((table.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&bytes)?;
    draft.persist(path(folder, men))?;
    Ok(())
}
