//! Maps a slice on several threads, and keeps its order.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Uses every core.
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let Ok(results) = try_map(items, cores, |item| Ok::<_, Infallible>(job(item)));
    results
}

/// After an error, no further item is begun.
pub fn try_map<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    threads: usize,
    job: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let next = AtomicUsize::new(0);
    let work = || -> Vec<(usize, Result<R, E>)> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let stop = |_: &E| next.store(items.len(), Relaxed);
        indices.map_while(|index| Some((index, job(items.get(index)?).inspect_err(stop)))).collect()
    };
    let mut results = thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads.min(items.len())).filter_map(spawn).collect();
        let mut results = work();
        results.extend(others.into_iter().flat_map(|other| other.join().expect("a panic ends the program")));
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn results_keep_their_order_across_threads() {
        let (items, barrier) = (Vec::from_iter(0..30), Barrier::new(3));
        // The barrier makes every thread take one item in three.
        let job = |&item: &i32| {
            barrier.wait();
            Ok::<_, ()>(item)
        };
        assert_eq!(try_map(&items, 3, job), Ok(items.clone()));
    }

    #[test]
    fn nothing_is_begun_after_an_error() {
        let begun = AtomicUsize::new(0);
        let job = |&item: &i32| {
            begun.fetch_add(1, Relaxed);
            if item == 2 { Err(item) } else { Ok(item) }
        };
        assert_eq!(try_map(&[1, 2, 3, 4], 1, job), Err(2));
        assert_eq!(begun.into_inner(), 2);
    }
}
