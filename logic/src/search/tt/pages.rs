//! The transposition table's memory, straight from the system.
//!
//! Unlike a `Vec`, a mapping can be refused without ending the process, costs nothing until it is touched,
//! and can ask for huge pages, which spare a table that is read at random most of its address lookups.

#![allow(unsafe_code)]

use super::Cluster;
use memmap2::MmapMut;
use std::ptr::NonNull;

/// Zeroed clusters.
pub(super) struct Pages {
    clusters: NonNull<[Cluster]>,
    _owner: MmapMut,
}

// SAFETY: `Pages` owns the memory behind its pointer, as a `Box` would.
unsafe impl Send for Pages {}
// SAFETY: a shared `Pages` gives out only clusters, which consist of atomics.
unsafe impl Sync for Pages {}

impl Pages {
    pub fn new(bytes: usize) -> std::io::Result<Pages> {
        let mut map = MmapMut::map_anon(bytes)?;
        // Only speed is lost if the system declines.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let first = NonNull::from(&mut map[..]).cast();
        Ok(Pages {
            clusters: NonNull::slice_from_raw_parts(first, bytes / size_of::<Cluster>()),
            _owner: map,
        })
    }

    #[inline(always)]
    pub fn get(&self) -> &[Cluster] {
        // SAFETY: the mapping lives as long as `self`, is aligned to a page, and is long enough. It starts as
        // zeros, which are valid atomics, and is reached through this pointer alone.
        unsafe { self.clusters.as_ref() }
    }

    pub fn zero(&mut self) {
        // SAFETY: as in `get`, and `&mut self` rules out any other access.
        unsafe { self.clusters.cast::<Cluster>().write_bytes(0, self.clusters.len()) }
    }
}
