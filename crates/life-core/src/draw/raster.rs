//! What a screen shows of the plane: a viewport goes in, a raster of dots comes out.

use crate::Viewport;
use crate::quadtree::{self, LowestStates, Quadtree, Root, Sample, lowest_state};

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

/// What a [`RowPlotter`](super::rows::RowPlotter) adds cells to.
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

/// The share of occupied cells under each dot. A dot with any is above 0, however sparse.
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
