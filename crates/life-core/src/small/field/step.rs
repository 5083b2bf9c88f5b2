//! The vector loop that steps the awake lanes of a field, a [`Batch`] at a time.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::batch::{Batch, FULL, LONGEST_RUN, START};
use super::lane_set::{BAND, LaneSet, Run};
use super::{BANDS, Field, MARGIN, STRIP_WIDTH, dying};
use crate::kernel::{Circuit, Job};

/// The columns of a strip that a neighbor needs for its step.
const WEST_EDGE: u32 = 0xf << MARGIN;
const EAST_EDGE: u32 = 0xf << STRIP_WIDTH;

/// The memory that steps work in.
pub(super) struct Scratch {
    /// The runs in the batches, each with the lane at which it was loaded.
    runs: Vec<(Run, usize)>,
    /// One generation, and room for the next.
    cells: Box<[Batch; 2]>,
    countdowns: Vec<Batch>,
}

impl Scratch {
    pub fn new(countdown_planes: usize) -> Self {
        Self { runs: Vec::new(), cells: Box::new([Batch::EMPTY; 2]), countdowns: vec![Batch::EMPTY; countdown_planes] }
    }
}

pub(super) struct Steps<'a> {
    pub field: &'a mut Field,
    pub count: u64,
    /// In each step; at most [`MARGIN`].
    pub generations: u32,
}

impl Job for Steps<'_> {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut circuit: impl Circuit<S::u32s>) {
        let Self { field, count, generations } = self;
        for _ in 0..count {
            for band in 0..BANDS {
                while field.awake[0].strips[band] != 0 {
                    let end = field.load_batch(simd, band);
                    field.step_batch(simd, &mut circuit, end, generations);
                    field.store_batch(simd, generations);
                }
            }
            field.layers.swap(0, 1);
            field.countdowns.iter_mut().for_each(|planes| planes.swap(0, 1));
            field.awake.swap(0, 1);
            field.time += u64::from(generations);
        }
    }
}

impl Field {
    /// Takes as many of the band's awake lanes as fit, and marks them as used. Gives the lane at which the batch ends.
    #[inline(always)]
    fn load_batch<S: Simd>(&mut self, simd: S, band: usize) -> usize {
        let (Scratch { runs, cells, countdowns }, awake) = (&mut self.scratch, &mut *self.awake[0]);
        let mut strips = awake.strips[band];
        self.used.strips[band] |= strips;
        runs.clear();
        let mut end = START;
        // The loop has no branch for the end of a strip, which is hard to predict.
        while strips != 0 && end < FULL {
            let strip = strips.trailing_zeros() as usize;
            let lanes = &mut awake.lanes[band][strip];
            self.used.lanes[band][strip] |= *lanes;
            self.used_lanes[band] |= *lanes;
            let lowest = lanes.trailing_zeros() as usize;
            let length = (*lanes >> lowest & !(1 << LONGEST_RUN)).trailing_ones() as usize;
            *lanes ^= ((1 << length) - 1) << lowest;
            strips ^= u64::from(*lanes == 0) << strip;

            let run = Run { strip, first: band * BAND + lowest, length };
            cells[0].load(simd, end, &self.layers[0], run);
            for (batch, [plane, _]) in countdowns.iter_mut().zip(&self.countdowns) {
                batch.load(simd, end, plane, run);
            }
            runs.push((run, end));
            end += length + 2;
        }
        awake.strips[band] = strips;
        end
    }

    /// Each generation moves the cells to the other batch.
    #[inline(always)]
    fn step_batch<S: Simd>(&mut self, simd: S, circuit: &mut impl Circuit<S::u32s>, end: usize, generations: u32) {
        let Scratch { cells, countdowns, .. } = &mut self.scratch;
        let [mut cells, mut next] = cells.each_mut();
        // The bound spares the loops their checks.
        let vectors = (START..end.min(FULL + LONGEST_RUN + 2)).step_by(S::u32s::LEN);
        if !countdowns.is_empty() {
            dying::toggle(simd, cells, countdowns, vectors.clone());
        }
        for time in self.time..self.time + u64::from(generations) {
            for at in vectors.clone() {
                next.set(at, cells.next(simd, at, circuit, time % 2 == 1));
            }
            if !countdowns.is_empty() {
                dying::count_down(simd, cells, next, countdowns, vectors.clone(), self.states);
            }
            (cells, next) = (next, cells);
        }
        if !countdowns.is_empty() {
            dying::toggle(simd, cells, countdowns, vectors);
        }
    }

    #[inline(always)]
    fn store_batch<S: Simd>(&mut self, simd: S, generations: u32) {
        let Scratch { runs, cells, countdowns } = &self.scratch;
        let (cells, layer, waking) = (&cells[generations as usize % 2], &mut *self.layers[1], &mut *self.awake[1]);
        for &(run, at) in runs {
            let mut changed = cells.store(simd, at, layer, run);
            for (batch, [_, plane]) in countdowns.iter().zip(&mut self.countdowns) {
                changed |= batch.store(simd, at, plane, run);
            }
            wake(simd, waking, run, changed);
        }
    }
}

/// Adds the lanes that a change can reach in one step.
#[inline(always)]
fn wake<S: Simd>(simd: S, waking: &mut LaneSet, Run { strip, first, .. }: Run, changed: u32x16<S>) {
    for (strip, columns) in [(strip - 1, changed & WEST_EDGE), (strip, changed), (strip + 1, changed & EAST_EDGE)] {
        let lanes = !columns.simd_eq(u32x16::splat(simd, 0)).to_bitmask() as u16;
        waking.insert(strip, first - 1, lanes << 2 | lanes << 1 | lanes);
    }
}
