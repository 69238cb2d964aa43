//! Opening books in the Polyglot format.

mod builder;
mod entry;
mod key;

use crate::models::Move;
use crate::variants::{Chess, Position};
use entry::BookEntry;
use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use builder::BookBuilder;

/// Books can be huge, so only this many entries, evenly spaced, are checked for order on opening.
const SAMPLES: u64 = 256;

/// Why a book cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// It cannot be read.
    #[error("cannot read the book {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// It is some other kind of file, or corrupt.
    #[error("{} is not a Polyglot book: {}", .0.display(), .1)]
    NotABook(PathBuf, &'static str),
}

/// A move from a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// A legal move.
    pub mv: Move,
    /// Its relative frequency. Zero means never.
    pub weight: u32,
}

impl BookMove {
    /// Picks a move at random, in proportion to the weights.
    pub(crate) fn pick(moves: &[BookMove], random: &mut fastrand::Rng) -> Option<Move> {
        let total: u64 = moves.iter().map(|entry| u64::from(entry.weight)).sum();
        let roll = random.u64(..=total.checked_sub(1)?);
        let mut cumulative = 0;
        moves.iter().find_map(|entry| {
            cumulative += u64::from(entry.weight);
            (roll < cumulative).then_some(entry.mv)
        })
    }
}

/// An open book. It stays on disk, and each probe is a binary search there.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

impl Book {
    /// Opens a `.bin` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        let path = path.as_ref();
        let unreadable = |error| BookError::Unreadable(path.into(), error);
        let invalid = |reason| Err(BookError::NotABook(path.into(), reason));
        let file = crate::regular_file::open(path).map_err(unreadable)?;
        let entries = match file.metadata().map_err(unreadable)?.len() {
            0 => return invalid("it is empty"),
            size if size % BookEntry::SIZE != 0 => return invalid("it is not made of whole 16-byte entries"),
            size => size / BookEntry::SIZE,
        };
        let samples = (0..entries).step_by(entries.div_ceil(SAMPLES) as usize).chain([entries - 1]);
        let keys: io::Result<Vec<_>> = samples.map(|index| key_at(&file, index)).collect();
        if !keys.map_err(unreadable)?.is_sorted() {
            return invalid("its entries are not in order");
        }
        Ok(Book { file: Mutex::new(file), entries })
    }

    /// The book's legal moves for a position, by descending weight. A book that can no longer be read has none.
    pub fn moves(&self, position: &Chess) -> Vec<BookMove> {
        let probe =
            |key| self.entries_for(key).inspect_err(|error| log::warn!("cannot read the book: {error}")).ok();
        let entries = key::keys(position).into_iter().filter_map(probe).find(|entries| !entries.is_empty());
        let weigh = |mv| {
            let weights = entries.iter().flatten().filter(|entry| entry.matches(position, mv));
            let weight = weights.map(|entry| u32::from(entry.weight)).reduce(u32::saturating_add)?;
            Some(BookMove { mv, weight })
        };
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(weigh).collect();
        moves.sort_by_key(|entry| (Reverse(entry.weight), entry.mv.bits()));
        moves
    }

    /// Picks a book move at random, in proportion to the weights.
    ///
    /// A book's moves may form a cycle, and only a search can tell whether a draw is welcome. So no move is picked in a
    /// repeated position, or that leads to one.
    pub fn choose(&self, position: &Chess, random: &mut fastrand::Rng) -> Option<Move> {
        let is_new = |position: &Chess| position.repetitions().next().is_none();
        let mut moves = self.moves(position);
        moves.retain(|entry| {
            let mut next = position.recent();
            next.make(entry.mv);
            is_new(position) && is_new(&next)
        });
        BookMove::pick(&moves, random)
    }

    fn entries_for(&self, key: u64) -> io::Result<Vec<BookEntry>> {
        let mut file = self.file.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            if key_at(&file, middle)? < key { first = middle + 1 } else { end = middle }
        }
        file.seek(SeekFrom::Start(first * BookEntry::SIZE))?;
        let mut rest = BufReader::new(file.by_ref());
        let entries = (first..self.entries).map(|_| BookEntry::read(&mut rest));
        entries.take_while(|entry| !entry.as_ref().is_ok_and(|entry| entry.key != key)).collect()
    }
}

fn key_at(mut file: &File, index: u64) -> io::Result<u64> {
    file.seek(SeekFrom::Start(index * BookEntry::SIZE))?;
    Ok(BookEntry::read(&mut file)?.key)
}
