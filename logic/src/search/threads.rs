//! Lazy SMP: every thread searches the same position, and they meet only in the transposition table.
//!
//! Small differences in timing send them down different lines, so each finds much of its work already done.
//! The first thread, the caller's own, keeps the time and gives the answer.

use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::worker::{Leader, Memory, Worker};
use super::{Handicap, Limits, Pages, Report, STACK_BYTES, Watcher};
use crate::evaluator::Evaluator;
use crate::models::Move;
use crate::variants::{Chess, Position};
use std::cmp::Ordering;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Asks the tablebases whether the side to move does better than a draw, or worse.
pub(crate) type Probe<'a> = dyn Fn(&Chess) -> Option<Ordering> + Sync + 'a;

/// All that a search needs besides its position and evaluator.
pub(crate) struct Job<'a> {
    /// Legal, and not empty.
    pub root_moves: &'a [Move],
    pub limits: &'a Limits,
    pub overhead: Duration,
    /// How many of the best moves get a line.
    pub lines: usize,
    pub handicap: Handicap,
    pub table: &'a TranspositionTable,
    pub tablebase: Option<&'a Probe<'a>>,
}

/// What the threads of one search share.
pub(super) struct Team<'a> {
    pub job: Job<'a>,
    pub stop: AtomicBool,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// Stops the helpers however the first thread leaves, a panic included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Finds out whether `count` threads can run at once, with room to spare for their tables.
///
/// A thread that finds no memory as it starts ends the whole process. So each starts only once the one before it
/// runs, and once there is seen to be room for more than its stack.
pub(crate) fn try_threads(count: u32) -> std::io::Result<()> {
    let (hold, held) = crossbeam_channel::bounded::<()>(0);
    std::thread::scope(|scope| {
        let hold = hold;
        for _ in 1..count {
            drop(memmap2::MmapMut::map_anon(3 * STACK_BYTES)?);
            let (started, is_running) = crossbeam_channel::bounded::<()>(0);
            let held = &held;
            let wait = move || {
                drop(started);
                held.recv()
            };
            std::thread::Builder::new().stack_size(2 * STACK_BYTES).spawn_scoped(scope, wait)?;
            let _ = is_running.recv();
        }
        drop(hold);
        Ok(())
    })
}

/// Searches with a thread for each of the `memories`.
pub(crate) fn search<P: Position>(
    position: &P,
    new_evaluator: &dyn Fn() -> Box<dyn Evaluator<P>>,
    memories: &mut [Pages<Memory>],
    job: Job,
    watcher: &mut dyn Watcher,
) -> Report {
    let time = TimeManager::new(job.limits.clone(), job.overhead, position.move_number());
    let team = &Team { job, stop: false.into(), nodes: 0.into(), tablebase_hits: 0.into() };
    let (first, others) = memories.split_first_mut().expect("an engine has at least one thread");
    std::thread::scope(|scope| {
        let _stop = StopOnDrop(&team.stop);
        for memory in others {
            let evaluator = new_evaluator();
            let help = move || Worker::new(position, evaluator, memory, team, None).deepen();
            if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help)
            {
                log::warn!("searching with fewer threads: {error}");
                break;
            }
        }
        let leader = Leader { time, watcher };
        Worker::new(position, new_evaluator(), first, team, Some(leader)).deepen()
    })
}
