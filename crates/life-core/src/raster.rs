//! What a screen shows of the plane: a viewport goes in, a raster of dots comes out.

use crate::geometry::Rect;
use crate::quadtree::{self, LowestStates, Quadtree, Root, Sample, lowest_state};
use crate::{Bounds, Cell, Int};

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

/// For each dot of a viewport: whether any cell under it lives, and in what state.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Raster {
    width: u32,
    height: u32,
    dots: Vec<u8>,
}

impl Raster {
    /// The raster whose dot at `(column, row)` has the state `state(column, row)`.
    pub fn from_fn(width: u32, height: u32, mut state: impl FnMut(u32, u32) -> u8) -> Self {
        let places = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        Self { width, height, dots: places.map(|(column, row)| state(column, row)).collect() }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether the dot is lit. Row 0 is the top; dots outside the raster are dark.
    pub fn get(&self, column: u32, row: u32) -> bool {
        self.state(column, row) != 0
    }

    /// The lowest state other than 0 under the dot, or 0 if the dot is dark.
    pub fn state(&self, column: u32, row: u32) -> u8 {
        if column < self.width && row < self.height { self.dots[self.index(column, row)] } else { 0 }
    }

    /// The [`state`](Self::state) of every dot, row by row from the top.
    pub fn states(&self) -> &[u8] {
        &self.dots
    }

    pub(crate) fn of_tree(tree: &impl Quadtree, root: Root, viewport: &Viewport) -> Self {
        let mut raster = Self::blank(viewport);
        let mut lowest_states = LowestStates::default();
        quadtree::sample(tree, root, viewport, |column, row, sample| match sample {
            Sample::Node { id, level } => raster.light(column, row, lowest_states.of(tree, id, level)),
            Sample::Cells { lowest_state, .. } => raster.light(column, row, lowest_state),
        });
        raster
    }

    fn light(&mut self, column: u32, row: u32, state: u8) {
        let index = self.index(column, row);
        self.dots[index] = lowest_state([self.dots[index], state]);
    }

    fn index(&self, column: u32, row: u32) -> usize {
        row as usize * self.width as usize + column as usize
    }
}

/// What a [`Painter`] adds cells to.
pub(crate) trait Surface {
    fn blank(viewport: &Viewport) -> Self;

    /// Adds cells that lie under one dot, given their number and their lowest state.
    fn add(&mut self, column: u32, row: u32, count: u32, state: u8);

    /// Whether no further cell could change the dot.
    fn is_final(&self, column: u32, row: u32) -> bool;
}

impl Surface for Raster {
    fn blank(&Viewport { width, height, .. }: &Viewport) -> Self {
        Self { width, height, dots: vec![0; width as usize * height as usize] }
    }

    fn add(&mut self, column: u32, row: u32, _: u32, state: u8) {
        self.light(column, row, state);
    }

    fn is_final(&self, column: u32, row: u32) -> bool {
        self.state(column, row) == 1
    }
}

/// The share of live cells under each dot. A dot with any is above 0, however sparse.
pub(crate) struct Densities {
    width: u32,
    share_of_cell: f32,
    dots: Vec<f32>,
}

impl Densities {
    pub(crate) fn add_share(&mut self, column: u32, row: u32, share: f32) {
        self.dots[row as usize * self.width as usize + column as usize] += share.max(f32::MIN_POSITIVE);
    }
}

impl Surface for Densities {
    fn blank(&Viewport { width, height, scale, .. }: &Viewport) -> Self {
        Self { width, share_of_cell: 0.25_f32.powf(scale as f32), dots: vec![0.0; width as usize * height as usize] }
    }

    fn add(&mut self, column: u32, row: u32, count: u32, _: u8) {
        self.add_share(column, row, count as f32 * self.share_of_cell);
    }

    fn is_final(&self, _: u32, _: u32) -> bool {
        false
    }
}

impl From<Densities> for Vec<f32> {
    fn from(densities: Densities) -> Self {
        densities.dots
    }
}

/// Draws rows of bits at 64-bit coordinates, for the engines that keep no tree.
pub(crate) struct Painter<S> {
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

impl<S: Surface> Painter<S> {
    /// Draws with `paint`, unless the viewport lies wholly beyond 64-bit coordinates.
    pub(crate) fn draw(viewport: &Viewport, paint: impl FnOnce(&mut Self)) -> S {
        let Some(mut painter) = Self::new(viewport) else { return S::blank(viewport) };
        paint(&mut painter);
        painter.surface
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
