//! Gets the tables of one number of men: from the cache, or else by solving them on all cores.

use super::material::Material;
use super::retrograde::Retrograde;
use super::{Slot, Tables, cache, packing};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What happens while tables are made ready.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Progress<'a> {
    /// Of the `total` tables with this number of men, `done` are solved.
    Built { men: u32, done: usize, total: usize },
    /// A cache file cannot be used, so its tables are built again.
    Rebuilding { file: &'a Path, cause: &'a io::Error },
    /// A cache file could not be written. The tables work all the same.
    NotSaved { file: &'a Path, cause: &'a io::Error },
}

impl Tables {
    pub(super) fn add(&mut self, men: u32, folder: Option<&Path>, report: &(dyn Fn(Progress) + Sync)) {
        let materials = Material::all(men);
        let cached = folder.and_then(|folder| {
            let file = &cache::path(folder, men);
            let is_news = |cause: &io::Error| {
                !matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
            };
            let packed = cache::read(file, men, materials.len());
            if let Some(cause) = packed.as_ref().err().filter(|cause| is_news(cause)) {
                report(Progress::Rebuilding { file, cause });
            }
            packed.ok()
        });
        if let Some(packed) = cached {
            let slots = packed.into_iter().map(|packed| Slot { packed, ..Slot::default() });
            return self.slots.extend(materials.into_iter().zip(slots));
        }
        self.build(&materials, &|done| report(Progress::Built { men, done, total: materials.len() }));
        if let Some(folder) = folder {
            let packed = on_all_cores(&materials, |&material| packing::pack(self.table(material)));
            if let Err(cause) = &cache::write(folder, men, &packed) {
                report(Progress::NotSaved { file: &cache::path(folder, men), cause });
            }
        }
    }

    /// The most advanced pawns come first, so that every pawn move leads to a finished table.
    fn build(&mut self, materials: &[Material], report: &(dyn Fn(usize) + Sync)) {
        let mut order: Vec<_> =
            materials.iter().copied().filter(|material| *material <= material.turned()).collect();
        order.sort_by_key(|material| material.pawn_steps());
        let done = AtomicUsize::new(0);
        for stage in order.chunk_by(|a, b| a.pawn_steps() == b.pawn_steps()) {
            let solved = on_all_cores(stage, |&material| {
                let tables = Retrograde::new(self, material).into_tables();
                let count = if material == material.turned() { 1 } else { 2 };
                report(done.fetch_add(count, Ordering::Relaxed) + count);
                [material, material.turned()].into_iter().zip(tables).take(count)
            });
            for (material, table) in solved.into_iter().flatten() {
                self.slots.insert(material, Slot { table: table.into(), ..Slot::default() });
            }
        }
    }
}

/// Maps `items` through `work`, keeping their order.
fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        places.map_while(|place| Some((place, work(items.get(place)?)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(items.len());
        // A thread that the system refuses only leaves more work for the others.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..cores).filter_map(spawn).collect();
        let mut results = worker();
        results.extend(others.into_iter().flat_map(|other| other.join().expect("solving does not panic")));
        results
    });
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
