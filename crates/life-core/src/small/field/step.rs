//! The vector loop that steps the awake lanes of a field.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::lane_set::{BAND, LaneSet};
use super::{BANDS, COLUMNS, Field, Layer, MARGIN, STRIP_WIDTH, STRIPS};
use crate::kernel::window::{self, Window};
use crate::kernel::{Circuit, Job};

/// The six lanes of a window that are still right after a step.
const MIDDLE: [u32; 8] = [0, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, 0];
const MIDDLE_LANES: u64 = 0b11_1111;

/// The columns of a strip that are in a neighbor's window.
const WEST_EDGE: u32 = 0xf << MARGIN;
const EAST_EDGE: u32 = 0xf << STRIP_WIDTH;

pub(super) struct Steps<'a> {
    pub field: &'a mut Field,
    pub count: u64,
    /// In each step; at most [`MARGIN`].
    pub generations: u32,
}

impl Job for Steps<'_> {
    type Vector<S: Simd> = u32x8<S>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut circuit: impl Circuit<u32x8<S>>) {
        let Self { field, count, generations } = self;
        for _ in 0..count {
            let ([source, target], [awake, waking]) = (&mut field.layers, &mut field.awake);
            for band in 0..BANDS {
                if awake.strips[band] == 0 {
                    continue;
                }
                let mut queue = Queue::take(band, awake, &mut field.used, &mut field.used_lanes);
                while let Some(place) = queue.pop() {
                    // A generation of one window mostly waits for its own shuffles, so two take turns.
                    // A last window without a partner is computed twice, which does no harm.
                    let places = [place, queue.pop().unwrap_or(place)];
                    let mut windows = [load(simd, source, places[0]), load(simd, source, places[1])];
                    for time in field.time..field.time + u64::from(generations) {
                        for window in &mut windows {
                            *window = window::advance(*window, &mut circuit, 1, time % 2 == 1);
                        }
                    }
                    for (window, place) in windows.into_iter().zip(places) {
                        wake(simd, waking, place, store(simd, target, place, window));
                    }
                }
            }
            field.layers.swap(0, 1);
            field.awake.swap(0, 1);
            field.time += u64::from(generations);
        }
    }
}

/// Where a window lies: its strip, and the first of its eight lanes.
#[derive(Clone, Copy)]
pub(super) struct Place {
    strip: usize,
    first: usize,
}

/// The awake lanes of one band, which move to the used ones as they are taken.
pub(super) struct Queue<'a> {
    first_lane: usize,
    strips: u64,
    lanes: &'a mut [u64; STRIPS],
    used: &'a mut [u64; STRIPS],
    used_in_any: &'a mut u64,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn take(band: usize, awake: &'a mut LaneSet, used: &'a mut LaneSet, used_lanes: &'a mut [u64; BANDS]) -> Self {
        let strips = std::mem::take(&mut awake.strips[band]);
        used.strips[band] |= strips;
        let (lanes, used, used_in_any) = (&mut awake.lanes[band], &mut used.lanes[band], &mut used_lanes[band]);
        Self { first_lane: band * BAND, strips, lanes, used, used_in_any }
    }

    /// A window over the lowest lanes of the first strip. It has no branch for the end of a strip, which is hard to predict.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Place> {
        let strip = (self.strips != 0).then(|| self.strips.trailing_zeros() as usize)?;
        let lanes = self.lanes[strip];
        self.used[strip] |= lanes;
        *self.used_in_any |= lanes;
        let lowest = lanes.trailing_zeros() as usize;
        self.lanes[strip] = lanes & !(MIDDLE_LANES << lowest);
        self.strips ^= u64::from(self.lanes[strip] == 0) << strip;
        Some(Place { strip, first: self.first_lane + lowest - 1 })
    }
}

/// Eight lanes of a strip, with the nearest columns of its neighbors in the margins.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, layer: &Layer, Place { strip, first }: Place) -> Window<S> {
    let mut window = [u32x8::splat(simd, 0); 4];
    for (row, cells) in window.iter_mut().enumerate() {
        let west = u32x8::from_slice(simd, &layer[strip - 1][row][first..first + 8]);
        let own = u32x8::from_slice(simd, &layer[strip][row][first..first + 8]);
        let east = u32x8::from_slice(simd, &layer[strip + 1][row][first..first + 8]);
        *cells = west >> STRIP_WIDTH | own | east << STRIP_WIDTH;
    }
    window
}

/// Writes the middle of the window. Gives the columns that changed in each lane.
#[inline(always)]
pub(super) fn store<S: Simd>(simd: S, layer: &mut Layer, Place { strip, first }: Place, window: Window<S>) -> u32x8<S> {
    let middle = u32x8::simd_from(simd, MIDDLE);
    let mut changed = u32x8::splat(simd, 0);
    for (row, cells) in window.into_iter().enumerate() {
        let stored = &mut layer[strip][row][first..first + 8];
        let old = u32x8::from_slice(simd, stored);
        let difference = (old ^ cells) & middle;
        (old ^ difference).store_slice(stored);
        changed |= difference;
    }
    changed
}

/// Adds the lanes that a change can reach in one step.
#[inline(always)]
pub(super) fn wake<S: Simd>(simd: S, waking: &mut LaneSet, Place { strip, first }: Place, changed: u32x8<S>) {
    for (strip, columns) in [(strip - 1, changed & WEST_EDGE), (strip, changed), (strip + 1, changed & EAST_EDGE)] {
        let lanes = !columns.simd_eq(u32x8::splat(simd, 0)).to_bitmask() as u8;
        waking.insert(strip, first, lanes << 1 | lanes | lanes >> 1);
    }
}
