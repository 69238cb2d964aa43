//! The trainer's state between epochs, so that a run that was stopped can resume.
//!
//! `DYADCKPT`, then little-endian 32-bit words: the version (1), a checksum of the run's settings, the epochs
//! done, the weights and the optimizer's two moments as floats, and the CRC-32 of all that comes before.

use super::optimizer::Optimizer;
use super::parameters::Parameters;
use anyhow::{Context, ensure};
use std::path::Path;

const MAGIC: &[u8; 8] = b"DYADCKPT";
const VERSION: u32 = 1;

fn floats(optimizer: &mut Optimizer) -> impl Iterator<Item = &mut f32> {
    [&mut optimizer.weights, &mut optimizer.momentum, &mut optimizer.velocity]
        .into_iter()
        .flat_map(Parameters::all_mut)
}

pub fn save(path: &Path, run: u32, epochs_done: u32, optimizer: &mut Optimizer) -> anyhow::Result<()> {
    let words = [VERSION, run, epochs_done].into_iter().chain(floats(optimizer).map(|float| float.to_bits()));
    let mut bytes: Vec<u8> = MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    dyad::files::replace(path, |out| Ok(out.write_all(&bytes)?))
}

/// Fills `optimizer` from the checkpoint, if there is one, and returns the epochs done.
pub fn load(path: &Path, run: u32, optimizer: &mut Optimizer) -> anyhow::Result<u32> {
    if !path.exists() {
        return Ok(0);
    }
    let mut attempt = || {
        let bytes = std::fs::read(path)?;
        let (body, checksum) = bytes.split_last_chunk().context("it is empty")?;
        let words = body.strip_prefix(MAGIC).context("it is not a checkpoint")?.as_chunks().0;
        let mut words = words.iter().map(|&word| u32::from_le_bytes(word));
        ensure!(words.next() == Some(VERSION), "its format is not version {VERSION}");
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(*checksum), "it is corrupt");
        ensure!(words.next() == Some(run), "it is from a run with other games or settings");
        let epochs_done = words.next().context("it is truncated")?;
        floats(optimizer).zip(words).for_each(|(float, word)| *float = f32::from_bits(word));
        Ok(epochs_done)
    };
    attempt().with_context(|| format!("cannot resume from {} (remove it to start again)", path.display()))
}
