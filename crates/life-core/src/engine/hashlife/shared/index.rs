//! Finds an entry's number from its hash, by linear probing that several threads can do at once.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::AtomicU32;
use crate::engine::pages::prefetch;

/// A slot is 0, or an entry's number under `number_mask` with a tag from its hash above, which saves most wrong visits.
/// The high half of the hash picks the slot, and the tag comes from the low half.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    slots: &'a [AtomicU32],
    number_mask: u32,
}

/// The slot that a search has reached.
pub(super) struct Probe(usize);

impl<'a> Index<'a> {
    /// For numbers below `capacity`. There must be more slots than that.
    #[inline(always)]
    pub(super) fn new(slots: &'a [AtomicU32], capacity: usize) -> Self {
        Self { slots, number_mask: u32::MAX >> ((capacity - 1) as u32).leading_zeros() }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, hash: u64) {
        prefetch(self.slots, self.home(hash).0);
    }

    /// The number in the first or second slot for this hash, if its tag matches; otherwise 0. As in `find`, the
    /// load acquires all that was written before the entry was published.
    #[inline(always)]
    pub(super) fn likely_number(self, hash: u64) -> u32 {
        let home = self.home(hash).0;
        [self.after(home), home].into_iter().fold(0, |likely, position| {
            let number = self.slots[position].load(Acquire) ^ self.tag(hash);
            select_unpredictable(number <= self.number_mask, number, likely)
        })
    }

    /// Where the search for a hash starts.
    #[inline(always)]
    pub(super) fn home(self, hash: u64) -> Probe {
        Probe((((hash >> 32) * self.slots.len() as u64) >> 32) as usize)
    }

    /// The first number from this place on that `is_it`, or else the slot where it belongs.
    #[inline(always)]
    pub(super) fn find(
        self,
        hash: u64,
        Probe(mut position): Probe,
        is_it: impl Fn(usize) -> bool,
    ) -> Result<usize, Probe> {
        loop {
            let slot = self.slots[position].load(Acquire);
            let number = slot ^ self.tag(hash);
            if slot == 0 {
                return Err(Probe(position));
            } else if number <= self.number_mask && is_it(number as usize) {
                return Ok(number as usize);
            }
            position = self.after(position);
        }
    }

    /// Fills the slot, and so publishes the entry, unless another thread has just filled it.
    #[inline(always)]
    pub(super) fn fill(self, probe: &Probe, hash: u64, number: usize) -> bool {
        self.slots[probe.0].compare_exchange(0, self.tag(hash) | number as u32, AcqRel, Relaxed).is_ok()
    }

    /// Adds a number whose key is known not to be in the index.
    #[inline(always)]
    pub(super) fn insert_new(self, hash: u64, number: usize) {
        let mut probe = self.home(hash);
        while let Err(free) = self.find(hash, probe, |_| false) {
            if self.fill(&free, hash, number) {
                return;
            }
            probe = free;
        }
    }

    /// The bits of the hash that a slot holds.
    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        hash as u32 & !self.number_mask
    }

    #[inline(always)]
    fn after(self, position: usize) -> usize {
        if position + 1 == self.slots.len() { 0 } else { position + 1 }
    }
}
