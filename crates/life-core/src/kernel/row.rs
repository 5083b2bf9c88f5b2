//! A row of cells with its sideways sums, which three rows of the next generation share.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Many cells at once, one in each bit.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>> Bits for V {}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub(crate) ones: V,
    pub(crate) twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub(crate) fn of_two(a: V, b: V) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    /// Adds one more bit to a sum of two.
    #[inline(always)]
    pub(crate) fn plus(self, bit: V) -> Self {
        Self { ones: self.ones ^ bit, twos: self.twos | self.ones & bit }
    }
}

/// The binary digits of the total, lowest first.
#[inline(always)]
pub(super) fn count<V: Bits>(a: Sum<V>, b: Sum<V>, c: Sum<V>) -> [V; 4] {
    let Sum { ones, twos: carry } = Sum::of_two(a.ones, b.ones).plus(c.ones);
    let pairs = Sum::of_two(a.twos, b.twos).plus(c.twos);
    let Sum { ones: twos, twos: carry } = Sum::of_two(pairs.ones, carry);
    let Sum { ones: fours, twos: eights } = Sum::of_two(pairs.twos, carry);
    [ones, twos, fours, eights]
}

/// Each circuit reads a few of these fields, and the compiler drops the work for the rest.
#[derive(Clone, Copy)]
pub(crate) struct Row<V> {
    /// Each cell's west neighbor, itself and its east neighbor.
    pub(crate) cells: [V; 3],
    /// West and east.
    pub(crate) sides: Sum<V>,
    /// West, itself and east.
    pub(crate) all: Sum<V>,
    /// Whether those three add up to 1 or 2.
    pub(crate) is_mixed: V,
}

impl<V: Bits> Row<V> {
    #[inline(always)]
    pub(crate) fn new(west: V, center: V, east: V) -> Self {
        Self::with_differences([west, center, east], west ^ center, center ^ east)
    }

    /// A row that lies within one lane, whose first and last cells come out wrong. It saves a gate.
    #[inline(always)]
    pub(crate) fn in_lane(cells: V) -> Self
    where
        V: Shl<u32, Output = V> + Shr<u32, Output = V>,
    {
        let west = cells << 1;
        let differs_from_west = west ^ cells;
        Self::with_differences([west, cells, cells >> 1], differs_from_west, differs_from_west >> 1)
    }

    #[inline(always)]
    fn with_differences(cells: [V; 3], differs_from_west: V, differs_from_east: V) -> Self {
        let [west, _, east] = cells;
        let ones = west ^ differs_from_east;
        let is_mixed = differs_from_west | differs_from_east;
        Self { cells, sides: Sum::of_two(west, east), all: Sum { ones, twos: ones ^ is_mixed }, is_mixed }
    }

    /// Moves every field between lanes in the same way.
    #[inline(always)]
    pub(crate) fn map(&self, shuffle: impl Fn(V) -> V) -> Self {
        let Self { cells: [west, center, east], sides, all, is_mixed } = *self;
        Self {
            cells: [shuffle(west), shuffle(center), shuffle(east)],
            sides: Sum { ones: shuffle(sides.ones), twos: shuffle(sides.twos) },
            all: Sum { ones: shuffle(all.ones), twos: shuffle(all.twos) },
            is_mixed: shuffle(is_mixed),
        }
    }
}
