//! The dying cells of a Generations rule, which lie in bit planes beside the field's own layers.
//!
//! Those layers hold every cell that is not 0, so whatever asks only where cells are needs no planes. The planes hold
//! each cell's *countdown*, the lowest bit first: the generations until it is 0, which is none for a live cell.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::step::{Queue, load, store, wake};
use super::{BANDS, Field, LANE_HEIGHT, Layer, MARGIN, STRIP_WIDTH, Word};
use crate::kernel::states::MOST_PLANES;
use crate::kernel::window::{self, Window};
use crate::kernel::{Circuit, Job};
use crate::small::shape::{Shape, countdown_planes};
use crate::{Cell, StateCell};

/// What a search needs for the dying cells on its two fields.
pub(crate) fn bytes_for_dying(states: u16) -> u64 {
    (2 * countdown_planes(states) * size_of::<[Layer; 2]>()) as u64
}

impl Field {
    pub fn states(&self) -> u16 {
        self.states
    }

    pub(super) fn set_countdown(&mut self, cell: Cell, countdown: u16) {
        let (x, y) = (cell.x as u32, cell.y as usize);
        let shift = MARGIN + x % STRIP_WIDTH;
        for (bit, [plane, _]) in self.countdowns.iter_mut().enumerate() {
            let word = &mut plane[(x / STRIP_WIDTH) as usize][y % LANE_HEIGHT][y / LANE_HEIGHT];
            *word = *word & !(1 << shift) | u32::from(countdown >> bit & 1) << shift;
        }
    }

    /// An occupied cell, with its state.
    pub fn with_state(&self, place: Cell) -> StateCell {
        let bits = self.countdowns.iter().map(|[plane, _]| row_from(plane, place) & 1);
        StateCell::counting_down(place, bits, self.states)
    }

    /// The shape whose occupied cells are these `rows`, which are trimmed and lie at `corner`.
    pub fn with_states(&self, rows: &[u64], corner: Cell) -> Shape {
        let mut words = Vec::with_capacity(rows.len() * (1 + self.countdowns.len()));
        words.extend_from_slice(rows);
        for [plane, _] in &self.countdowns {
            words.extend((0..).zip(rows).map(|(y, row)| row & row_from(plane, corner.shifted(0, y))));
        }
        Shape::new(words, self.states)
    }

    /// What the planes hold at each of the words.
    pub fn countdowns_at(&self, words: &[Word]) -> impl Iterator<Item = u32> {
        let at = |plane: &Layer, word: &Word| {
            let y = usize::from(word.y);
            plane[usize::from(word.x) / STRIP_WIDTH as usize][y % LANE_HEIGHT][y / LANE_HEIGHT]
        };
        self.countdowns.iter().flat_map(move |[plane, _]| words.iter().map(move |word| at(plane, word)))
    }
}

/// The 64 cells from `first` rightward.
fn row_from(plane: &Layer, first: Cell) -> u64 {
    let (x, y) = (first.x as u32, first.y as usize);
    let strips = plane[(x / STRIP_WIDTH) as usize..].iter().take(4);
    let words = strips.map(|strip| strip[y % LANE_HEIGHT][y / LANE_HEIGHT] >> MARGIN);
    let bits = words.rev().fold(0, |bits, word| bits << STRIP_WIDTH | u128::from(word));
    (bits >> (x % STRIP_WIDTH)) as u64
}

pub(super) struct DyingSteps<'a> {
    pub field: &'a mut Field,
    pub count: u64,
    /// In each step; at most [`MARGIN`].
    pub generations: u32,
}

impl Job for DyingSteps<'_> {
    type Vector<S: Simd> = u32x8<S>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut circuit: impl Circuit<u32x8<S>>) {
        let Self { field, count, generations } = self;
        let none = [u32x8::splat(simd, 0); 4];
        let countdown = &mut [none; MOST_PLANES][..field.countdowns.len()];
        for _ in 0..count {
            let ([source, target], [awake, waking]) = (&mut field.layers, &mut field.awake);
            for band in 0..BANDS {
                if awake.strips[band] == 0 {
                    continue;
                }
                let mut queue = Queue::take(band, awake, &mut field.used, &mut field.used_lanes);
                while let Some(place) = queue.pop() {
                    let mut dying = none;
                    for (bits, [plane, _]) in countdown.iter_mut().zip(&field.countdowns) {
                        *bits = load(simd, plane, place);
                        dying = either(dying, *bits);
                    }
                    let mut live = without(load(simd, source, place), dying);
                    for _ in 0..generations {
                        let next = without(window::advance(live, &mut circuit, 1, false), dying);
                        dying = count_down(simd, countdown, dying, without(live, next), field.states);
                        live = next;
                    }
                    let mut changed = store(simd, target, place, either(live, dying));
                    for (&bits, [_, plane]) in countdown.iter().zip(&mut field.countdowns) {
                        changed |= store(simd, plane, place, bits);
                    }
                    wake(simd, waking, place, changed);
                }
            }
            field.layers.swap(0, 1);
            field.countdowns.iter_mut().for_each(|planes| planes.swap(0, 1));
            field.awake.swap(0, 1);
            field.time += u64::from(generations);
        }
    }
}

/// Takes 1 off the countdowns of the `dying`, and starts those of the cells that `died`. Gives the cells that now have one.
#[inline(always)]
fn count_down<S: Simd>(
    simd: S,
    countdown: &mut [Window<S>],
    dying: Window<S>,
    died: Window<S>,
    states: u16,
) -> Window<S> {
    let (mut borrow, mut still_dying) = (dying, [u32x8::splat(simd, 0); 4]);
    for (bit, rows) in countdown.iter_mut().enumerate() {
        let at_start = u32x8::splat(simd, if (states - 2) >> bit & 1 == 1 { u32::MAX } else { 0 });
        for row in 0..4 {
            let less_one = rows[row] ^ borrow[row];
            borrow[row] &= less_one;
            rows[row] = less_one | died[row] & at_start;
            still_dying[row] |= rows[row];
        }
    }
    still_dying
}

#[inline(always)]
fn either<S: Simd>(a: Window<S>, b: Window<S>) -> Window<S> {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

#[inline(always)]
fn without<S: Simd>(a: Window<S>, b: Window<S>) -> Window<S> {
    [a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]]
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ahash::HashMap;

    use super::*;
    use crate::geometry::Rect;
    use crate::kernel::Kernel;
    use crate::search::Symmetry;
    use crate::small::field::SLEEP_PERIOD;
    use crate::small::set_bits;
    use crate::{Rule, step_states};

    fn states(field: &Field) -> HashMap<Cell, u8> {
        let mut words = Vec::new();
        field.list_words(&mut words);
        let cells =
            |Word { x, y, bits }| set_bits(bits.into()).map(move |i| Cell::new(i64::from(x) + i as i64, y.into()));
        words.into_iter().flat_map(cells).map(|cell| (cell, field.with_state(cell).state)).collect()
    }

    #[test]
    fn dying_cells_run_as_the_plain_step_has_them() {
        let rules = ["23/3/3", "345/2/4", "3457/357/5", "345/3/6", "12/2-a/19", "13/24/3H", "2345/3/256"];
        for rule in rules.map(|rule| rule.parse::<Rule>().unwrap()) {
            // It lies across the edges of a band and a strip, and has cells that are about to be 0.
            let soup = Symmetry::default().soup("test", &Rule::LIFE).into_iter().zip(0..);
            let state = |index: u16| if index % 4 == 0 { rule.states() - 1 - index % (rule.states() - 2) } else { 1 };
            let soup: Vec<_> = soup
                .map(|(cell, index)| StateCell { place: cell.shifted(472, 520), state: state(index) as u8 })
                .collect();
            let mut expected: HashMap<Cell, u8> = soup.iter().map(|cell| (cell.place, cell.state)).collect();
            for _ in 0..3 * SLEEP_PERIOD + 3 {
                expected = step_states(&expected, &rule).unwrap();
            }
            for kernel in Kernel::every_variant(&rule) {
                let mut field = Field::new(Arc::new(kernel));
                for _ in 0..2 {
                    field.clear();
                    field.add(soup.iter().copied(), Rect::around(soup.iter().map(|cell| cell.place)));
                    field.advance(3 * SLEEP_PERIOD);
                    field.wake_all();
                    (0..3).for_each(|_| field.step());
                    assert_eq!(states(&field), expected, "{rule}");
                }
            }
        }
    }
}
