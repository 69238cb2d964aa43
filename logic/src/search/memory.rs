//! Memory for the search's tables, mapped straight from the system, and prefetching.
//!
//! Unlike a `Box`, a mapping can be refused without ending the process, costs nothing until it is touched,
//! and can ask for huge pages, which spare a table that is read at random most of its TLB misses.

#![allow(unsafe_code)]

use bytemuck::Zeroable;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// The system uses a huge page only where the mapping fills it.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Like a `Box`, of a value that starts as zeros and is never dropped.
pub(super) struct Pages<T: ?Sized> {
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
    /// One value, with its pages already touched.
    pub fn single() -> std::io::Result<Pages<T>> {
        let mut map = map(size_of::<T>().next_multiple_of(HUGE_PAGE_BYTES))?;
        map[..size_of::<T>()].fill(0);
        Ok(Pages { value: NonNull::from(&mut map[..]).cast(), _owner: map })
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

impl<T: ?Sized> Pages<T> {
    pub fn zero(&mut self) {
        // SAFETY: the bytes are those of the value, which only a `Zeroable` type can be. `&mut self` rules out any other access.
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

/// Asks the processor to bring the start of `value` into its cache. It has no other effect.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 has the instruction, which changes no register and cannot fault.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
