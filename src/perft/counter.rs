//! Splits the tree into subtrees, and counts them on several threads.

use super::table::PerftTable;
use super::worker::PerftWorker;
use super::{Counts, MAX_DEPTH, MAX_THREADS, Method, PerftOptions, plain};
use anyhow::{Context, ensure};
use logic::models::Move;
use logic::variants::{AnyPosition, Position};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Enough subtrees that the threads finish together and progress moves smoothly.
const SUBTREES_PER_THREAD: usize = 128;
/// Splitting further would take too much memory.
const MAX_SUBTREES: usize = 20_000;
/// A shallower subtree is not worth a task of its own.
const MIN_SPLIT_DEPTH: u32 = 4;

/// A multithreaded perft. Its hash table is kept between calls.
pub struct Counter {
    options: PerftOptions,
    table: Option<PerftTable>,
    workers: Vec<PerftWorker>,
}

/// The result of a perft divide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divide {
    /// The sum over all root moves.
    pub total: Counts,
    /// The legal moves with their counts. At depth 0 there are none.
    pub moves: Vec<(Move, Counts)>,
}

impl Counter {
    /// Fails if the options are out of range, or ask for more than the machine has.
    pub fn new(options: PerftOptions) -> anyhow::Result<Counter> {
        let PerftOptions { method, stats, threads, hash_mb } = options;
        ensure!((1..=MAX_THREADS).contains(&threads), "cannot start {threads} threads");
        ensure!(
            Method::available().any(|other| other == method),
            "this processor cannot run the {method} method"
        );
        let table = (hash_mb > 0).then(|| PerftTable::new(hash_mb, stats)).transpose()?;
        Ok(Counter { options, table, workers: (0..threads).map(|_| PerftWorker::new(options)).collect() })
    }

    /// Counts the leaves at `depth`. Draws by repetition, the move rule or insufficient material are ignored.
    pub fn count(&mut self, position: &AnyPosition, depth: u32) -> anyhow::Result<Counts> {
        Ok(self.divide(position, depth, |_| {})?.total)
    }

    /// Like [`Counter::count`], for each root move. `progress` gets the fraction of the subtrees that is done.
    pub fn divide(
        &mut self,
        root: &AnyPosition,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> anyhow::Result<Divide> {
        ensure!(depth <= MAX_DEPTH, "depth {depth} is above the maximum of {MAX_DEPTH}");
        if depth == 0 {
            return Ok(Divide { total: Counts::of_nodes(1), moves: Vec::new() });
        }
        let (PerftOptions { stats, threads, .. }, table) = (self.options, self.table.as_ref());
        let paths = split(root, depth, MAX_SUBTREES.min(SUBTREES_PER_THREAD * threads));
        let moves = root.legal_moves().iter().map(|&mv| (mv, Counts::default())).collect();
        let mut divide = Divide { total: Counts::default(), moves };
        let (next, results) = (AtomicUsize::new(0), Mutex::new((&mut divide, 0)));
        let work = |worker: &mut PerftWorker| {
            while let Some(path) = paths.get(next.fetch_add(1, Relaxed)) {
                let counts = match depth - path.len() as u32 {
                    0 if stats => plain::classify(&after(root, path), path[0]),
                    left => worker.count(&mut after(root, path), left, table),
                };
                let (divide, done) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
                divide.moves.iter_mut().filter(|(mv, _)| *mv == path[0]).for_each(|(_, sum)| sum.add(counts));
                divide.total.add(counts);
                *done += 1;
                progress(*done as f64 / paths.len() as f64);
            }
        };
        let used = if depth < MIN_SPLIT_DEPTH { 1 } else { paths.len().clamp(1, threads) };
        let (own, others) = self.workers[..used].split_at_mut(1);
        thread::scope(|scope| {
            for worker in others {
                let spawned = thread::Builder::new().spawn_scoped(scope, || work(worker));
                spawned
                    .inspect_err(|_| next.store(paths.len(), Relaxed))
                    .with_context(|| format!("cannot start {threads} threads"))?;
            }
            work(&mut own[0]);
            anyhow::Ok(())
        })?;
        ensure!(divide.total.nodes < u128::MAX, "the count does not fit in 128 bits");
        Ok(divide)
    }
}

fn after(root: &AnyPosition, path: &[Move]) -> AnyPosition {
    let mut position = root.clone();
    path.iter().for_each(|&mv| _ = position.make(mv));
    position
}

/// The moves to each subtree, at least one. Splits ply by ply, until there are `wanted` or they get too shallow.
fn split(root: &AnyPosition, depth: u32, wanted: usize) -> Vec<Vec<Move>> {
    let extend = |path: Vec<Move>| {
        after(root, &path).legal_moves().into_iter().map(move |mv| [&path[..], &[mv]].concat())
    };
    let mut paths: Vec<_> = extend(Vec::new()).collect();
    for _ in MIN_SPLIT_DEPTH + 1..depth {
        if paths.len() < wanted {
            paths = paths.into_iter().flat_map(extend).collect();
        }
    }
    paths
}
