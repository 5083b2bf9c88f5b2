//! Checks the node table under loom, which tries every order in which threads may run and see each other's writes.
#![allow(dead_code, clippy::duplicate_mod)]

#[path = "index.rs"]
mod index;
#[path = "node_table.rs"]
mod node_table;

use std::io;
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use loom::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use self::node_table::{Inserter, NodeTable};

/// Loom's atomics are not plain zeros, so they lie in a `Vec`.
struct Pages<T>(Vec<T>);

trait Zero {
    fn zero() -> Self;
}

impl Zero for AtomicU32 {
    fn zero() -> Self {
        Self::new(0)
    }
}

impl<const WORDS: usize> Zero for [AtomicU64; WORDS] {
    fn zero() -> Self {
        std::array::from_fn(|_| AtomicU64::new(0))
    }
}

impl<T: Zero> Pages<T> {
    fn new(len: usize) -> io::Result<Self> {
        Ok(Self((0..len).map(|_| T::zero()).collect()))
    }

    fn grow(&mut self, len: usize) -> io::Result<()> {
        self.0.resize_with(len, T::zero);
        Ok(())
    }

    fn clear(&mut self, range: Range<usize>) {
        self.0[range].fill_with(T::zero);
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

type Key = [u64; 2];
type Table = NodeTable<2, 2>;

/// Each key with its number, as far as there was space. The entry that a number names must already hold the key.
fn add_all(table: &Table, keys: &[Key]) -> Vec<(Key, usize)> {
    let mut numbered = Vec::new();
    let found = |position: usize, number| {
        assert_eq!(table.entries().key(number), keys[position]);
        numbered.push((keys[position], number));
    };
    let _ = table.find_or_add_all(keys.len(), |position| keys[position], found, &mut Inserter::default());
    numbered
}

/// Two threads add their keys at once. Equal keys must get equal numbers, and no others may.
fn race(capacity: usize, ours: [Key; 2], theirs: [Key; 2], least_added: usize) {
    loom::model(move || {
        let table = Arc::new(Table::new(capacity, usize::MAX).unwrap());
        let other = loom::thread::spawn({
            let table = Arc::clone(&table);
            move || add_all(&table, &theirs)
        });
        let mut numbered = add_all(&table, &ours);
        numbered.extend(other.join().unwrap());
        assert!(numbered.len() >= least_added, "{numbered:?}");
        for &(key, number) in &numbered {
            assert!(numbered.iter().all(|&(other_key, other_number)| (key == other_key) == (number == other_number)));
            assert_eq!(add_all(&table, &[key]), [(key, number)]);
        }
    });
}

#[test]
fn threads_that_add_the_same_keys_agree_on_their_numbers() {
    race(8, [[1, 2], [3, 4]], [[3, 4], [1, 2]], 4);
}

#[test]
fn threads_that_want_the_same_slot_both_get_one() {
    let table_slots = 16;
    let home = |key: Key| ((Table::hash(key) >> 32) * table_slots) >> 32;
    let colliding: Vec<Key> = (1..).map(|word| [word, 7]).filter(|&key| home(key) == 0).take(3).collect();
    race(8, [colliding[0], colliding[1]], [colliding[2], colliding[0]], 4);
}

#[test]
fn a_table_that_fills_up_keeps_what_it_took() {
    race(3, [[1, 2], [3, 4]], [[5, 6], [1, 2]], 2);
}

/// A branch's children are written before it is added, and read after it is found.
#[test]
fn a_thread_that_finds_a_key_sees_what_was_written_before_it_was_added() {
    loom::model(|| {
        let table = Arc::new(Table::new(8, usize::MAX).unwrap());
        let words = Arc::new([AtomicU32::new(0), AtomicU32::new(0)]);
        let sees_other_word = move |thread: usize| {
            words[thread].store(1, Relaxed);
            add_all(&table, &[[1, 2]]);
            words[1 - thread].load(Relaxed) == 1
        };
        let other = loom::thread::spawn({
            let sees_other_word = sees_other_word.clone();
            move || sees_other_word(1)
        });
        let seen = [sees_other_word(0), other.join().unwrap()];
        assert!(seen.contains(&true), "one of the two found the other's key");
    });
}
