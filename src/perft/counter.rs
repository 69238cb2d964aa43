//! Cuts a tree into subtrees, and shares them out among threads.

use super::table::Table;
use super::walker::Walker;
use super::{Counts, MAX_DEPTH, MAX_THREADS, Options, PerftError, plain};
use logic::models::Move;
use logic::variants::{AnyPosition, Position};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Enough subtrees that the threads finish together and progress moves smoothly.
const SUBTREES_PER_THREAD: usize = 128;
/// Beyond this number, one more cut would take much memory.
const MOST_SUBTREES: usize = 20_000;
/// A shallower subtree is not worth cutting out.
const SHALLOWEST_SUBTREE: u32 = 4;

/// Counts the move sequences from positions. Its hash table lasts from one count to the next.
pub struct Counter {
    options: Options,
    table: Option<Table>,
    walkers: Vec<Walker>,
}

/// A count, and each first move's share of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division {
    /// The whole count.
    pub total: Counts,
    /// The legal moves with their counts. At depth 0 there are none.
    pub moves: Vec<(Move, Counts)>,
}

/// The moves from the root to a subtree, at least one.
struct Subtree {
    /// The first move's place among the legal moves.
    share: usize,
    path: Vec<Move>,
}

impl Counter {
    /// Checks that the machine can give what the options ask for.
    pub fn new(options: Options) -> Result<Counter, PerftError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(PerftError::Threads(options.threads));
        }
        if !options.method.is_available() {
            return Err(PerftError::Unavailable(options.method));
        }
        let fields = if options.breakdown { Counts::FIELDS } else { 1 };
        let table = (options.hash_mb > 0).then(|| Table::new(options.hash_mb, fields)).transpose()?;
        Ok(Counter { options, table, walkers: (0..options.threads).map(|_| Walker::new(options)).collect() })
    }

    /// The sequences of `depth` legal moves. Draws by repetition, move rule or material do not end one.
    pub fn count(&mut self, position: &AnyPosition, depth: u32) -> Result<Counts, PerftError> {
        Ok(self.divide(position, depth, |_| {})?.total)
    }

    /// Like [`Counter::count`], move by move. `progress` is told the share of subtrees done, from 0 to 1.
    pub fn divide(
        &mut self,
        position: &AnyPosition,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Division, PerftError> {
        match depth {
            0 => return Ok(Division { total: Counts::of_nodes(1), moves: Vec::new() }),
            1..=MAX_DEPTH => {}
            _ => return Err(PerftError::TooDeep(depth)),
        }
        let mut moves: Vec<_> = position.legal_moves().iter().map(|&mv| (mv, Counts::default())).collect();
        let subtrees = cut(position, depth, MOST_SUBTREES.min(SUBTREES_PER_THREAD * self.options.threads));
        let shares = Mutex::new((&mut moves, 0));
        self.count_subtrees(position, depth, &subtrees, |subtree, counts| {
            let (moves, done) = &mut *shares.lock().unwrap_or_else(PoisonError::into_inner);
            moves[subtree.share].1.add(counts);
            *done += 1;
            progress(*done as f64 / subtrees.len() as f64);
        })?;

        let mut total = Counts::default();
        moves.iter().for_each(|&(_, counts)| total.add(counts));
        if total.nodes == u128::MAX { Err(PerftError::Overflow) } else { Ok(Division { total, moves }) }
    }

    fn count_subtrees(
        &mut self,
        root: &AnyPosition,
        depth: u32,
        subtrees: &[Subtree],
        deliver: impl Fn(&Subtree, Counts) + Sync,
    ) -> Result<(), PerftError> {
        let (options, table, next) = (self.options, self.table.as_ref(), AtomicUsize::new(0));
        let work = |walker: &mut Walker| {
            while let Some(subtree) = subtrees.get(next.fetch_add(1, Relaxed)) {
                let mut position = subtree.position(root);
                let counts = match depth - subtree.path.len() as u32 {
                    0 if options.breakdown => plain::classify(&position, subtree.path[0]),
                    left => walker.count(&mut position, left, table),
                };
                deliver(subtree, counts);
            }
        };
        let threads = if depth < SHALLOWEST_SUBTREE { 1 } else { options.threads.min(subtrees.len()).max(1) };
        let (own, others) = self.walkers[..threads].split_at_mut(1);
        thread::scope(|scope| {
            for walker in others {
                if thread::Builder::new().spawn_scoped(scope, || work(walker)).is_err() {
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

/// Cuts a ply at a time, until there are `wanted` subtrees or they get too shallow.
fn cut(root: &AnyPosition, depth: u32, wanted: usize) -> Vec<Subtree> {
    let first_moves = root.legal_moves().into_iter().enumerate();
    let mut subtrees: Vec<_> = first_moves.map(|(share, mv)| Subtree { share, path: vec![mv] }).collect();
    for _ in SHALLOWEST_SUBTREE + 1..depth {
        if subtrees.len() >= wanted {
            break;
        }
        let mut children = Vec::new();
        for subtree in &subtrees {
            let child = |mv| Subtree { share: subtree.share, path: [&subtree.path[..], &[mv]].concat() };
            children.extend(subtree.position(root).legal_moves().into_iter().map(child));
        }
        subtrees = children;
    }
    subtrees
}
