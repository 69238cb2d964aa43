//! The trainer's state between epochs, so that a run that was stopped can go on.
//!
//! `DYADCKPT`, then little-endian 32-bit words: the version (1), a checksum of the run's settings, the epochs
//! done, the weights and the optimiser's two moments as floats, and the CRC-32 of all that comes before.

use super::optimiser::Optimiser;
use super::parameters::Parameters;
use anyhow::{Context, ensure};
use std::io::Write;
use std::path::Path;

const MAGIC: &[u8; 8] = b"DYADCKPT";
const VERSION: u32 = 1;

fn floats(optimiser: &mut Optimiser) -> impl Iterator<Item = &mut f32> {
    [&mut optimiser.weights, &mut optimiser.means, &mut optimiser.squares]
        .into_iter()
        .flat_map(Parameters::all_mut)
}

/// Writes a file, which takes the place of the old one only once it is whole.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let attempt = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn save(path: &Path, run: u32, epochs_done: u32, optimiser: &mut Optimiser) -> anyhow::Result<()> {
    let words = [VERSION, run, epochs_done].into_iter().chain(floats(optimiser).map(|float| float.to_bits()));
    let mut bytes: Vec<u8> = MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    replace(path, &bytes)
}

/// Fills `optimiser` from the checkpoint, if there is one, and returns the epochs done.
pub fn load(path: &Path, run: u32, optimiser: &mut Optimiser) -> anyhow::Result<u32> {
    if !path.exists() {
        return Ok(0);
    }
    let mut attempt = || {
        let bytes = std::fs::read(path)?;
        let (body, checksum) = bytes.split_last_chunk().context("it is empty")?;
        let words = body.strip_prefix(MAGIC).context("it is not a checkpoint")?.as_chunks().0;
        let mut words = words.iter().map(|&word| u32::from_le_bytes(word));
        ensure!(words.next() == Some(VERSION), "its format is not version {VERSION}");
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(*checksum), "it is damaged");
        ensure!(words.next() == Some(run), "it is from a run with other games or settings");
        let epochs_done = words.next().context("it is cut off")?;
        floats(optimiser).zip(words).for_each(|(float, word)| *float = f32::from_bits(word));
        Ok(epochs_done)
    };
    attempt().with_context(|| format!("cannot go on from {} (remove it to start afresh)", path.display()))
}
