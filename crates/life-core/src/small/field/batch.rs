//! Runs of lanes from all over a field, copied end to end so that they fill vectors of any width.
//!
//! Each run has a *margin* of one lane below and one above. In a step, whatever comes across from the next run spoils
//! only those, so a batch is stepped as if it were one tall strip.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::lane_set::Run;
use super::{COLUMNS, LANE_HEIGHT, Layer, STRIP_WIDTH};
use crate::kernel::{Circuit, Lanes, Row};

/// The lanes that are copied at once, however short the run.
const COPIED: usize = 16;
pub(super) const LONGEST_RUN: usize = COPIED - 2;

/// Where the first run goes. A step reads the lane before it.
pub(super) const START: usize = COPIED;
/// No run starts at this lane or after it.
pub(super) const FULL: usize = START + 256;

/// Laid out like a strip of a [`Layer`], with the nearest columns of the neighboring strips in each word's spare bits.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Batch([[u32; FULL + 2 * COPIED]; LANE_HEIGHT]);

impl Batch {
    pub const EMPTY: Self = Self([[0; _]; _]);

    /// Copies a run and its margins to the lanes from `at` on, and spoils those after them.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, at: usize, layer: &Layer, Run { strip, first, .. }: Run) {
        for (row, words) in self.0.iter_mut().enumerate() {
            let west = u32x16::from_slice(simd, &layer[strip - 1][row][first - 1..][..COPIED]);
            let own = u32x16::from_slice(simd, &layer[strip][row][first - 1..][..COPIED]);
            let east = u32x16::from_slice(simd, &layer[strip + 1][row][first - 1..][..COPIED]);
            (west >> STRIP_WIDTH | own | east << STRIP_WIDTH).store_slice(&mut words[at..][..COPIED]);
        }
    }

    /// Copies back the run that was loaded `at` a lane. Gives the columns that changed in each of its lanes.
    #[inline(always)]
    pub fn store<S: Simd>(&self, simd: S, at: usize, layer: &mut Layer, run: Run) -> u32x16<S> {
        let masks = const { [[COLUMNS; COPIED], [0; COPIED]].as_flattened() };
        let in_run = u32x16::from_slice(simd, &masks[COPIED - run.length..][..COPIED]);
        let mut changed = u32x16::splat(simd, 0);
        for (words, row) in self.0.iter().zip(&mut layer[run.strip]) {
            let stored = &mut row[run.first..][..COPIED];
            let old = u32x16::from_slice(simd, stored);
            let difference = (old ^ u32x16::from_slice(simd, &words[at + 1..][..COPIED])) & in_run;
            (old ^ difference).store_slice(stored);
            changed |= difference;
        }
        changed
    }

    /// The next generation of the vector of lanes from `at` on. `odd` is the present generation's parity.
    #[inline(always)]
    pub fn next<S: Simd, V: Lanes<S>>(&self, simd: S, at: usize, circuit: &mut impl Circuit<V>, odd: bool) -> [V; 4] {
        let [a, b, c, d] = self.get(simd, at);
        let [.., below] = self.get(simd, at - 1);
        let [above, ..] = self.get(simd, at + 1);
        let [below, above] = [Row::in_lane(below), Row::in_lane(above)];
        circuit.next(&[below, Row::in_lane(a), Row::in_lane(b), Row::in_lane(c), Row::in_lane(d), above], odd)
    }

    /// The rows of the vector of lanes from `at` on.
    #[inline(always)]
    pub fn get<S: Simd, V: Lanes<S>>(&self, simd: S, at: usize) -> [V; 4] {
        let mut rows = [V::splat(simd, 0); 4];
        for (row, words) in rows.iter_mut().zip(&self.0) {
            *row = V::from_slice(simd, &words[at..at + V::LEN]);
        }
        rows
    }

    #[inline(always)]
    pub fn set<S: Simd, V: Lanes<S>>(&mut self, at: usize, rows: [V; 4]) {
        for (row, words) in rows.into_iter().zip(&mut self.0) {
            row.store_slice(&mut words[at..at + V::LEN]);
        }
    }
}
