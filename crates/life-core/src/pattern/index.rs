//! Finds a node by its contents, so that a pattern stores each square once.
//!
//! A lookup in a large index waits for memory twice, for the slot and then for the node. [`Index::intern_all`] lets the
//! waits of many lookups overlap, which a general hash table has no way to do.

use std::hint::black_box;

/// Lookups that are under way together.
const BATCH: usize = 64;

/// Positions in a list of distinct values, found by linear probing. Position 0, the empty node, marks a free slot.
#[derive(Debug)]
pub(super) struct Index {
    /// A power of two of them, at most half in use.
    slots: Vec<Slot>,
    used: usize,
}

/// With the hash at hand, the index grows without visiting the values.
#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    hash: u32,
    position: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); 16], used: 0 }
    }
}

impl Index {
    pub(super) fn with_capacity(values: usize) -> Self {
        Self { slots: vec![Slot::default(); (2 * values).next_power_of_two().max(16)], used: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(Slot::default());
        self.used = 0;
    }

    /// The position of `value` in `values`, to which it is added if it is new.
    #[inline]
    pub(super) fn intern<T: Eq>(&mut self, values: &mut Vec<T>, value: T, hash: u32) -> usize {
        let at = self.probe(hash, |slot| slot.hash == hash && values[slot.position as usize] == value);
        if self.slots[at].position != 0 {
            return self.slots[at].position as usize;
        }
        self.fill(at, Slot { hash, position: values.len() as u32 });
        values.push(value);
        values.len() - 1
    }

    /// Takes in a value that is in the list already.
    pub(super) fn insert(&mut self, position: usize, hash: u32) {
        self.fill(self.probe(hash, |_| false), Slot { hash, position: position as u32 });
    }

    #[inline]
    fn fill(&mut self, at: usize, slot: Slot) {
        self.slots[at] = slot;
        self.used += 1;
        if self.used > self.slots.len() / 2 {
            self.grow();
        }
    }

    /// The position of each of `wanted`.
    pub(super) fn intern_all<T: Eq + Copy>(
        &mut self,
        values: &mut Vec<T>,
        wanted: &[T],
        hash: impl Fn(&T) -> u32,
    ) -> Vec<usize> {
        let mut positions = Vec::with_capacity(wanted.len());
        for batch in wanted.chunks(BATCH) {
            let mut hashes = [0; BATCH];
            hashes.iter_mut().zip(batch).for_each(|(slot, value)| *slot = hash(value));
            // Reads that nothing depends on run side by side, and leave what they read in the cache.
            for &hash in &hashes[..batch.len()] {
                let slot = self.slots[hash as usize & (self.slots.len() - 1)];
                black_box(values[slot.position as usize * usize::from(slot.hash == hash)]);
            }
            positions.extend(batch.iter().zip(hashes).map(|(&value, hash)| self.intern(values, value, hash)));
        }
        positions
    }

    /// The first slot from the hash's own on that is free or passes the test.
    #[inline]
    fn probe(&self, hash: u32, is_it: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at].position != 0 && !is_it(self.slots[at]) {
            at = (at + 1) & mask;
        }
        at
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.position != 0) {
            let at = self.probe(slot.hash, |_| false);
            self.slots[at] = slot;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_its_position_through_growth_and_collisions() {
        let (mut index, mut values) = (Index::default(), vec![0]);
        let wanted: Vec<u32> = (1..=300).chain(1..=300).collect();
        let positions = index.intern_all(&mut values, &wanted, |value| value / 3);
        assert_eq!(positions, (1..=300).chain(1..=300).collect::<Vec<_>>());
        assert_eq!(values.len(), 301);
    }
}
