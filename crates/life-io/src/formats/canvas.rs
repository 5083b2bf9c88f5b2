//! Collects the live cells of a flat format, and hands them to the pattern builder a word at a time.

use std::collections::BTreeMap;

use life_core::{Error, Pattern, PatternBuilder, budget};

use super::builder_thread::Builder;
use super::long_runs::{self, LongRun};

/// From this length on, a run is cheaper as a few tree nodes than as words.
const LONG_RUN: u64 = 1024;
/// One for each bit of [`Canvas::touched`].
const WORDS: usize = 64;

/// A pattern in the making. Runs that follow one another along a row are gathered in a buffer of 64-bit words.
pub(super) struct Canvas {
    builder: Builder,
    /// For the cells that come with a state.
    state_builder: PatternBuilder,
    /// The runs of each state that are kept for the end, and how many they are.
    long_runs: BTreeMap<u8, Vec<LongRun>>,
    long_run_count: u64,
    memory: u64,
    out_of_memory: Error,
    /// Bit `i` of `words[w]` is the cell `(64 * (first_word + w) + i, y)`.
    words: [u64; WORDS],
    first_word: i64,
    y: i64,
    /// Bit `w` is set where `words[w]` has a live cell.
    touched: u64,
}

impl Canvas {
    pub(super) fn new(memory: u64, out_of_memory: Error, two_threads: bool) -> Self {
        Self {
            builder: Builder::new(memory, two_threads),
            state_builder: PatternBuilder::new(memory),
            long_runs: BTreeMap::new(),
            long_run_count: 0,
            memory,
            out_of_memory,
            words: [0; WORDS],
            first_word: 0,
            y: 0,
            touched: 0,
        }
    }

    /// Adds `length` live cells, at least one, from `(x, y)` rightward. The last must lie within 64-bit coordinates.
    #[inline(always)]
    pub(super) fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Error> {
        let shift = (x & 63) as u64;
        if length > 64 - shift {
            return self.add_wide_run(x, y, length);
        }
        let mut word = ((x >> 6) - self.first_word) as u64;
        if y != self.y || word >= WORDS as u64 {
            self.flush()?;
            (self.first_word, self.y, word) = (x >> 6, y, 0);
        }
        self.words[word as usize] |= u64::MAX >> (64 - length) << shift;
        self.touched |= 1 << word;
        Ok(())
    }

    /// As [`add_run`](Self::add_run), for cells of any state.
    pub(super) fn add_state_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        if length >= LONG_RUN {
            return self.add_long_run(x, y, length, state);
        }
        self.state_builder.add_state_run(x, y, length, state).map_err(|error| restate(error, self.out_of_memory))
    }

    /// Makes the cell `(x + i, y)` live for each bit `i` that is set.
    pub(super) fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Error> {
        if bits == 0 {
            return Ok(());
        }
        self.builder.add_bits(x, y, bits).map_err(|error| restate(error, self.out_of_memory))
    }

    pub(super) fn build(mut self) -> Result<Pattern, Error> {
        self.flush()?;
        let restate = |error| restate(error, self.out_of_memory);
        let mut pattern = self.builder.build().map_err(restate)?;
        let with_states = self.state_builder.build().map_err(restate)?;
        pattern = pattern.union(&with_states, self.memory).map_err(restate)?;
        for (state, mut runs) in self.long_runs {
            let memory = budget::PATTERNS_TO_JOIN.of(self.memory).checked_sub(pattern.bytes());
            let long = long_runs::build(&mut runs, memory.ok_or(self.out_of_memory)?).map_err(restate)?;
            let long = if state == 1 { long } else { long.map_states(|_| state) };
            pattern = pattern.union(&long, self.memory).map_err(restate)?;
        }
        Ok(pattern)
    }

    /// Adds a run that spans more than one word.
    #[cold]
    fn add_wide_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Error> {
        if length < LONG_RUN {
            let first = 64 - (x & 63) as u64;
            self.add_run(x, y, first)?;
            return (first..length)
                .step_by(64)
                .try_for_each(|done| self.add_run(x + done as i64, y, (length - done).min(64)));
        }
        self.add_long_run(x, y, length, 1)
    }

    fn add_long_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        let run = LongRun { left: x, right: x.wrapping_add_unsigned(length - 1), y };
        self.long_runs.entry(state).or_default().push(run);
        self.long_run_count += 1;
        let bytes = self.long_run_count * size_of::<LongRun>() as u64;
        if bytes > budget::LONG_RUNS.of(self.memory) { Err(self.out_of_memory) } else { Ok(()) }
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<(), Error> {
        while self.touched != 0 {
            let word = self.touched.trailing_zeros();
            self.touched &= self.touched - 1;
            let x = (self.first_word + i64::from(word)) << 6;
            let bits = std::mem::take(&mut self.words[word as usize]);
            self.add_bits(x, self.y, bits)?;
        }
        Ok(())
    }
}

/// The error, with the limit that the user set in place of the share of it that ran out.
pub(super) fn restate(error: Error, out_of_memory: Error) -> Error {
    if matches!(error, Error::OutOfMemory { .. }) { out_of_memory } else { error }
}
