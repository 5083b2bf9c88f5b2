//! 32×32 windows side by side, one in each lane of a vector, so that no step has to move cells between lanes.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::transpose::transposed;
use super::{Circuit, Lanes, Row};

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 16;
/// The most generations that a batch runs, and so the cells that it spoils along each edge.
pub(crate) const MARGIN: usize = 4;
pub(crate) const HEIGHT: usize = 32;
/// The rows of a window after [`fold`]: half of its middle, with both margins.
pub(crate) const FOLDED_HEIGHT: usize = HEIGHT / 2 + MARGIN;

/// Bit `x` of lane `i` of element `y` is cell `(x, y)` of window `i`.
///
/// A circuit makes four rows at a time, so it may run into the two spare rows at the top.
pub(crate) type Rows<V> = [V; HEIGHT + 2];

/// [`step`] with its circuit.
pub(crate) type StepRows<'a, V> = dyn FnMut(&mut Rows<V>, Range<usize>, bool) + 'a;

/// The rows that a generation must make if `to_come` more will follow it.
#[inline(always)]
pub(super) fn needed_rows(height: usize, to_come: usize) -> Range<usize> {
    MARGIN - to_come..height - MARGIN + to_come
}

/// Steps the `needed` rows of two-state cells by one generation, in place. It may spoil two more above them.
#[inline(always)]
pub(crate) fn step<S: Simd, V: Lanes<S>>(
    rows: &mut Rows<V>,
    circuit: &mut impl Circuit<V>,
    needed: Range<usize>,
    odd: bool,
) {
    let (mut a, mut b) = (Row::in_lane(rows[needed.start - 1]), Row::in_lane(rows[needed.start]));
    for y in needed.step_by(4) {
        let rows = &mut rows[y..y + 5];
        let [c, d, e, f] = [Row::in_lane(rows[1]), Row::in_lane(rows[2]), Row::in_lane(rows[3]), Row::in_lane(rows[4])];
        rows[..4].copy_from_slice(&circuit.next(&[a, b, c, d, e, f], odd));
        (a, b) = (e, f);
    }
}

/// Puts each window, given as its rows in order, into its lane.
#[inline(always)]
pub(crate) fn fill<S: Simd, V: Lanes<S>>(simd: S, rows: &mut Rows<V>, windows: &[[u32x8<S>; 4]; MOST_LANES]) {
    for (y, four_rows) in (0..).step_by(4).zip(rows.as_chunks_mut::<4>().0) {
        let mut vectors = [V::splat(simd, 0); 4];
        for (lane, window) in windows[..V::LEN].iter().enumerate() {
            let four = u32x4::from_slice(simd, &window[y / 8].as_slice()[y % 8..][..4]);
            four.store_slice(&mut vectors[lane % 4].as_mut_slice()[lane / 4 * 4..][..4]);
        }
        *four_rows = transposed(simd, vectors);
    }
}

/// Gives each window in the first half of the lanes two lanes, for its bottom and its top. A batch that is half empty
/// then has fewer rows to step.
#[inline(always)]
pub(crate) fn fold<S: Simd, V: Lanes<S>>(rows: &mut Rows<V>) {
    for y in 0..FOLDED_HEIGHT {
        rows[y] = rows[y].zip_low(rows[y + HEIGHT - FOLDED_HEIGHT]);
    }
}

/// Undoes [`fold`] for the rows in the middle.
#[inline(always)]
pub(crate) fn unfold<S: Simd, V: Lanes<S>>(rows: &mut Rows<V>) {
    for y in needed_rows(FOLDED_HEIGHT, 0) {
        (rows[y], rows[y + HEIGHT - FOLDED_HEIGHT]) = rows[y].deinterleave(rows[y]);
    }
}

/// The 24 rows in the middle of each window, which no generation has spoiled.
pub(crate) struct Middles<'a, V>(&'a [[V; 4]; 6]);

impl<'a, V> Middles<'a, V> {
    /// Leaves the rows of no further use.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, rows: &'a mut Rows<V>) -> Self
    where
        V: Lanes<S>,
    {
        let middles = rows[MARGIN..].as_chunks_mut().0.first_chunk_mut().expect("a window has 32 rows");
        for four_rows in middles.iter_mut() {
            *four_rows = transposed(simd, *four_rows);
        }
        Self(middles)
    }

    /// Eight rows of one window, from row `MARGIN + 8 * third` on.
    #[inline(always)]
    pub(crate) fn eight_rows<S: Simd>(&self, simd: S, lane: usize, third: usize) -> u32x8<S>
    where
        V: Lanes<S>,
    {
        let [lower, upper] = [&self.0[2 * third][lane % 4], &self.0[2 * third + 1][lane % 4]];
        let lanes = lane / 4 * 4..lane / 4 * 4 + 4;
        u32x4::from_slice(simd, &lower.as_slice()[lanes.clone()])
            .combine(u32x4::from_slice(simd, &upper.as_slice()[lanes]))
    }
}
