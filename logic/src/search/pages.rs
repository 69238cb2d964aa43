//! Memory for the search's tables, straight from the system.
//!
//! Unlike a `Box`, a mapping can be refused without ending the process, costs nothing until it is touched,
//! and can ask for huge pages, which spare a table that is read at random most of its address lookups.

#![allow(unsafe_code)]

use memmap2::MmapMut;
use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// The system uses a huge page only where the mapping fills it.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// A type that may live in fresh pages.
///
/// # Safety
/// All zeros must be a valid value, and its alignment no more than a page's.
pub(crate) unsafe trait Zeroable {}

/// Like a `Box`, of a value that starts as zeros and is never dropped.
pub(crate) struct Pages<T: ?Sized> {
    value: NonNull<T>,
    _owner: MmapMut,
}

// SAFETY: `Pages` owns the value behind its pointer, as a `Box` would.
unsafe impl<T: ?Sized + Send> Send for Pages<T> {}
// SAFETY: a shared `Pages` gives out only shared references.
unsafe impl<T: ?Sized + Sync> Sync for Pages<T> {}

fn map(bytes: usize) -> std::io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Only speed is lost if the system declines.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

impl<T: Zeroable> Pages<T> {
    /// One value, already in memory. Like `Box::new`, this ends the process if there is no room.
    pub fn single() -> Pages<T> {
        let bytes = size_of::<T>().next_multiple_of(HUGE_PAGE_BYTES);
        let mut map = map(bytes).unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()));
        map[..size_of::<T>()].fill(0);
        Pages { value: NonNull::from(&mut map[..]).cast(), _owner: map }
    }
}

impl<T: Zeroable> Pages<[T]> {
    /// As many values as fit into `bytes`.
    pub fn filling(bytes: usize) -> std::io::Result<Pages<[T]>> {
        let mut map = map(bytes)?;
        let first = NonNull::from(&mut map[..]).cast();
        Ok(Pages { value: NonNull::slice_from_raw_parts(first, bytes / size_of::<T>()), _owner: map })
    }
}

// SAFETY: a slice's zeros are those of its items, and so is its alignment.
unsafe impl<T: Zeroable> Zeroable for [T] {}

impl<T: ?Sized + Zeroable> Pages<T> {
    pub fn zero(&mut self) {
        // SAFETY: the bytes are those of the value, for which zeros are valid. `&mut self` rules out any other access.
        unsafe { self.value.cast::<u8>().write_bytes(0, size_of_val::<T>(self)) }
    }
}

impl<T: ?Sized> Deref for Pages<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the mapping lives as long as `self`, is aligned to a page, and is long enough. It starts as
        // zeros, which are a valid `T`, and is reached through this pointer alone.
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`, and `&mut self` rules out any other access.
        unsafe { self.value.as_mut() }
    }
}
