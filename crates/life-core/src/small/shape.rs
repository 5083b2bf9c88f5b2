//! A small pattern without a place, and a bounded memory of what has been worked out about such patterns.

use std::borrow::Borrow;

use ahash::HashMap;

use super::bits::set_bits;
use crate::Cell;
use crate::geometry::Rect;

/// Bit `x` of row `y` is cell `(x, y)`. The first and last rows, and the first column, have live cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Box<[u64]>);

impl Shape {
    pub const MAX_WIDTH: i64 = 64;

    /// That of some cells, unless they are too far apart.
    pub fn of(cells: &[Cell]) -> Option<Self> {
        let Rect { low, high } =
            Some(Rect::around(cells.iter().copied())).filter(|it| it.extent() <= Self::MAX_WIDTH)?;
        let mut rows = vec![0; (high.y - low.y + 1) as usize];
        cells.iter().for_each(|cell| rows[(cell.y - low.y) as usize] |= 1 << (cell.x - low.x));
        Some(Self(rows.into()))
    }

    /// Moves rows that have live cells into the corner. Gives the rows of their shape, and where the corner was.
    pub fn trim(rows: &mut [u64]) -> (&[u64], Cell) {
        let left = rows.iter().fold(0, |columns, row| columns | row).trailing_zeros();
        let bottom = rows.iter().position(|&row| row != 0).expect("a shape has live cells");
        let top = rows.iter().rposition(|&row| row != 0).unwrap_or(bottom);
        let rows = &mut rows[bottom..=top];
        rows.iter_mut().for_each(|row| *row >>= left);
        (rows, Cell::new(left.into(), bottom as i64))
    }

    pub fn rows(&self) -> &[u64] {
        &self.0
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn cells_at(&self, corner: Cell) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.0).flat_map(move |(y, &row)| set_bits(row).map(move |x| corner.shifted(x as i64, y)))
    }

    pub fn rect_at(&self, corner: Cell) -> Rect {
        let width = self.0.iter().fold(0, |columns, row| columns | row).ilog2() + 1;
        Rect::sized(corner, width as usize, self.0.len())
    }
}

impl From<&[u64]> for Shape {
    /// The rows must be [trimmed](Shape::trim).
    fn from(rows: &[u64]) -> Self {
        Self(rows.into())
    }
}

impl Borrow<[u64]> for Shape {
    fn borrow(&self) -> &[u64] {
        &self.0
    }
}

/// Remembers a value for each shape, and forgets them all when it is full. The common ones come back at once.
pub(crate) struct ShapeCache<T> {
    values: HashMap<Shape, T>,
    bytes: usize,
}

impl<T> ShapeCache<T> {
    const MAX_BYTES: usize = 8 << 20;
    /// For the table's entry, and the allocator's headers.
    const BYTES_PER_ENTRY: usize = 128;

    pub fn new() -> Self {
        Self { values: HashMap::default(), bytes: 0 }
    }

    pub fn get(&self, rows: &[u64]) -> Option<&T> {
        self.values.get(rows)
    }

    /// `bytes` is what the value holds on the heap.
    pub fn insert(&mut self, shape: Shape, value: T, bytes: usize) {
        if self.bytes > Self::MAX_BYTES {
            self.values.clear();
            self.bytes = 0;
        }
        self.bytes += Self::BYTES_PER_ENTRY + size_of_val(shape.rows()) + bytes;
        self.values.insert(shape, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_starts_again() {
        let mut cache = ShapeCache::new();
        for row in [1, 3, 5, 7] {
            cache.insert(Shape::from(&[row][..]), row, ShapeCache::<u64>::MAX_BYTES / 2);
        }
        assert_eq!([1, 3, 5, 7].map(|row| cache.get(&[row]).copied()), [None, None, Some(5), Some(7)]);
    }
}
