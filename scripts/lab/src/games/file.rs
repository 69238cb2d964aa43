//! The games file. It only ever grows, so a run that is killed loses at most its last game.
//!
//! After `DYADGAME` and the version (1), each game has its length, its CRC-32 and its bytes: the variant,
//! White's half points, the length of the FEN, the FEN, and a 16-bit move and score for each ply. Lengths,
//! checksums and the version take four bytes. All numbers are little-endian.

use super::ScoredGame;
use anyhow::{Context, bail, ensure};
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const MAGIC: &[u8; 8] = b"DYADGAME";
const VERSION: u32 = 1;
const LONGEST_RECORD: usize = 3 + 255 + 4 * logic::game::MAX_PLIES;

/// The next `length` bytes, or `None` if the file ends first.
fn take(reader: &mut impl Read, length: usize) -> anyhow::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(length);
    reader.take(length as u64).read_to_end(&mut bytes)?;
    Ok((bytes.len() == length).then_some(bytes))
}

fn word(reader: &mut impl Read) -> anyhow::Result<Option<u32>> {
    Ok(take(reader, 4)?.and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes))
}

/// Visits each whole game, and returns where the last one ends.
fn scan(file: &File, mut visit: impl FnMut(ScoredGame) -> anyhow::Result<()>) -> anyhow::Result<u64> {
    let reader = &mut BufReader::with_capacity(1 << 16, file);
    ensure!(take(reader, MAGIC.len())?.as_deref() == Some(MAGIC), "it is not a file of Dyad's games");
    match word(reader)? {
        Some(VERSION) => {}
        version => {
            bail!("its format is version {}, and this program reads version {VERSION}", version.unwrap_or(0))
        }
    }
    let mut end = MAGIC.len() as u64 + 4;
    while let (Some(length), Some(checksum)) = (word(reader)?, word(reader)?) {
        let corrupt = || format!("it is corrupt at byte {end}");
        ensure!(length as usize <= LONGEST_RECORD, corrupt());
        let Some(bytes) = take(reader, length as usize)? else { break };
        let game = ScoredGame::from_bytes(&bytes).filter(|_| crc32fast::hash(&bytes) == checksum);
        visit(game.with_context(corrupt)?)?;
        end += 8 + u64::from(length);
    }
    Ok(end)
}

/// Calls `visit` with each game of the file.
pub fn read(path: &Path, visit: impl FnMut(ScoredGame) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let attempt = || scan(&File::open(path)?, visit);
    attempt().map(drop).with_context(|| format!("cannot read {}", path.display()))
}

/// Appends games to a file, which it creates if needed.
pub struct Appender {
    file: File,
    path: PathBuf,
    pub games: u64,
    pub plies: u64,
}

impl Appender {
    pub fn open(path: &Path) -> anyhow::Result<Appender> {
        let attempt = || -> anyhow::Result<Appender> {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().context("another run is writing to it")?;
            if file.metadata()?.len() == 0 {
                file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
                file.rewind()?;
            }
            let (mut games, mut plies) = (0, 0);
            let end = scan(&file, |game| {
                (games, plies) = (games + 1, plies + game.moves.len() as u64);
                Ok(())
            })?;
            // Drops the half of a game that a killed run may have left.
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
            Ok(Appender { file, path: path.to_path_buf(), games, plies })
        };
        attempt().with_context(|| format!("cannot add to {}", path.display()))
    }

    pub fn push(&mut self, game: &ScoredGame) -> anyhow::Result<()> {
        let bytes = game.to_bytes()?;
        let header = [bytes.len() as u32, crc32fast::hash(&bytes)].map(u32::to_le_bytes);
        let record = [header.as_flattened(), &bytes].concat();
        self.file.write_all(&record).with_context(|| format!("cannot write {}", self.path.display()))?;
        (self.games, self.plies) = (self.games + 1, self.plies + game.moves.len() as u64);
        Ok(())
    }
}
