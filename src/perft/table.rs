//! The hash table of counts that the threads share.
//!
//! A small index points to rows, which are appended as they are needed. So a miss touches only the index,
//! and a short count touches little of the table's memory.

use super::key::Key;
use super::{Counts, MAX_HASH_MB, PerftError};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each part has its own lock, so that threads seldom wait.
const SHARDS: usize = 64;
/// How many slots a key may choose from.
const BUCKET: usize = 4;

pub(super) struct Table {
    shards: Vec<Mutex<Shard>>,
}

impl Table {
    /// `fields` says how many of the fields of [`Counts`] are kept.
    pub fn new(megabytes: usize, fields: usize) -> Result<Table, PerftError> {
        let is_available = |&bytes: &usize| {
            let mut trial = Vec::<u8>::new();
            // The compiler would remove an allocation that nothing looks at.
            megabytes <= MAX_HASH_MB && std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok()
        };
        let bytes =
            megabytes.checked_mul(1 << 20).filter(is_available).ok_or(PerftError::Memory(megabytes))?;
        Ok(Table { shards: (0..SHARDS).map(|_| Mutex::new(Shard::new(bytes / SHARDS, fields))).collect() })
    }

    pub fn get(&self, key: &Key) -> Option<Counts> {
        self.shard(key).get(key)
    }

    pub fn insert(&self, key: &Key, counts: Counts) {
        self.shard(key).insert(key, counts);
    }

    fn shard(&self, key: &Key) -> MutexGuard<'_, Shard> {
        self.shards[key.hash as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Shard {
    /// Each is a label and a row's number, or zeros while it is empty.
    slots: Vec<[u32; 2]>,
    /// A row is a key's words, and then two words for each field.
    rows: Vec<u64>,
    row_words: usize,
    insertions: usize,
}

/// Some bits of the hash, and in the lowest byte the depth, which is never zero.
fn label(key: &Key) -> u32 {
    (key.hash as u32 & !0xFF) | u32::from(key.depth)
}

impl Shard {
    fn new(bytes: usize, fields: usize) -> Shard {
        let row_words = Key::WORDS + 2 * fields;
        let slots = bytes / (size_of::<u64>() * (1 + row_words)) / BUCKET * BUCKET;
        Shard {
            slots: vec![[0; 2]; slots],
            rows: Vec::with_capacity(slots * row_words),
            row_words,
            insertions: 0,
        }
    }

    fn bucket(&self, key: &Key) -> Range<usize> {
        let buckets = self.slots.len() / BUCKET;
        let first = BUCKET * ((u128::from(key.hash) * buckets as u128) >> 64) as usize;
        first..first + BUCKET
    }

    fn get(&mut self, key: &Key) -> Option<Counts> {
        let bucket = self.bucket(key);
        // A write that changes nothing: a fresh page that is read first has to be mapped a second time to be written.
        *std::hint::black_box(&mut self.slots.get_mut(bucket.start)?[0]) |= std::hint::black_box(0);
        let likely = self.slots[bucket].iter().filter(|slot| slot[0] == label(key));
        let mut rows = likely.map(|&[_, row]| &self.rows[row as usize * self.row_words..][..self.row_words]);
        let halves = rows.find_map(|row| row.strip_prefix(&key.words))?;
        let mut fields = [0; Counts::FIELDS];
        for (field, &[low, high]) in fields.iter_mut().zip(halves.as_chunks().0) {
            *field = u128::from(high) << 64 | u128::from(low);
        }
        Some(Counts::from_array(fields))
    }

    /// Replaces the shallowest count. Ties are taken in turn, so that no slot goes stale.
    fn insert(&mut self, key: &Key, counts: Counts) {
        self.insertions += 1;
        let worth = |&slot: &usize| (self.slots[slot][0] as u8, (slot + self.insertions) % BUCKET);
        let Some(slot) = self.bucket(key).min_by_key(worth) else { return };
        let [old_label, mut row] = self.slots[slot];
        if old_label == 0 {
            row = (self.rows.len() / self.row_words) as u32;
            self.rows.resize(self.rows.len() + self.row_words, 0);
        }
        self.slots[slot] = [label(key), row];

        let row = &mut self.rows[row as usize * self.row_words..][..self.row_words];
        let (words, halves) = row.split_at_mut(Key::WORDS);
        words.copy_from_slice(&key.words);
        for (halves, field) in halves.as_chunks_mut().0.iter_mut().zip(counts.to_array()) {
            *halves = [field as u64, (field >> 64) as u64];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::{AnyPosition, Variant};

    #[test]
    fn positions_with_the_same_hash_keep_their_own_counts() {
        let key = |variant, fen, depth| Key {
            hash: 7,
            ..Key::new(&AnyPosition::from_fen(variant, fen).unwrap(), depth)
        };
        let fen = "4k3/8/8/3pP3/8/8/8/4K2R w K d6";
        let keys = [
            key(Variant::Chess, fen, 3),
            key(Variant::Chess, fen, 4),
            key(Variant::Chess, "4k3/8/8/3pP3/8/8/8/4K2R w K -", 3),
            key(Variant::Chess, "4k3/8/8/3pP3/8/8/8/4K2R b K -", 3),
            key(Variant::Chess, "4k3/8/8/3pP3/8/8/8/4K2R w - -", 3),
            key(Variant::Chess, "4k3/8/8/3pP3/8/8/8/4K2Q w - -", 3),
            key(Variant::Chess, "4k3/8/8/3Pp3/8/8/8/4K2R w - -", 3),
            key(Variant::ThreeCheck, fen, 3),
            key(Variant::ThreeCheck, "4k3/8/8/3pP3/8/8/8/4K2R w K d6 3+2", 3),
            key(Variant::ThreeCheck, "4k3/8/8/3pP3/8/8/8/4K2R w K d6 2+3", 3),
        ];
        let counts = Counts::from_array([u128::MAX - 1, 1 << 64, 2, 3, 4, 5, 6]);
        for (index, stored) in keys.iter().enumerate() {
            let table = Table::new(1, Counts::FIELDS).unwrap();
            table.insert(stored, counts);
            for (other, sought) in keys.iter().enumerate() {
                assert_eq!(table.get(sought), (index == other).then_some(counts), "keys {index} and {other}");
            }
        }
    }
}
