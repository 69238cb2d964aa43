//! Splits the tree into subtrees, and counts them on several threads.

use super::table::PerftTable;
use super::worker::Worker;
use super::{Counts, MAX_DEPTH, MAX_THREADS, Method, PerftError, PerftOptions, plain};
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
    workers: Vec<Worker>,
}

/// The result of a perft divide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divide {
    /// The sum over all root moves.
    pub total: Counts,
    /// The legal moves with their counts. At depth 0 there are none.
    pub moves: Vec<(Move, Counts)>,
}

/// A subtree, given by the moves that lead to it from the root: at least one.
struct Subtree {
    /// The index of `path[0]` among the legal moves.
    root_move: usize,
    path: Vec<Move>,
}

impl Counter {
    /// Fails if the options are out of range, or ask for more than the machine has.
    pub fn new(options: PerftOptions) -> Result<Counter, PerftError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(PerftError::Threads(options.threads));
        }
        if !Method::available().any(|method| method == options.method) {
            return Err(PerftError::Unavailable(options.method));
        }
        let table =
            (options.hash_mb > 0).then(|| PerftTable::new(options.hash_mb, options.stats)).transpose()?;
        Ok(Counter { options, table, workers: (0..options.threads).map(|_| Worker::new(options)).collect() })
    }

    /// Counts the leaves at `depth`. Draws by repetition, the move rule or insufficient material are ignored.
    pub fn count(&mut self, position: &AnyPosition, depth: u32) -> Result<Counts, PerftError> {
        Ok(self.divide(position, depth, |_| {})?.total)
    }

    /// Like [`Counter::count`], for each root move. `progress` gets the fraction of the subtrees that is done.
    pub fn divide(
        &mut self,
        position: &AnyPosition,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Divide, PerftError> {
        match depth {
            0 => return Ok(Divide { total: Counts::of_nodes(1), moves: Vec::new() }),
            1..=MAX_DEPTH => {}
            _ => return Err(PerftError::TooDeep(depth)),
        }
        let mut moves: Vec<_> = position.legal_moves().iter().map(|&mv| (mv, Counts::default())).collect();
        let subtrees = split(position, depth, MAX_SUBTREES.min(SUBTREES_PER_THREAD * self.options.threads));
        let results = Mutex::new((&mut moves, 0));
        self.count_subtrees(position, depth, &subtrees, |subtree, counts| {
            let (moves, done) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            moves[subtree.root_move].1.add(counts);
            *done += 1;
            progress(*done as f64 / subtrees.len() as f64);
        })?;

        let mut total = Counts::default();
        moves.iter().for_each(|&(_, counts)| total.add(counts));
        if total.nodes == u128::MAX { Err(PerftError::Overflow) } else { Ok(Divide { total, moves }) }
    }

    fn count_subtrees(
        &mut self,
        root: &AnyPosition,
        depth: u32,
        subtrees: &[Subtree],
        on_done: impl Fn(&Subtree, Counts) + Sync,
    ) -> Result<(), PerftError> {
        let (options, table, next) = (self.options, self.table.as_ref(), AtomicUsize::new(0));
        let work = |worker: &mut Worker| {
            while let Some(subtree) = subtrees.get(next.fetch_add(1, Relaxed)) {
                let mut position = subtree.position(root);
                let counts = match depth - subtree.path.len() as u32 {
                    0 if options.stats => plain::classify(&position, subtree.path[0]),
                    left => worker.count(&mut position, left, table),
                };
                on_done(subtree, counts);
            }
        };
        let threads = if depth < MIN_SPLIT_DEPTH { 1 } else { options.threads.min(subtrees.len()).max(1) };
        let (own, others) = self.workers[..threads].split_at_mut(1);
        thread::scope(|scope| {
            for worker in others {
                if thread::Builder::new().spawn_scoped(scope, || work(worker)).is_err() {
                    next.store(subtrees.len(), Relaxed);
                    return Err(PerftError::Threads(options.threads));
                }
            }
            work(&mut own[0]);
            Ok(())
        })
    }
}

impl Subtree {
    fn position(&self, root: &AnyPosition) -> AnyPosition {
        let mut position = root.clone();
        for &mv in &self.path {
            position.make(mv);
        }
        position
    }
}

/// Splits one ply at a time, until there are `wanted` subtrees or they get too shallow.
fn split(root: &AnyPosition, depth: u32, wanted: usize) -> Vec<Subtree> {
    let first_moves = root.legal_moves().into_iter().enumerate();
    let mut subtrees: Vec<_> =
        first_moves.map(|(root_move, mv)| Subtree { root_move, path: vec![mv] }).collect();
    for _ in MIN_SPLIT_DEPTH + 1..depth {
        if subtrees.len() >= wanted {
            break;
        }
        let mut children = Vec::new();
        for subtree in &subtrees {
            let child =
                |mv| Subtree { root_move: subtree.root_move, path: [&subtree.path[..], &[mv]].concat() };
            children.extend(subtree.position(root).legal_moves().into_iter().map(child));
        }
        subtrees = children;
    }
    subtrees
}
