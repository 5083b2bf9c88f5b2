//! Cells with more than two states, whose rule is a two-state circuit with a few gates around it.
//!
//! Bit plane `i` holds bit `i` of every cell's state.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::batch::{self, Rows, StepRows};
use super::{Bits, Lanes};
use crate::rule::Family;
use crate::rule::truth_table::Arrangement;
use crate::{Overlay, Rule};

/// Enough for 256 states.
pub(crate) const MOST_PLANES: usize = 8;

/// What a rule does with its states, besides deciding which cells live.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum States {
    Two,
    /// State 1 is live. A cell that dies counts up through the other states, and cannot be born until it is 0 again.
    Generations {
        count: u16,
    },
    /// Odd states are live, and state 6 kills its neighbors.
    History {
        neighbors: Arrangement,
    },
}

impl States {
    /// `None` if bit planes cannot run the rule.
    pub(crate) fn of(rule: &Rule) -> Option<Self> {
        match *rule.family() {
            Family::LifeLike => Some(Self::Two),
            Family::Generations { states } => Some(Self::Generations { count: states }),
            Family::Overlay { overlay: Overlay::History, neighbors } => Some(Self::History { neighbors }),
            _ => None,
        }
    }

    /// How many bit planes the states take.
    pub(crate) fn planes(self) -> usize {
        match self {
            Self::Two => 1,
            Self::Generations { count } => (count - 1).ilog2() as usize + 1,
            Self::History { .. } => 3,
        }
    }

    /// Steps windows of this height by up to [`batch::MARGIN`] generations. `odd` is the parity of the first.
    ///
    /// More than two states need [`MOST_PLANES`] planes, of which those that they do not take are 0.
    #[inline(always)]
    pub(crate) fn advance<S: Simd, V: Lanes<S>>(
        self,
        planes: &mut [Rows<V>],
        step_rows: &mut StepRows<V>,
        height: usize,
        generations: usize,
        mut odd: bool,
    ) {
        let mut next = planes[0];
        for to_come in (0..generations).rev() {
            let rows = batch::needed_rows(height, to_come);
            let rows_read = rows.start - 1..rows.end + 1;
            // A few fixed numbers of planes let the compiler unroll the loops over them.
            match (self, self.planes()) {
                (Self::Two, _) => {}
                (Self::History { .. }, _) => find_ones(&planes[..1], rows_read, &mut next),
                (Self::Generations { .. }, ..=2) => find_ones(&planes[..2], rows_read, &mut next),
                (Self::Generations { .. }, count) => find_ones(&planes[..count], rows_read, &mut next),
            }
            step_rows(if self == Self::Two { &mut planes[0] } else { &mut next }, rows.clone(), odd);
            match (self, self.planes()) {
                (Self::Two, _) => {}
                (Self::History { neighbors }, _) => mark(planes, &mut next, rows, neighbors),
                (Self::Generations { count }, ..=2) => age::<S, V, 2>(planes, &next, rows, count),
                (Self::Generations { count }, ..=4) => age::<S, V, 4>(planes, &next, rows, count),
                (Self::Generations { count }, _) => age::<S, V, MOST_PLANES>(planes, &next, rows, count),
            }
            odd = !odd;
        }
    }
}

/// Finds the cells for which these planes make the number 1.
#[inline(always)]
fn find_ones<V: Bits>(planes: &[Rows<V>], rows: Range<usize>, ones: &mut Rows<V>) {
    for y in rows {
        let mut is_one = planes[0][y];
        for plane in &planes[1..] {
            is_one = is_one & !plane[y];
        }
        ones[y] = is_one;
    }
}

/// Under Generations, a birth, a death and a step of dying all add 1 to the state, which wraps round at `count`.
#[inline(always)]
fn age<S: Simd, V: Lanes<S>, const PLANES: usize>(
    planes: &mut [Rows<V>],
    next: &Rows<V>,
    rows: Range<usize>,
    count: u16,
) {
    let planes = &mut planes[..PLANES];
    let count_bits: [V; PLANES] = each_bit(next[0], count);
    for y in rows {
        let mut is_dying = planes[1][y];
        for plane in &planes[2..] {
            is_dying |= plane[y];
        }
        let mut carry = is_dying | planes[0][y] ^ next[y];
        let mut sum = [carry; PLANES];
        let mut differs_from_count = V::splat(carry.token(), 0);
        for bit in 0..PLANES {
            sum[bit] = planes[bit][y] ^ carry;
            carry &= planes[bit][y];
            differs_from_count |= sum[bit] ^ count_bits[bit];
        }
        for bit in 0..PLANES {
            planes[bit][y] = sum[bit] & differs_from_count;
        }
    }
}

/// Under History, a death takes 1 to 2, and 3 and 5 to 4. A birth takes 0 and 2 to 1, and 4 to 3.
#[inline(always)]
fn mark<S: Simd, V: Lanes<S>>(planes: &mut [Rows<V>], next: &mut Rows<V>, rows: Range<usize>, neighbors: Arrangement) {
    let [ones, twos, fours, ..] = planes else { unreachable!("History has three planes") };
    let mut sixes = V::splat(next[0].token(), 0);
    for y in rows.start - 1..rows.end + 1 {
        sixes |= twos[y] & fours[y];
    }
    if sixes.simd_eq(0).any_false() {
        kill_at_sixes([ones, twos, fours], next, rows.clone(), neighbors);
    }
    for y in rows {
        let changed = ones[y] ^ next[y];
        let (died, born) = (changed & ones[y], changed & next[y]);
        let was_marked = twos[y] | fours[y];
        ones[y] = next[y];
        twos[y] = twos[y] & !changed | died & !was_marked | born & fours[y];
        fours[y] = fours[y] & !changed | died & was_marked;
    }
}

/// Takes out of `next` the cells in state 6, and the live cells next to one.
#[inline(always)]
fn kill_at_sixes<S: Simd, V: Lanes<S>>(
    [ones, twos, fours]: [&Rows<V>; 3],
    next: &mut Rows<V>,
    rows: Range<usize>,
    neighbors: Arrangement,
) {
    let [sw, s, se, w, _, e, nw, n, ne] = each_bit(next[0], neighbors);
    for y in rows {
        let [below, sixes, above] = [twos[y - 1] & fours[y - 1], twos[y] & fours[y], twos[y + 1] & fours[y + 1]];
        let west = below & sw | sixes & w | above & nw;
        let east = below & se | sixes & e | above & ne;
        let is_next_to_six = west << 1 | below & s | above & n | east >> 1;
        next[y] &= !(sixes | ones[y] & is_next_to_six);
    }
}

/// For each of the lowest bits, a vector like `any` that has that bit in every cell.
#[inline(always)]
fn each_bit<S: Simd, V: Lanes<S>, const BITS: usize>(any: V, bits: u16) -> [V; BITS] {
    let mut vectors = [any; BITS];
    for (bit, vector) in vectors.iter_mut().enumerate() {
        *vector = V::splat(any.token(), if bits >> bit & 1 == 1 { u32::MAX } else { 0 });
    }
    vectors
}
