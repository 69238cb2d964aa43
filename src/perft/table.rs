//! The hash table of subtree counts, shared by all threads.
//!
//! A small index points to rows, which are appended on demand. A miss therefore touches only the index, and a
//! short run touches few of the table's pages.

use super::key::PerftKey;
use super::{Counts, MAX_HASH_MB};
use anyhow::ensure;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each shard has its own lock, to keep contention low.
const SHARDS: usize = 64;
const BUCKET_SIZE: usize = 4;

pub(super) struct PerftTable {
    shards: Vec<Mutex<Shard>>,
}

impl PerftTable {
    /// Without `stats`, only the node counts are stored.
    pub fn new(megabytes: usize, stats: bool) -> anyhow::Result<PerftTable> {
        let bytes = megabytes.saturating_mul(1 << 20);
        // `black_box` stops the compiler from removing the unused allocation.
        let can_allocate = || std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
        ensure!(
            megabytes <= MAX_HASH_MB && can_allocate(),
            "cannot allocate {megabytes} MB for the hash table"
        );
        let row_words = PerftKey::WORDS + 2 * if stats { Counts::NAMES.len() } else { 1 };
        let slots = bytes / SHARDS / (size_of::<u64>() * (1 + row_words)) / BUCKET_SIZE * BUCKET_SIZE;
        let shard = |_| {
            let (slots, rows) = (vec![[0; 2]; slots], Vec::with_capacity(slots * row_words));
            Mutex::new(Shard { slots, rows, row_words, insertions: 0 })
        };
        Ok(PerftTable { shards: (0..SHARDS).map(shard).collect() })
    }

    pub fn get(&self, key: &PerftKey) -> Option<Counts> {
        self.shard(key).get(key)
    }

    pub fn insert(&self, key: &PerftKey, counts: Counts) {
        self.shard(key).insert(key, counts);
    }

    fn shard(&self, key: &PerftKey) -> MutexGuard<'_, Shard> {
        self.shards[key.hash as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Shard {
    /// A tag and a row index, or zeros if the slot is empty.
    slots: Vec<[u32; 2]>,
    /// A row is the key's words, followed by two words for each stored field of [`Counts`].
    rows: Vec<u64>,
    row_words: usize,
    insertions: usize,
}

/// Some bits of the hash, and in the lowest byte the depth, which is never zero.
fn tag(key: &PerftKey) -> u32 {
    (key.hash as u32 & !0xFF) | u32::from(key.depth)
}

impl Shard {
    fn bucket(&self, key: &PerftKey) -> Range<usize> {
        let buckets = self.slots.len() / BUCKET_SIZE;
        let first = BUCKET_SIZE * ((u128::from(key.hash) * buckets as u128) >> 64) as usize;
        first..first + BUCKET_SIZE
    }

    fn get(&mut self, key: &PerftKey) -> Option<Counts> {
        let bucket = self.bucket(key);
        // A dummy write: reading a fresh page first would cost a second page fault when it is written.
        *std::hint::black_box(&mut self.slots.get_mut(bucket.start)?[0]) |= std::hint::black_box(0);
        let candidates = self.slots[bucket].iter().filter(|slot| slot[0] == tag(key));
        let mut rows =
            candidates.map(|&[_, row]| &self.rows[row as usize * self.row_words..][..self.row_words]);
        let (fields, mut counts) = (rows.find_map(|row| row.strip_prefix(&key.words))?, [0; 14]);
        counts[..fields.len()].copy_from_slice(fields);
        Some(bytemuck::cast(counts))
    }

    /// Depth-preferred replacement. Ties rotate, so that no slot goes stale.
    fn insert(&mut self, key: &PerftKey, counts: Counts) {
        self.insertions += 1;
        let priority = |&slot: &usize| (self.slots[slot][0] as u8, (slot + self.insertions) % BUCKET_SIZE);
        let Some(slot) = self.bucket(key).min_by_key(priority) else { return };
        let [old_tag, mut row] = self.slots[slot];
        if old_tag == 0 {
            row = (self.rows.len() / self.row_words) as u32;
            self.rows.resize(self.rows.len() + self.row_words, 0);
        }
        self.slots[slot] = [tag(key), row];

        let row = &mut self.rows[row as usize * self.row_words..][..self.row_words];
        let (words, fields) = row.split_at_mut(PerftKey::WORDS);
        words.copy_from_slice(&key.words);
        fields.copy_from_slice(&bytemuck::cast::<_, [u64; 14]>(counts)[..fields.len()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use logic::variants::{AnyPosition, Variant};

    #[test]
    fn positions_with_the_same_hash_keep_their_own_counts() {
        let key = |variant, fen, depth| PerftKey {
            hash: 7,
            ..PerftKey::new(&AnyPosition::from_fen(variant, fen).unwrap(), depth)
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
        let counts: Counts = bytemuck::cast([u128::MAX - 1, 1 << 64, 2, 3, 4, 5, 6]);
        for (index, stored) in keys.iter().enumerate() {
            let table = PerftTable::new(1, true).unwrap();
            table.insert(stored, counts);
            for (other, wanted) in keys.iter().enumerate() {
                assert_eq!(table.get(wanted), (index == other).then_some(counts), "keys {index} and {other}");
            }
        }
    }
}
