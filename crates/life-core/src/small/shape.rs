//! A small pattern without a place, and a bounded memory of what has been worked out about such patterns.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

use ahash::HashMap;

use super::bits::set_bits;
use crate::geometry::Rect;
use crate::{Cell, StateCell};

/// Bit `x` of row `y` is cell `(x, y)`. The first and last rows, and the first column, have live cells.
///
/// Under a rule with dying states, these rows have all occupied cells, and as many rows follow for each bit of the
/// countdown: the generations until a dying cell is 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Shape {
    rows: Box<[u64]>,
    height: u32,
    states: u16,
}

/// How many bits a countdown takes.
pub(super) fn countdown_planes(states: u16) -> usize {
    (u16::BITS - (states - 2).leading_zeros()) as usize
}

impl StateCell {
    /// The cell whose countdown has these bits, the lowest first.
    pub(super) fn counting_down(place: Cell, bits: impl DoubleEndedIterator<Item = u64>, states: u16) -> Self {
        let countdown = bits.rev().fold(0, |countdown, bit| countdown << 1 | bit as u16);
        Self { place, state: if countdown == 0 { 1 } else { (states - countdown) as u8 } }
    }

    pub(super) fn countdown(self, states: u16) -> u16 {
        if self.state == 1 { 0 } else { states - u16::from(self.state) }
    }
}

impl Shape {
    pub const MAX_WIDTH: i64 = 64;

    /// The occupied rows must be [trimmed](Shape::trim).
    pub fn new(rows: impl Into<Box<[u64]>>, states: u16) -> Self {
        let rows = rows.into();
        Self { height: (rows.len() / (1 + countdown_planes(states))) as u32, rows, states }
    }

    /// That of some cells, unless they are too far apart.
    pub fn of(cells: &[impl Copy + Into<StateCell>], states: u16) -> Option<Self> {
        let cells = || cells.iter().map(|&cell| cell.into());
        let Rect { low, high } =
            Some(Rect::around(cells().map(|cell| cell.place))).filter(|it| it.extent() <= Self::MAX_WIDTH)?;
        let height = (high.y - low.y + 1) as usize;
        let mut rows = vec![0; height * (1 + countdown_planes(states))];
        for cell in cells() {
            let Cell { x, y } = cell.place.shifted(-low.x, -low.y);
            let planes = set_bits(u64::from(cell.countdown(states)) << 1 | 1);
            planes.for_each(|plane| rows[plane * height + y as usize] |= 1 << x);
        }
        Some(Self::new(rows, states))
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

    /// Those of all planes.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    fn occupied(&self) -> &[u64] {
        &self.rows[..self.height as usize]
    }

    pub fn population(&self) -> u64 {
        self.occupied().iter().map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn cells_at(&self, corner: Cell) -> impl Iterator<Item = Cell> {
        (0..).zip(self.occupied()).flat_map(move |(y, &row)| set_bits(row).map(move |x| corner.shifted(x as i64, y)))
    }

    pub fn states_at(&self, corner: Cell) -> impl Iterator<Item = StateCell> {
        self.cells_at(Cell::new(0, 0)).map(move |Cell { x, y }| {
            let row = |plane: usize| self.rows[(1 + plane) * self.height as usize + y as usize];
            let bits = (0..countdown_planes(self.states)).map(|plane| row(plane) >> x & 1);
            StateCell::counting_down(corner.shifted(x, y), bits, self.states)
        })
    }

    pub fn rect_at(&self, corner: Cell) -> Rect {
        let width = self.occupied().iter().fold(0, |columns, row| columns | row).ilog2() + 1;
        Rect::sized(corner, width as usize, self.height as usize)
    }
}

/// A cache is for one rule, under which the rows tell shapes apart.
impl Hash for Shape {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rows.hash(hasher);
    }
}

impl Borrow<[u64]> for Shape {
    fn borrow(&self) -> &[u64] {
        &self.rows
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
            cache.insert(Shape::new([row], 2), row, ShapeCache::<u64>::MAX_BYTES / 2);
        }
        assert_eq!([1, 3, 5, 7].map(|row| cache.get(&[row]).copied()), [None, None, Some(5), Some(7)]);
    }
}
