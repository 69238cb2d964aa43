//! Lazy SMP: every thread searches the same position. They share the transposition table and the correction history.
//!
//! Small differences in timing send them down different lines, so each finds much of its work already done.
//! The main thread, which is the caller's own, manages the time. At the end all threads vote for the move.

use super::history::{Corrections, History};
use super::memory::Pages;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::worker::{MainThread, Worker};
use super::{Limits, Report, STACK_BYTES, Watcher, params};
use crate::evaluator::AnyEvaluator;
use crate::models::{Bound, Move};
use crate::variants::{Chess, Position};
use std::cmp::Ordering;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A WDL probe: how the side to move's result compares with a draw.
pub(crate) type Probe<'a> = dyn Fn(&Chess) -> Option<Ordering> + Sync + 'a;

/// All that a search needs besides its position.
pub(crate) struct Job<'a> {
    /// Legal, and not empty.
    pub root_moves: &'a [Move],
    pub limits: &'a Limits,
    pub move_overhead: Duration,
    pub multi_pv: usize,
    pub uses_helpers: bool,
    pub tablebase: Option<&'a Probe<'a>>,
    /// Creates a thread's evaluator, or reuses the one from its last search.
    pub evaluator: &'a (dyn Fn(Option<AnyEvaluator>) -> AnyEvaluator + Sync),
    /// Applied to each report before it leaves the search.
    pub finish_report: &'a (dyn Fn(&mut Report) + Sync),
}

/// The state that the threads of one search share.
pub(super) struct Shared<'a> {
    pub job: Job<'a>,
    pub tt: &'a TranspositionTable,
    pub corrections: &'a Corrections,
    pub threads: u64,
    /// There are more threads than cores.
    pub is_oversubscribed: bool,
    pub stop: CacheLine<AtomicBool>,
    pub nodes: CacheLine<AtomicU64>,
    pub tablebase_hits: AtomicU64,
}

/// Keeps a value that is written often apart from one that is read often.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct CacheLine<T>(pub T);

/// Stops the helper threads however the main thread leaves, a panic included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub history: Pages<History>,
    pub evaluator: Option<AnyEvaluator>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The search threads and their tables. The helper threads sleep between searches.
pub(crate) struct ThreadPool {
    pub tt: TranspositionTable,
    corrections: Pages<Corrections>,
    /// The main thread's first.
    data: Vec<Mutex<ThreadData>>,
    helpers: Option<rayon_core::ThreadPool>,
    is_oversubscribed: bool,
}

impl ThreadPool {
    /// A pool with only the main thread.
    pub fn new(tt: TranspositionTable) -> io::Result<ThreadPool> {
        let mut pool = ThreadPool {
            tt,
            corrections: Pages::single()?,
            data: Vec::new(),
            helpers: None,
            is_oversubscribed: false,
        };
        pool.resize(1).map(|()| pool)
    }

    /// Changes the number of threads. If the system refuses, the pool stays as it was.
    pub fn resize(&mut self, threads: usize) -> io::Result<()> {
        if threads == self.data.len() {
            return Ok(());
        }
        let new_data = |_| Ok(Mutex::new(ThreadData { history: Pages::single()?, evaluator: None }));
        let more: Vec<_> = (self.data.len()..threads).map(new_data).collect::<io::Result<_>>()?;
        let builder = rayon_core::ThreadPoolBuilder::new().num_threads(threads - 1).spawn_handler(spawn);
        self.helpers = (threads > 1).then(|| builder.build().map_err(io::Error::other)).transpose()?;
        self.data.extend(more);
        self.data.truncate(threads);
        self.is_oversubscribed =
            threads > 1 && std::thread::available_parallelism().is_ok_and(|cores| threads > cores.get());
        Ok(())
    }

    /// Clears the TT and the histories.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.corrections.zero();
        for mut data in self.data.iter().map(lock) {
            data.history.zero();
            data.evaluator = None;
        }
    }

    /// Runs `work` on the main thread's data and the state for one search.
    pub(super) fn with_shared<T>(&self, job: Job, work: impl FnOnce(&Shared, &mut ThreadData) -> T) -> T {
        let shared = Shared {
            threads: if job.uses_helpers { self.data.len() as u64 } else { 1 },
            job,
            tt: &self.tt,
            corrections: &self.corrections,
            is_oversubscribed: self.is_oversubscribed,
            stop: CacheLine::default(),
            nodes: CacheLine::default(),
            tablebase_hits: 0.into(),
        };
        work(&shared, &mut lock(&self.data[0]))
    }

    pub fn search<P: Position>(&mut self, position: &P, job: Job, watcher: &mut dyn Watcher) -> Report {
        self.tt.new_search();
        let time = TimeManager::new(job.limits.clone(), job.move_overhead, position.move_number());
        self.with_shared(job, |shared, data| {
            let search = || {
                let _stop = StopOnDrop(&shared.stop.0);
                Worker::run(
                    position,
                    shared,
                    data,
                    Some(MainThread { time, watcher: &mut *watcher }),
                    Worker::deepen,
                )
            };
            let Some(helpers) = self.helpers.as_ref().filter(|_| shared.job.uses_helpers) else {
                return shared.finish(search());
            };
            let others = Mutex::new(Vec::new());
            let main = helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, helper| {
                    let data = &mut lock(&self.data[1 + helper.index()]);
                    let report = Worker::run(position, shared, data, None, Worker::deepen);
                    lock(&others).push(report);
                });
                search()
            });
            let limits = shared.job.limits;
            let may_vote = shared.job.multi_pv == 1 && limits.depth.or(limits.mate).is_none();
            let best = if may_vote { vote(&main, &lock(&others)).clone() } else { main.clone() };
            let (nodes, Report { elapsed, hashfull, .. }) = (shared.nodes.0.load(Relaxed), main);
            let report = shared.finish(Report { nodes, elapsed, hashfull, ..best });
            watcher.report(&report);
            report
        })
    }
}

impl Shared<'_> {
    /// The report as the caller sees it.
    pub fn finish(&self, mut report: Report) -> Report {
        (self.job.finish_report)(&mut report);
        report
    }
}

/// A thread that finds no memory as it starts aborts the process. So each starts only once the one before it runs, and
/// there is room for more than its stack.
fn spawn(helper: rayon_core::ThreadBuilder) -> io::Result<()> {
    drop(memmap2::MmapMut::map_anon(3 * STACK_BYTES)?);
    let (started, is_running) = crossbeam_channel::bounded::<()>(0);
    std::thread::Builder::new().name("helper".into()).stack_size(STACK_BYTES).spawn(move || {
        drop(started);
        helper.run();
    })?;
    let _ = is_running.recv();
    Ok(())
}

/// Thread voting: each thread supports its best move, by its depth and by how far its score is above the lowest.
fn vote<'a>(main: &'a Report, helpers: &'a [Report]) -> &'a Report {
    // A thread that was stopped in its first iteration, or just after a fail low, has nothing to offer.
    let can_vote = |report: &&Report| report.depth > 0 && report.lines[0].bound != Bound::Upper;
    let voters = || helpers.iter().filter(can_vote).chain([main]);
    let score = |report: &Report| report.lines[0].score;
    let lowest = voters().map(score).min().unwrap_or_default();
    let weight =
        |report: &Report| i64::from(score(report) - lowest + params::vote_base()) * i64::from(report.depth);
    let votes = |report: &Report| {
        voters().filter(|other| other.best_move() == report.best_move()).map(weight).sum::<i64>()
    };
    // A decisive score outranks the votes: the shortest win, or the loss that the other threads have yet to see.
    let decisive = voters().filter(|report| score(report).is_win()).max_by_key(|report| score(report));
    let not_lost = voters().filter(|report| !score(report).is_loss() && !score(main).is_loss());
    decisive.or_else(|| not_lost.max_by_key(|report| (votes(report), weight(report)))).unwrap_or(main)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::Score;
    use crate::search::Line;

    fn report(mv: u16, score: Score, depth: u32) -> Report {
        let line = Line { score, bound: Bound::Exact, moves: Vec::from_iter(Move::from_bits(mv)) };
        Report { depth, lines: vec![line], ..Report::default() }
    }

    #[test]
    fn the_majority_wins_the_vote_unless_a_thread_has_a_mate() {
        let main = report(1, Score(30), 20);
        let helpers = [report(2, Score(28), 20), report(2, Score(28), 21), report(3, Score::mate_in(9), 15)];
        assert_eq!(vote(&main, &helpers[..1]), &main);
        assert_eq!(vote(&main, &helpers[..2]), &helpers[1]);
        assert_eq!(vote(&main, &helpers), &helpers[2]);
        assert_eq!(vote(&main, &[report(4, Score(900), 0)]), &main);
    }
}
