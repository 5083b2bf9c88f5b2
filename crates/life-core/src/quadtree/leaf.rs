//! The 16×16 square of bits at the bottom of a quadtree.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use super::LEAF_LEVEL;
use crate::Int;

/// Bit `x` of `rows[y]` is cell `(x, y)`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) rows: [u16; 16],
}

impl Leaf {
    pub(crate) const SIDE: usize = 16;
    pub(crate) const EMPTY: Self = Self { rows: [0; 16] };

    /// The leaf whose row `y` is `row(y)`.
    pub(crate) fn from_rows(row: impl FnMut(usize) -> u16) -> Self {
        Self { rows: from_fn(row) }
    }

    /// The leaf that starts at `(x, y)` within the square of four leaves.
    pub(crate) fn within(quad: &[Self; 4], x: usize, y: usize) -> Self {
        Self::from_rows(|row| {
            let (west, row) = ((y + row) / Self::SIDE * 2, (y + row) % Self::SIDE);
            ((u32::from(quad[west].rows[row]) | u32::from(quad[west + 1].rows[row]) << Self::SIDE) >> x) as u16
        })
    }

    /// How far into its leaf a coordinate lies.
    pub(crate) fn offset_of(coordinate: &Int) -> usize {
        (0..LEAF_LEVEL).map(|bit| usize::from(coordinate.bit(bit)) << bit).sum()
    }

    pub(crate) fn is_live(&self, x: usize, y: usize) -> bool {
        self.rows[y] >> x & 1 == 1
    }

    pub(crate) fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Bit `x` is set where column `x` has an occupied cell.
    pub(crate) fn live_columns(&self) -> u16 {
        self.rows.iter().fold(0, |columns, row| columns | row)
    }

    /// Bit `y` is set where row `y` has an occupied cell.
    pub(crate) fn live_rows(&self) -> u16 {
        self.rows.iter().rev().fold(0, |rows, &row| rows << 1 | u16::from(row != 0))
    }

    pub(crate) fn transposed(&self) -> Self {
        Self::from_rows(|x| self.rows.iter().rev().fold(0, |column, row| column << 1 | row >> x & 1))
    }

    fn words(&self) -> [u128; 2] {
        from_fn(|half| self.rows[8 * half..][..8].iter().rev().fold(0, |word, &row| word << 16 | u128::from(row)))
    }
}

impl Hash for Leaf {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().into_iter().for_each(|word| hasher.write_u128(word));
    }
}
