//! The dying cells of a Generations rule, which lie in bit planes beside the field's own layers.
//!
//! Those layers hold every cell that is not 0, so whatever asks only where cells are needs no planes. The planes hold
//! each cell's *countdown*, the lowest bit first: the generations until it is 0, which is none for a live cell.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::{Field, LANE_HEIGHT, Layer, MARGIN, STRIP_WIDTH, Word};
use crate::kernel::Bits;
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

/// Turns the occupied cells of a batch into the live ones, or back. `vectors` has the first lane of each.
#[inline(always)]
pub(super) fn toggle<S: Simd>(simd: S, cells: &mut Batch, countdowns: &[Batch], vectors: impl Iterator<Item = usize>) {
    for at in vectors {
        let (rows, dying): ([S::u32s; 4], _) = (cells.get(simd, at), dying_at(simd, countdowns, at));
        cells.set(at, [rows[0] ^ dying[0], rows[1] ^ dying[1], rows[2] ^ dying[2], rows[3] ^ dying[3]]);
    }
}

/// Finishes the generation from `live` to `next`: dying cells are not born, they count down, and those that died start to.
#[inline(always)]
pub(super) fn count_down<S: Simd>(
    simd: S,
    live: &Batch,
    next: &mut Batch,
    countdowns: &mut [Batch],
    vectors: impl Iterator<Item = usize>,
    states: u16,
) {
    for at in vectors {
        let mut borrow = dying_at(simd, countdowns, at);
        let lives = without(next.get(simd, at), borrow);
        let died = without(live.get(simd, at), lives);
        next.set(at, lives);
        for (bit, plane) in countdowns.iter_mut().enumerate() {
            let at_start = S::u32s::splat(simd, if (states - 2) >> bit & 1 == 1 { u32::MAX } else { 0 });
            let mut rows: [S::u32s; 4] = plane.get(simd, at);
            for row in 0..4 {
                let less_one = rows[row] ^ borrow[row];
                borrow[row] &= less_one;
                rows[row] = less_one | died[row] & at_start;
            }
            plane.set(at, rows);
        }
    }
}

#[inline(always)]
fn dying_at<S: Simd>(simd: S, countdowns: &[Batch], at: usize) -> [S::u32s; 4] {
    let mut dying = [S::u32s::splat(simd, 0); 4];
    for plane in countdowns {
        let [a, b, c, d]: [S::u32s; 4] = plane.get(simd, at);
        dying = [dying[0] | a, dying[1] | b, dying[2] | c, dying[3] | d];
    }
    dying
}

#[inline(always)]
fn without<V: Bits>(a: [V; 4], b: [V; 4]) -> [V; 4] {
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
            let state =
                |index: u16| if index.is_multiple_of(4) { rule.states() - 1 - index % (rule.states() - 2) } else { 1 };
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
