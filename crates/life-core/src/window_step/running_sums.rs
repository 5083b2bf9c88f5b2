//! Steps Larger than Life by running sums, in the narrowest integers that tell its counts apart.
//!
//! The sums wrap around, and run on from the end of one row into the next. Neither matters, since both cancel when
//! the terms are added up.

use std::sync::Arc;

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::sum_plan::{Offset, Weights};
use super::{RunStep, Scratch, Target, Window, run_at};
use crate::rule::larger_than_life::{CountSet, LargerThanLife};

pub(super) struct RunningSums {
    rule: Arc<LargerThanLife>,
    directions: Vec<Offset>,
    /// One list, and under a triangular rule a second for the flipped cells.
    terms: Vec<Vec<(Offset, i32)>>,
    births: Vec<(i32, i32)>,
    survivals: Vec<(i32, i32)>,
    /// The greatest count less the least.
    span: i32,
    terms_of_work: usize,
}

impl RunningSums {
    pub(super) fn new(rule: &Arc<LargerThanLife>) -> Self {
        let neighborhood = &rule.neighborhood;
        // A hole in the middle would cost terms. Counting the middle cell adds 1 for a survival and 0 for a birth.
        let middle = i32::from(neighborhood.has_hole());
        let weights = |up: i64| {
            let weights = neighborhood.weights().map(|(dx, dy, weight)| ((dx, dy * up), weight));
            Weights::new(neighborhood.range(), weights.chain([((0, 0), middle)]))
        };
        let (directions, cost) = weights(1).plan();
        let over_sums = |up: i64| directions.iter().fold(weights(up), |weights, &along| weights.over_sums(along));
        let ups: &[i64] = if neighborhood.is_triangular() { &[1, -1] } else { &[1] };
        let terms = ups.iter().map(|&up| over_sums(up).terms().collect()).collect();

        let (least, greatest) = rule.count_limits();
        let runs = |counts: &CountSet, added: i32| {
            let possible = counts.runs().iter().map(|&(first, last)| (first.max(least), last.min(greatest)));
            possible.filter(|(first, last)| first <= last).map(|(first, last)| (first + added, last + added)).collect()
        };
        Self {
            rule: Arc::clone(rule),
            directions,
            terms,
            births: runs(&rule.births, 0),
            survivals: runs(&rule.survivals, middle),
            span: greatest + middle - least,
            terms_of_work: cost * ups.len(),
        }
    }

    pub(super) fn cost(&self) -> f64 {
        let bytes = f64::from(self.span.max(1).ilog2() / 8 + 1);
        0.03 * bytes * (self.terms_of_work + self.births.len() + self.survivals.len() + 10) as f64
    }

    #[inline(always)]
    pub(super) fn step(&self, window: Window, target: Target, scratch: &mut Scratch) {
        match self.span {
            ..0x100 => self.step_in::<u8>(window, target, scratch),
            0x100..0x1_0000 => self.step_in::<u16>(window, target, scratch),
            _ => self.step_in::<u32>(window, target, scratch),
        }
    }

    #[inline(always)]
    fn step_in<C: Count>(&self, window: Window, target: Target, scratch: &mut Scratch) {
        // Terms reach back before the window by up to one step of each direction. The sums there are 0.
        let lead: usize = self.directions.iter().map(|&direction| window.distance(direction) as usize).sum();
        let length = lead + window.cells.len();
        scratch.sums.resize((length * size_of::<C>()).div_ceil(size_of::<u32>()), 0);
        let sums = &mut bytemuck::cast_slice_mut::<u32, C>(&mut scratch.sums)[..length];
        let (zeros, values) = sums.split_at_mut(lead);
        zeros.fill(C::zero());
        let reach = i64::from(self.rule.neighborhood.range());
        self.write_values(window.cells, values);
        for &direction in &self.directions {
            accumulate(values, window.distance(direction) as usize);
        }
        let margin = window.distance((reach, reach)) as usize;
        scratch.terms.resize_with(self.terms.len(), PlacedTerms::default);
        for (placed, terms) in scratch.terms.iter_mut().zip(&self.terms) {
            placed.place(terms, window, lead + margin);
        }
        let totals = Totals { method: self, terms: &scratch.terms, cells: &window.cells[margin..], sums };
        match window.width {
            64.. => totals.fill_by::<64>(window, target),
            _ => totals.fill_by::<1>(window, target),
        }
    }

    #[inline(always)]
    fn write_values<C: Count>(&self, cells: &[u8], values: &mut [C]) {
        if self.rule.state_values.is_some() {
            for (value, &state) in values.iter_mut().zip(cells) {
                *value = C::wrapped(self.rule.value(state));
            }
        } else {
            for (value, &state) in values.iter_mut().zip(cells) {
                *value = C::wrapped((state == 1).into());
            }
        }
    }
}

/// An unsigned integer, used modulo its size.
trait Count: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul {
    fn wrapped(number: i32) -> Self;
}

impl<C: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul> Count for C
where
    i32: AsPrimitive<C>,
{
    #[inline(always)]
    fn wrapped(number: i32) -> Self {
        number.as_()
    }
}

/// Adds to each value the sum of those at every multiple of `distance` before it.
#[inline(always)]
fn accumulate<C: Count>(values: &mut [C], distance: usize) {
    if distance == 1 {
        let mut sum = C::zero();
        for value in values {
            sum = sum.wrapping_add(value);
            *value = sum;
        }
        return;
    }
    const RUN: usize = 16;
    let mut done = distance;
    while distance >= RUN && done + RUN <= values.len() {
        let (before, mut run) = (*run_at::<_, RUN>(values, done - distance), *run_at::<_, RUN>(values, done));
        for lane in 0..RUN {
            run[lane] = run[lane].wrapping_add(&before[lane]);
        }
        values[done..done + RUN].copy_from_slice(&run);
        done += RUN;
    }
    for index in done..values.len() {
        values[index] = values[index].wrapping_add(&values[index - distance]);
    }
}

/// Where in the sums each term of a window's first cell is. Weights of 1 and -1 need no multiplying.
#[derive(Default)]
pub(super) struct PlacedTerms {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    scaled: Vec<(usize, i32)>,
}

impl PlacedTerms {
    fn place(&mut self, terms: &[(Offset, i32)], window: Window, first_cell: usize) {
        self.added.clear();
        self.subtracted.clear();
        self.scaled.clear();
        for &(offset, weight) in terms {
            let index = first_cell.wrapping_add_signed(window.distance(offset));
            match weight {
                1 => self.added.push(index),
                -1 => self.subtracted.push(index),
                _ => self.scaled.push((index, weight)),
            }
        }
    }

    /// The counts of the `N` cells that are `start` and more past the first.
    #[inline(always)]
    fn counts<C: Count, const N: usize>(&self, sums: &[C], start: usize) -> [C; N] {
        let mut counts = [C::zero(); N];
        for index in &self.added {
            let sums = run_at::<_, N>(sums, start + index);
            for lane in 0..N {
                counts[lane] = counts[lane].wrapping_add(&sums[lane]);
            }
        }
        for index in &self.subtracted {
            let sums = run_at::<_, N>(sums, start + index);
            for lane in 0..N {
                counts[lane] = counts[lane].wrapping_sub(&sums[lane]);
            }
        }
        for &(index, weight) in &self.scaled {
            let sums = run_at::<_, N>(sums, start + index);
            for lane in 0..N {
                counts[lane] = counts[lane].wrapping_add(&sums[lane].wrapping_mul(&C::wrapped(weight)));
            }
        }
        counts
    }
}

struct Totals<'a, C> {
    method: &'a RunningSums,
    terms: &'a [PlacedTerms],
    /// From the first cell inside the margin.
    cells: &'a [u8],
    sums: &'a [C],
}

impl<C: Count> RunStep for Totals<'_, C> {
    #[inline(always)]
    fn next<const N: usize>(&self, start: usize, is_flipped: bool) -> [u8; N] {
        let mut counts = self.terms[0].counts::<C, N>(self.sums, start);
        if let Some(flipped_terms) = self.terms.get(1) {
            let flipped = flipped_terms.counts::<C, N>(self.sums, start);
            for lane in 0..N {
                counts[lane] = if (lane % 2 == 0) == is_flipped { flipped[lane] } else { counts[lane] };
            }
        }
        let born = within(&counts, &self.method.births);
        let survives = within(&counts, &self.method.survivals);
        let last_state = self.method.rule.last_state();
        let mut states = *run_at::<_, N>(self.cells, start);
        for lane in 0..N {
            let state = states[lane];
            let older = if state == last_state { 0 } else { state.wrapping_add(1) };
            let unless_dead = if (state == 1) & (survives[lane] == 1) { 1 } else { older };
            states[lane] = if state == 0 { born[lane] } else { unless_dead };
        }
        states
    }
}

/// 1 for each count that lies in one of the `runs`, and 0 for the others.
#[inline(always)]
fn within<C: Count, const N: usize>(counts: &[C; N], runs: &[(i32, i32)]) -> [u8; N] {
    let mut found = [0; N];
    for &(first, last) in runs {
        let (first, extent) = (C::wrapped(first), C::wrapped(last - first));
        for lane in 0..N {
            found[lane] |= u8::from(counts[lane].wrapping_sub(&first) <= extent);
        }
    }
    found
}
