//! The neighbor count and the fate of each cell on screen.

use life_core::{NeighborCount, Raster, Rule, Viewport};

#[derive(Debug, Clone)]
pub struct NeighborCounts {
    viewport: Viewport,
    cells: Vec<NeighborCount>,
}

impl NeighborCounts {
    pub fn new(viewport: Viewport, rule: &Rule, draw: impl Fn(&Viewport) -> Raster) -> Option<Self> {
        Some(Self { cells: NeighborCount::in_viewport(&viewport, rule, draw)?, viewport })
    }

    /// That of a dot of `viewport`, which may have moved since these were made.
    pub fn get(&self, viewport: &Viewport, column: i32, row: i32) -> Option<NeighborCount> {
        let Viewport { left, top, width, height, .. } = &self.viewport;
        let column = (&viewport.left - left + column).to_u64().filter(|&column| column < (*width).into())?;
        let row = (top - &viewport.top + row).to_u64().filter(|&row| row < (*height).into())?;
        Some(self.cells[(row * u64::from(*width) + column) as usize])
    }
}
