//! A set that gives each distinct key a lasting number, and that several threads add to without locks.
//!
//! Entries lie in an arena in the order they were made, so those in use together tend to be near each other. A
//! separate index, at most half full, finds them by key. Nothing moves while threads work:
//! when the arena is full they all stop, and the table grows or is compacted through `&mut`.

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::index::Index;
use super::{AtomicU32, AtomicU64, AtomicUsize, Pages};
use crate::engine::pages::prefetch;
use crate::workers::Workers;

/// The most entries that a thread reserves at a time.
const LONGEST_RESERVATION: usize = 256;
const INDEX_BATCH: usize = 64;
pub(crate) const ENTRIES_BETWEEN_POLLS: usize = 1 << 18;

/// An entry is `WORDS` words: first a key of `KEY` words, and then any that the table leaves to its user.
///
/// Entry 0 has the key of all zeros and is not in the index. Unused entries are all zeros too.
pub(crate) struct NodeTable<const KEY: usize, const WORDS: usize> {
    entries: Pages<[AtomicU64; WORDS]>,
    slots: Pages<AtomicU32>,
    unindexed: Range<usize>,
    /// The greatest length before a truncation, which gives no memory back.
    longest: usize,
    /// A table of up to this many entries gains nothing from help with its index.
    entries_in_cache: usize,
    /// Entries below this number are in use, or reserved by a thread.
    reserved: CachePadded<AtomicUsize>,
}

/// Keeps a counter that threads write off the cache line of fields that they only read.
#[repr(align(128))]
struct CachePadded<T>(T);

/// What one thread needs to add to a table. It is void once the table has been truncated.
#[derive(Default)]
pub(crate) struct Inserter {
    /// Entries that no other thread will fill.
    reservation: Range<usize>,
    lookups: Vec<Lookup>,
}

/// A key that is being looked up.
#[derive(Clone, Copy, Default)]
struct Lookup {
    hash: u64,
    /// Among the keys.
    position: u32,
    likely_number: u32,
}

/// A loop keeps a copy of this in registers, whereas it would read the table's fields again after each atomic load.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a, const KEY: usize, const WORDS: usize>(&'a [[AtomicU64; WORDS]]);

impl<'a, const KEY: usize, const WORDS: usize> Entries<'a, KEY, WORDS> {
    #[inline(always)]
    pub(crate) fn key(self, number: usize) -> [u64; KEY] {
        std::array::from_fn(|word| self.0[number][word].load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn set_key(self, number: usize, key: [u64; KEY]) {
        self.0[number].iter().zip(key).for_each(|(word, bits)| word.store(bits, Relaxed));
    }

    /// The first word after the key.
    #[inline(always)]
    pub(crate) fn value(self, number: usize) -> &'a AtomicU64 {
        &self.0[number][KEY]
    }

    #[inline(always)]
    pub(crate) fn prefetch(self, number: usize) {
        prefetch(self.0, number);
    }
}

impl<const KEY: usize, const WORDS: usize> NodeTable<KEY, WORDS> {
    /// With its two slots in the index.
    pub(crate) const BYTES_PER_ENTRY: usize = WORDS * size_of::<u64>() + 2 * size_of::<u32>();

    pub(crate) fn new(capacity: usize, entries_in_cache: usize) -> io::Result<Self> {
        Ok(Self {
            entries: Pages::new(capacity)?,
            slots: Pages::new(2 * capacity)?,
            unindexed: 0..0,
            longest: 0,
            entries_in_cache,
            reserved: CachePadded(AtomicUsize::new(1)),
        })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// One past the last entry that may be in use.
    pub(crate) fn len(&self) -> usize {
        self.reserved.0.load(Relaxed).min(self.capacity())
    }

    /// The memory that has been written to.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.entries[..self.len().max(self.longest)]) + size_of_val(&self.slots[..])) as u64
    }

    #[inline(always)]
    pub(crate) fn entries(&self) -> Entries<'_, KEY, WORDS> {
        Entries(&self.entries)
    }

    /// Calls `found(position, number)` for each of `count` keys that is not all zeros. `None` if the table fills up.
    ///
    /// Goes over the keys three times, so that they all wait together for their slots, and then for their entries.
    #[inline(always)]
    pub(crate) fn find_or_add_all(
        &self,
        count: usize,
        key: impl Fn(usize) -> [u64; KEY],
        mut found: impl FnMut(usize, usize),
        Inserter { reservation, lookups }: &mut Inserter,
    ) -> Option<()> {
        let (index, entries) = (self.index(), self.entries());
        lookups.resize(lookups.len().max(count), Lookup::default());
        let lookups = &mut lookups[..count];
        let mut wanted = 0;
        for position in 0..count {
            let hash = Self::hash(key(position));
            index.prefetch(hash);
            // Which keys are zero cannot be predicted, so each is written and only then counted or overwritten.
            lookups[wanted] = Lookup { hash, position: position as u32, likely_number: 0 };
            wanted += usize::from(!are_equal(key(position), [0; KEY]));
        }
        for lookup in &mut lookups[..wanted] {
            lookup.likely_number = index.likely_number(lookup.hash);
            entries.prefetch(lookup.likely_number as usize);
        }
        for lookup in &lookups[..wanted] {
            let (position, mut number) = (lookup.position as usize, lookup.likely_number as usize);
            if !are_equal(entries.key(number), key(position)) {
                number = self.find_or_add(index, entries, key(position), lookup.hash, reservation)?;
            }
            found(position, number);
        }
        Some(())
    }

    /// A new entry is written first, and published by filling a slot. If another thread takes that slot meanwhile,
    /// perhaps for the same key, the entry is wiped and the search goes on from there.
    #[inline(always)]
    fn find_or_add(
        &self,
        index: Index,
        entries: Entries<KEY, WORDS>,
        key: [u64; KEY],
        hash: u64,
        reservation: &mut Range<usize>,
    ) -> Option<usize> {
        let mut probe = index.home(hash);
        loop {
            probe = match index.find(hash, probe, |number| are_equal(entries.key(number), key)) {
                Ok(number) => return Some(number),
                Err(free) => free,
            };
            if reservation.start == reservation.end {
                *reservation = self.reserve()?;
            }
            entries.set_key(reservation.start, key);
            if index.fill(&probe, hash, reservation.start) {
                return reservation.next();
            }
            entries.set_key(reservation.start, [0; KEY]);
        }
    }

    /// Makes space for `capacity` entries. They must then be indexed afresh, even after a failure.
    pub(crate) fn grow(&mut self, capacity: usize) -> io::Result<()> {
        self.truncate(self.len());
        self.slots.grow(self.slots.len().max(2 * capacity))?;
        self.entries.grow(capacity)
    }

    /// Forgets the entries from `len` on. The rest must then be indexed afresh.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.longest = self.longest.max(self.len());
        self.entries.clear(len..self.len());
        self.slots.clear(0..self.slots.len());
        self.reserved.0.store(len, Relaxed);
        self.unindexed = 0..len;
    }

    /// Spends a few milliseconds on indexing. False if there was none to do, and the table is ready for look-ups.
    pub(crate) fn index_some(&mut self, workers: &Workers) -> bool {
        let Range { start, end } = self.unindexed;
        let end = end.min(start + ENTRIES_BETWEEN_POLLS);
        let index_batch = |first: usize| self.index_batch(first..end.min(first + INDEX_BATCH));
        let pool = if end - start >= self.entries_in_cache { workers.pool() } else { None };
        match pool {
            Some(pool) => pool.install(|| (start..end).into_par_iter().step_by(INDEX_BATCH).for_each(index_batch)),
            None => (start..end).step_by(INDEX_BATCH).for_each(index_batch),
        }
        self.unindexed.start = end;
        start < end
    }

    /// Asks for every slot before it fills any, so that the waits overlap.
    fn index_batch(&self, numbers: Range<usize>) {
        let index = self.index();
        let mut hashes = [None; INDEX_BATCH];
        for (slot, number) in hashes.iter_mut().zip(numbers.clone()) {
            let key = self.entries().key(number);
            if !are_equal(key, [0; KEY]) {
                let hash = Self::hash(key);
                index.prefetch(hash);
                *slot = Some(hash);
            }
        }
        for (number, hash) in numbers.zip(hashes) {
            if let Some(hash) = hash {
                index.insert_new(hash, number);
            }
        }
    }

    /// Folded multiplications by the fractional digits of π.
    #[inline(always)]
    pub(super) fn hash(key: [u64; KEY]) -> u64 {
        const PI: [u64; 5] = [
            0x243f_6a88_85a3_08d3,
            0x1319_8a2e_0370_7344,
            0xa409_3822_299f_31d0,
            0x082e_fa98_ec4e_6c89,
            0x4528_21e6_38d0_1377,
        ];
        let mut mixed = 0;
        for word in (0..KEY).step_by(2) {
            let product = u128::from(key[word] ^ PI[word]) * u128::from(key[word + 1] ^ PI[word + 1]);
            mixed ^= product as u64 ^ (product >> 64) as u64;
        }
        mixed.wrapping_mul(PI[4])
    }

    #[inline(always)]
    fn index(&self) -> Index<'_> {
        Index::new(&self.slots, self.capacity())
    }

    #[cold]
    fn reserve(&self) -> Option<Range<usize>> {
        // No thread may take so much of a small table that the others find it full.
        let length = (self.capacity() / 8).clamp(1, LONGEST_RESERVATION);
        let start = self.reserved.0.fetch_add(length, Relaxed);
        (start < self.capacity()).then(|| start..self.capacity().min(start + length))
    }
}

/// As `==`, but without a branch for each word.
#[inline(always)]
fn are_equal<const KEY: usize>(ours: [u64; KEY], theirs: [u64; KEY]) -> bool {
    ours.into_iter().zip(theirs).fold(0, |difference, (ours, theirs)| difference | ours ^ theirs) == 0
}
