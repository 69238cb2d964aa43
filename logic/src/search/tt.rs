//! The transposition table (TT): the results of earlier searches, by position key.
//!
//! All threads share it without locks. An entry is two atomic words, so a read may be torn between two
//! writes. The check word is XORed with a hash of the data, which makes a torn entry look like a miss.
//!
//! Writing zeros over a large table takes seconds. So clearing only starts a new epoch, and a cluster from
//! an earlier one counts as empty.

use super::memory::{Pages, prefetch};
use crate::models::{Bound, Move, Score};
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    /// The best move. Keys can collide, so it may be illegal.
    pub mv: Option<Move>,
    pub score: Score,
    /// `None` if the position was evaluated but never searched.
    pub bound: Option<Bound>,
    pub depth: i32,
    /// The raw static evaluation, which is worth keeping because it is slow to compute.
    pub eval: Score,
    /// The position has been on a principal variation.
    pub tt_pv: bool,
}

const WAYS: usize = 3;
const AGES: u8 = 32;

/// The entries that one key may use: half a cache line. All zeros is an empty cluster.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Cluster {
    data: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
    epoch: AtomicU16,
}

/// An entry in 64 bits: move, score, evaluation (16 each), depth + 1 (8), bound (2), PV (1) and age (5).
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: TtEntry, age: u8) -> Packed {
        let flags = entry.bound.map_or(0, |bound| bound as u8) | u8::from(entry.tt_pv) << 2 | age << 3;
        Packed(
            u64::from(entry.mv.map_or(0, Move::bits))
                | u64::from(entry.score.0 as u16) << 16
                | u64::from(entry.eval.0 as u16) << 32
                | ((entry.depth.clamp(0, 254) + 1) as u64) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn entry(self) -> TtEntry {
        TtEntry {
            mv: Move::from_bits(self.0 as u16),
            score: Score(i32::from((self.0 >> 16) as i16)),
            eval: Score(i32::from((self.0 >> 32) as i16)),
            depth: i32::from((self.0 >> 48) as u8) - 1,
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(self.0 >> 56) as usize & 3],
            tt_pv: self.0 >> 58 & 1 == 1,
        }
    }

    #[inline(always)]
    fn relative_age(self, age: u8) -> i32 {
        i32::from(age.wrapping_sub((self.0 >> 59) as u8) % AGES)
    }

    #[inline(always)]
    fn check(self, key: u64) -> u16 {
        (key ^ self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
    }
}

impl Cluster {
    #[inline(always)]
    fn is_from(&self, epoch: u16) -> bool {
        self.epoch.load(Relaxed) == epoch
    }

    #[inline(always)]
    fn empty_for(&self, epoch: u16) {
        self.data.iter().for_each(|data| data.store(0, Relaxed));
        self.checks.iter().for_each(|check| check.store(0, Relaxed));
        self.epoch.store(epoch, Relaxed);
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, Packed)> {
        // Which way holds the key is unpredictable, so all are compared at once instead of in three branches.
        let ways: [Packed; WAYS] = std::array::from_fn(|way| Packed(self.data[way].load(Relaxed)));
        let mut matches = 0;
        for (way, packed) in ways.iter().enumerate() {
            matches |= u32::from(packed.check(key) == self.checks[way].load(Relaxed)) << way;
        }
        let way = matches.trailing_zeros() as usize;
        Some((way, *ways.get(way).filter(|packed| packed.0 != 0)?))
    }

    /// The entry to replace: the one with the lowest depth - 4 × relative age.
    #[inline(always)]
    fn replacement_way(&self, age: u8) -> usize {
        // The way is packed into the low bits of its priority, so that the minimum needs no branch.
        let rank = |way: usize| {
            let packed = Packed(self.data[way].load(Relaxed));
            let priority = packed.entry().depth - 4 * packed.relative_age(age);
            (if packed.0 == 0 { i16::MIN.into() } else { priority }) << 2 | way as i32
        };
        ((1..WAYS).fold(rank(0), |least, way| least.min(rank(way))) & 3) as usize
    }
}

/// A fixed-size table of clusters, with replacement by depth and age.
pub(crate) struct TranspositionTable {
    clusters: Pages<[Cluster]>,
    age: u8,
    /// How often the table has been cleared.
    epoch: u16,
    /// Every page has been touched.
    is_resident: bool,
}

impl TranspositionTable {
    /// Fails if the memory cannot be allocated.
    pub fn new(megabytes: usize) -> std::io::Result<TranspositionTable> {
        let clusters = Pages::filling(megabytes.max(1).saturating_mul(1 << 20))?;
        Ok(TranspositionTable { clusters, age: 0, epoch: 0, is_resident: false })
    }

    /// Touches every page, so that the search takes no page faults.
    pub fn make_resident(&mut self) {
        const CLUSTERS_PER_PAGE: usize = 4096 / size_of::<Cluster>();
        if !std::mem::replace(&mut self.is_resident, true) {
            for cluster in self.clusters.iter().step_by(CLUSTERS_PER_PAGE) {
                let check = &cluster.checks[0];
                check.store(check.swap(0, Relaxed), Relaxed);
            }
        }
    }

    pub fn clear(&mut self) {
        (self.age, self.epoch) = (0, self.epoch.wrapping_add(1));
        // The epoch has wrapped around, which would revive old entries.
        if self.epoch == 0 {
            self.clusters.zero();
        }
    }

    /// Call before each search: it advances the age, so that older entries are replaced first.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Scales the key's high bits to an index, which works for any size. The low bits are the check.
    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        let clusters = &self.clusters;
        &clusters[((u128::from(key) * clusters.len() as u128) >> 64) as usize]
    }

    /// Prefetches the key's cluster, so that a probe soon after need not wait.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.cluster(key));
    }

    /// Mate scores are stored relative to their node, and `ply` makes them relative to the root again.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let cluster = self.cluster(key);
        let entry = cluster.find(key).filter(|_| cluster.is_from(self.epoch))?.1.entry();
        Some(TtEntry { score: entry.score.adjusted_by_ply(-(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let cluster = self.cluster(key);
        if !cluster.is_from(self.epoch) {
            cluster.empty_for(self.epoch);
        }
        entry.score = entry.score.adjusted_by_ply(ply as i32);
        let way = match cluster.find(key) {
            Some((way, packed)) => {
                let old = packed.entry();
                let is_much_shallower = entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= old.depth;
                let is_recent = packed.relative_age(self.age) == 0;
                if is_much_shallower && is_recent && entry.bound != Some(Bound::Exact) {
                    return;
                }
                entry.mv = entry.mv.or(old.mv);
                way
            }
            None => cluster.replacement_way(self.age),
        };
        let packed = Packed::new(entry, self.age);
        cluster.data[way].store(packed.0, Relaxed);
        cluster.checks[way].store(packed.check(key), Relaxed);
    }

    /// How much of the table this search has written, in thousandths, from a sample.
    pub fn hashfull(&self) -> u32 {
        let is_fresh = |index: &usize| {
            let cluster = &self.clusters[index / WAYS];
            let packed = Packed(cluster.data[index % WAYS].load(Relaxed));
            cluster.is_from(self.epoch) && packed.0 != 0 && packed.relative_age(self.age) == 0
        };
        (0..1000).filter(is_fresh).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score, depth: i32) -> TtEntry {
        let mv = Move::from_bits(0x1234);
        TtEntry { mv, score, bound: Some(Bound::Lower), depth, eval: Score(-77), tt_pv: true }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_its_own_position() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(42, 3, entry(Score::mated_in(9), 5));
        assert_eq!(table.probe(42, 7), Some(entry(Score::mated_in(13), 5)));
        assert_eq!(table.probe(43, 7), None);
    }

    #[test]
    fn a_full_cluster_drops_its_shallowest_entry_and_clearing_drops_all() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.new_search();
        for (key, depth) in [(1, 9), (2, 2), (3, 7), (4, 1)] {
            table.store(key, 0, entry(Score(5), depth));
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()), [true, false, true, true]);
        table.clear();
        assert_eq!(table.probe(1, 0), None);
    }

    #[test]
    fn a_cleared_table_answers_like_a_new_one() {
        let (mut random, mut cleared) = (fastrand::Rng::with_seed(1), TranspositionTable::new(1).unwrap());
        // Small keys crowd into the first clusters, which are also the sample for `hashfull`.
        let keys: Vec<u64> = (0..200).map(|_| random.u64(..1 << 54)).collect();
        for _ in 0..5 {
            let new = TranspositionTable::new(1).unwrap();
            for _ in 0..500 {
                let (key, entry) = (*random.choice(&keys).unwrap(), entry(Score(5), random.i32(0..20)));
                assert_eq!((cleared.probe(key, 0), cleared.hashfull()), (new.probe(key, 0), new.hashfull()));
                [&cleared, &new].iter().for_each(|table| table.store(key, 0, entry));
            }
            assert!(cleared.hashfull() > 50);
            cleared.clear();
        }
    }

    #[test]
    fn epoch_wraparound_brings_no_entry_back() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(1, 0, entry(Score(5), 3));
        for _ in 0..=u16::MAX {
            table.clear();
            assert_eq!(table.probe(1, 0), None);
        }
    }

    #[test]
    fn a_torn_entry_is_a_miss() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, 0, entry(Score(5), 3));
        table.cluster(1).data[0].store(Packed::new(entry(Score(6), 3), 0).0, Relaxed);
        assert_eq!(table.probe(1, 0), None);
    }

    #[test]
    fn pages_hold_what_a_vector_would() {
        let words = |pages: &[Cluster]| -> Vec<u64> {
            pages.iter().flat_map(|cluster| &cluster.data).map(|word| word.load(Relaxed)).collect()
        };
        let (mut pages, mut plain) =
            (Pages::<[Cluster]>::filling(1 << 16).unwrap(), vec![0; WAYS * (1 << 16) / 32]);
        assert_eq!(words(&pages), plain);
        for (index, word) in plain.iter_mut().enumerate() {
            *word = !(index as u64);
            prefetch(&pages[index / WAYS]);
            pages[index / WAYS].data[index % WAYS].store(*word, Relaxed);
        }
        assert_eq!(words(&pages), plain);
        pages.zero();
        plain.fill(0);
        assert_eq!(words(&pages), plain);
    }

    #[test]
    fn an_impossible_size_is_refused() {
        assert!(TranspositionTable::new(usize::MAX).is_err());
    }
}
