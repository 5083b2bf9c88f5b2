//! Places on the plane: x grows rightward and y upward.

mod orientation;

pub use self::orientation::Orientation;
use crate::Int;

/// One square of the universe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows rightward.
    pub x: i64,
    /// Grows upward.
    pub y: i64,
}

impl Cell {
    /// The cell at `(x, y)`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` up.
    #[must_use]
    pub const fn shifted(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

/// An occupied cell with its state. A [`Cell`] converts to one in state 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateCell {
    /// Where it is.
    pub place: Cell,
    /// Never 0.
    pub state: u8,
}

impl StateCell {
    pub(crate) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { place: self.place.shifted(dx, dy), ..self }
    }
}

impl From<Cell> for StateCell {
    fn from(place: Cell) -> Self {
        Self { place, state: 1 }
    }
}

/// A rectangle of cells that includes all four of its edges.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The least x.
    pub left: Int,
    /// The greatest x.
    pub right: Int,
    /// The least y.
    pub bottom: Int,
    /// The greatest y.
    pub top: Int,
}

impl Bounds {
    /// The rectangle with these edges.
    pub fn new(left: impl Into<Int>, right: impl Into<Int>, bottom: impl Into<Int>, top: impl Into<Int>) -> Self {
        Self { left: left.into(), right: right.into(), bottom: bottom.into(), top: top.into() }
    }

    /// A square about the origin: a side of 5 covers -2..=2, and a side of 10 covers -5..=4.
    pub fn square(side: u64) -> Self {
        let low = -Int::from(side / 2);
        let high = &low + side - 1;
        Self::new(&low, &high, &low, &high)
    }

    /// The number of columns.
    pub fn width(&self) -> Int {
        &self.right - &self.left + 1
    }

    /// The number of rows.
    pub fn height(&self) -> Int {
        &self.top - &self.bottom + 1
    }

    /// The same rectangle, if its coordinates fit in 64 bits.
    pub(crate) fn to_rect(&self) -> Option<Rect> {
        let low = Cell::new(self.left.to_i64()?, self.bottom.to_i64()?);
        let high = Cell::new(self.right.to_i64()?, self.top.to_i64()?);
        Some(Rect { low, high })
    }
}

/// [`Bounds`] in 64 bits, for inner loops. The caller keeps sums of coordinates from overflowing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    /// The bottom-left cell.
    pub low: Cell,
    /// The top-right cell.
    pub high: Cell,
}

impl Rect {
    /// The rectangle of this size whose bottom-left cell is `low`.
    pub fn sized(low: Cell, width: usize, height: usize) -> Self {
        Self { low, high: Cell::new(low.x + (width as i64 - 1), low.y + (height as i64 - 1)) }
    }

    /// The rectangle of one cell.
    pub(crate) fn at(cell: Cell) -> Self {
        Self { low: cell, high: cell }
    }

    /// The smallest rectangle around the cells; the origin alone if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().map(Self::at).reduce(Self::joined).unwrap_or(Self::at(Cell::new(0, 0)))
    }

    /// The smallest rectangle around the cells `(x + i, y)` for each bit `i`, if there are any.
    pub(crate) fn around_bits(x: i64, y: i64, bits: u32) -> Option<Self> {
        let last = bits.checked_ilog2()?;
        let first = bits.trailing_zeros();
        Some(Self { low: Cell::new(x + i64::from(first), y), high: Cell::new(x + i64::from(last), y) })
    }

    pub(crate) fn to_bounds(self) -> Bounds {
        Bounds::new(self.low.x, self.high.x, self.low.y, self.high.y)
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self {
            low: Cell::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Cell::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    /// The rectangle with `margin` more cells on each side.
    #[must_use]
    pub fn grown(self, margin: i64) -> Self {
        Self { low: self.low.shifted(-margin, -margin), high: self.high.shifted(margin, margin) }
    }

    /// The rectangle moved `dx` to the right and `dy` up.
    #[must_use]
    pub fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { low: self.low.shifted(dx, dy), high: self.high.shifted(dx, dy) }
    }

    /// The king's moves from one rectangle to the other; 0 if they overlap.
    pub(crate) fn distance(self, other: Self) -> i64 {
        let across = (self.low.x - other.high.x).max(other.low.x - self.high.x);
        let up = (self.low.y - other.high.y).max(other.low.y - self.high.y);
        across.max(up).max(0)
    }

    /// The longer side.
    pub fn extent(self) -> i64 {
        (self.high.x - self.low.x).max(self.high.y - self.low.y) + 1
    }

    /// Whether the cell is one of its own.
    pub fn contains(self, cell: Cell) -> bool {
        self.encloses(Self::at(cell))
    }

    /// Its cells, row by row from the bottom.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Cell::new(x, y)))
    }

    /// Whether all of the other is within it.
    pub fn encloses(self, other: Self) -> bool {
        self.joined(other) == self
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let share_columns = self.low.x <= other.high.x && other.low.x <= self.high.x;
        let share_rows = self.low.y <= other.high.y && other.low.y <= self.high.y;
        share_columns && share_rows
    }
}

/// A rectangle of dots, each a square of `2^scale` cells a side.
///
/// The dot at `(column, row)` covers the cells with `x >> scale == left + column` and `y >> scale == top - row`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Viewport {
    /// The position of the first column, in dots.
    pub left: Int,
    /// The position of the first row, in dots.
    pub top: Int,
    /// How many times the plane is halved: 0 gives each cell a dot.
    pub scale: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_square_reaches_further_on_the_negative_side() {
        assert_eq!(Bounds::square(5), Bounds::new(-2, 2, -2, 2));
        assert_eq!(Bounds::square(10), Bounds::new(-5, 4, -5, 4));
    }
}
