//! Puts rows of cells on a raster, for the engines that keep no tree.

use super::raster::Surface;
use crate::geometry::Rect;
use crate::{Bounds, Cell, Viewport};

/// Draws rows of bits at 64-bit coordinates.
pub(crate) struct RowPlotter<S> {
    surface: S,
    width: u32,
    height: u32,
    /// At most 63: from there on, every 64-bit cell is under one of the four dots about the origin.
    scale: u32,
    left: i128,
    top: i128,
    /// The cells in view.
    pub(crate) visible: Rect,
}

impl<S: Surface> RowPlotter<S> {
    /// Draws with `plot`, unless the viewport lies wholly beyond 64-bit coordinates.
    pub(crate) fn draw(viewport: &Viewport, plot: impl FnOnce(&mut Self)) -> S {
        let Some(mut plotter) = Self::new(viewport) else { return S::blank(viewport) };
        plot(&mut plotter);
        plotter.surface
    }

    fn new(viewport: &Viewport) -> Option<Self> {
        let Viewport { left, top, width, height, .. } = viewport;
        let scale = viewport.scale.min(63);
        let visible = Bounds {
            left: (left << scale).max(i64::MIN.into()),
            right: (((left + *width) << scale) - 1).min(i64::MAX.into()),
            bottom: ((top - *height + 1) << scale).max(i64::MIN.into()),
            top: (((top + 1) << scale) - 1).min(i64::MAX.into()),
        };
        let visible = visible.to_rect()?;
        let (left, top) = (left.to_i128()?, top.to_i128()?);
        Some(Self { surface: S::blank(viewport), width: *width, height: *height, scale, left, top, visible })
    }

    /// Whether there is nothing more to draw in an area: it is out of view, or under one dot that is final.
    pub(crate) fn is_done(&self, area: Rect) -> bool {
        let Rect { low, high } = area;
        let out_of_view = !area.overlaps(self.visible);
        let one_dot = ((low.x ^ high.x) | (low.y ^ high.y)) >> self.scale == 0;
        out_of_view || one_dot && self.dot(low).is_some_and(|(column, row)| self.surface.is_final(column, row))
    }

    /// Draws the cells `(x + i, y + j)` for each bit `i` of `rows[j]`.
    pub(crate) fn add_rows(&mut self, x: i64, mut y: i64, mut rows: &[u32]) {
        while !rows.is_empty() {
            let band;
            (band, rows) = rows.split_at(self.cells_to_next_dot(y).min(rows.len()));
            self.add_band(x, y, band);
            y = y.wrapping_add(band.len() as i64);
        }
    }

    /// Draws rows that all lie under the same row of dots.
    fn add_band(&mut self, x: i64, y: i64, band: &[u32]) {
        let mut live_columns = band.iter().fold(0, |columns, row| columns | row);
        while live_columns != 0 {
            let first = live_columns.trailing_zeros();
            let cell = Cell::new(x + i64::from(first), y);
            let past_dot = u32::MAX.unbounded_shl(first + self.cells_to_next_dot(cell.x) as u32);
            let under_dot = live_columns & !past_dot;
            if let Some((column, row)) = self.dot(cell) {
                self.surface.add(column, row, band.iter().map(|bits| (bits & under_dot).count_ones()).sum(), 1);
            }
            live_columns &= past_dot;
        }
    }

    /// How many coordinates from this one on are under the same dot, up to the width of a row.
    fn cells_to_next_dot(&self, coordinate: i64) -> usize {
        let last_under_dot = coordinate | i64::MAX >> (63 - self.scale);
        last_under_dot.abs_diff(coordinate).min(31) as usize + 1
    }

    /// Draws the cells `(x + i, y)` in `states[i]`.
    pub(crate) fn add_states(&mut self, x: i64, y: i64, states: &[u8]) {
        for (offset, &state) in (0..).zip(states).filter(|&(_, &state)| state != 0) {
            if let Some((column, row)) = self.dot(Cell::new(x + offset, y)) {
                self.surface.add(column, row, 1, state);
            }
        }
    }

    fn dot(&self, cell: Cell) -> Option<(u32, u32)> {
        let column = u32::try_from(i128::from(cell.x >> self.scale) - self.left).ok()?;
        let row = u32::try_from(self.top - i128::from(cell.y >> self.scale)).ok()?;
        (column < self.width && row < self.height).then_some((column, row))
    }
}
