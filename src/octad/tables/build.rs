//! Loads the tables with a given number of pieces from the cache, or else builds them on all cores.

use super::material::Signature;
use super::retrograde::Retrograde;
use super::{CachedTable, Tables, cache, packing};
use crate::parallel;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What happens while tables are opened.
#[derive(Debug)]
pub enum BuildEvent {
    /// Of the `total` tables with this number of pieces, `done` are solved.
    Progress { pieces: u32, done: usize, total: usize },
    /// A cache file could not be read or written. The tables work all the same.
    Warning(String),
}

impl Tables {
    pub(super) fn add(&mut self, pieces: u32, folder: Option<&Path>, on_event: &(dyn Fn(BuildEvent) + Sync)) {
        let (materials, warn) = (Signature::all(pieces), |text| on_event(BuildEvent::Warning(text)));
        let total = materials.len();
        let file = folder.map(|folder| folder.join(format!("octad-{pieces}.tables")));
        if let Some(file) = file.as_ref().filter(|file| file.exists()) {
            match cache::read(file, pieces, total) {
                Ok(packed) => {
                    let tables =
                        packed.into_iter().map(|packed| CachedTable { packed, ..CachedTable::default() });
                    return self.tables.extend(materials.into_iter().zip(tables));
                }
                Err(error) => warn(format!("Rebuilding {}: {error}", file.display())),
            }
        }
        self.build(&materials, &|done| on_event(BuildEvent::Progress { pieces, done, total }));
        if let Some(file) = file {
            let packed = parallel::map(&materials, |&material| packing::pack(self.table(material)));
            if let Err(error) = cache::write(&file, pieces, &packed) {
                warn(format!("Cannot save {}: {}", file.display(), error.root_cause()));
            }
        }
    }

    /// The most advanced pawns come first, so that every pawn move leads to a finished table.
    fn build(&mut self, materials: &[Signature], on_progress: &(dyn Fn(usize) + Sync)) {
        let mut order: Vec<_> =
            materials.iter().copied().filter(|material| *material <= material.swap_sides()).collect();
        order.sort_by_key(|material| material.pawn_steps());
        let done = AtomicUsize::new(0);
        for stage in order.chunk_by(|a, b| a.pawn_steps() == b.pawn_steps()) {
            let solved = parallel::map(stage, |&material| {
                let tables = Retrograde::new(self, material).into_tables();
                let count = if material == material.swap_sides() { 1 } else { 2 };
                on_progress(done.fetch_add(count, Ordering::Relaxed) + count);
                [material, material.swap_sides()].into_iter().zip(tables).take(count)
            });
            for (material, table) in solved.into_iter().flatten() {
                self.tables.insert(material, CachedTable { table: table.into(), ..CachedTable::default() });
            }
        }
    }
}
