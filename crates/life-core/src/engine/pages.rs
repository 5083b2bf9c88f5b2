//! A growable array taken straight from the operating system, in huge pages where it offers them.
//!
//! HashLife reads its nodes at random, so with ordinary pages nearly every read also misses the TLB.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// From this many bytes on, the faults of small pages take longer than clearing a huge one.
const LEAST_FOR_HUGE_PAGE: usize = HUGE_PAGE / 8;

/// Starts as zeros, and takes up real memory a page at a time as it is written. Items are never dropped.
pub(super) struct Pages<T> {
    map: MmapMut,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub(super) fn new(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= 4096) };
        Ok(Self { map: prefer_huge(MmapMut::map_anon(Self::bytes_for(len)?)?), len, items: PhantomData })
    }

    /// Lengthens the array with zeros.
    pub(super) fn grow(&mut self, len: usize) -> io::Result<()> {
        assert!(len >= self.len);
        // A map that began in small pages would keep them, so only one of huge pages is moved whole.
        #[cfg(target_os = "linux")]
        if self.map.len() >= HUGE_PAGE {
            // SAFETY: the map is anonymous, so no file ends beneath it, and `&mut self` rules out borrowed items.
            unsafe { self.map.remap(Self::bytes_for(len)?, memmap2::RemapOptions::new().may_move(true))? };
            self.len = len;
            return Ok(());
        }
        let mut larger = Self::new(len)?;
        larger[..self.len].swap_with_slice(self);
        *self = larger;
        Ok(())
    }

    /// Sets these items to zero again.
    pub(super) fn clear(&mut self, range: Range<usize>) {
        self[range].fill_with(T::zeroed);
    }

    /// The slices that `deref` makes rest on this never being less than the items take.
    fn bytes_for(len: usize) -> io::Result<usize> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        if bytes < LEAST_FOR_HUGE_PAGE {
            return Ok(bytes.max(1));
        }
        // Linux aligns a mapping for huge pages only if its length is a multiple of them.
        Ok(bytes.checked_next_multiple_of(HUGE_PAGE).ok_or(io::ErrorKind::OutOfMemory)?)
    }
}

/// Asks for an item to be brought into the cache, without waiting for it.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The advice outlasts growth, and has no effect on a map that is smaller than a huge page.
fn prefer_huge(map: MmapMut) -> MmapMut {
    // A kernel without huge pages refuses, which costs only speed.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    map
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and holds `len` items, each all zeros (valid by `Zeroable`) or written as a `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_whose_bytes_overflow_is_refused() {
        let mut pages = Pages::<u64>::new(3).unwrap();
        for len in [usize::MAX / 8 + 2, usize::MAX / 8] {
            assert!(Pages::<u64>::new(len).is_err());
            assert!(pages.grow(len).is_err());
        }
        assert_eq!(pages[..], [0; 3]);
    }
}
