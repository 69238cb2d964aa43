//! Stops a team that fills the disk, and only that team.

use crate::remote::Halt;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};
use walkdir::WalkDir;

const INTERVAL: Duration = Duration::from_secs(1);
/// What even an empty file is taken to need, so that a flood of them counts too.
const BLOCK: u64 = 4096;

/// Runs `job` with a flag of its own, which is raised with `halt` or when `folder` outgrows `max_bytes`.
pub fn guard<T>(halt: &Halt, folder: &Path, max_bytes: u64, job: impl FnOnce(&Halt) -> T) -> T {
    let own = Halt::default();
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut measured = Instant::now();
            while !own.is_raised() {
                thread::sleep(Halt::TICK);
                let is_due = measured.elapsed() > INTERVAL;
                if halt.is_raised() || is_due && is_larger(folder, max_bytes) {
                    own.raise();
                } else if is_due {
                    measured = Instant::now();
                }
            }
        });
        let result = job(&own);
        own.raise();
        result
    })
}

fn is_larger(folder: &Path, max_bytes: u64) -> bool {
    let mut total = 0;
    WalkDir::new(folder).into_iter().flatten().any(|entry| {
        total += entry.metadata().map_or(0, |file| file.len()).max(BLOCK);
        total > max_bytes
    })
}
