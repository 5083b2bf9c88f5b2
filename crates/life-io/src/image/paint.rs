//! Turns a pattern into pixels, each an index into a palette.

use life_core::theme::Shading;
use life_core::{Pattern, Viewport};

use super::hexagonal::{self, Tiling};
use super::layout::Layout;
use super::palette::{FAINTEST, GROUND, LINE, LIVE, Palette};

/// Cells of this many pixels or more have lines between them.
pub(super) const LINED_CELL: u32 = 5;

pub(super) struct Painter<'a> {
    layout: &'a Layout,
    palette: &'a Palette,
    /// It is taken from the first frame, so that an animation does not flicker.
    shading: Option<Shading>,
}

impl<'a> Painter<'a> {
    pub fn new(layout: &'a Layout, palette: &'a Palette) -> Self {
        Self { layout, palette, shading: None }
    }

    /// The pixels row by row from the top. A view of squares can be moved right and down by less than one dot.
    pub fn paint(&mut self, pattern: &Pattern, [right, down]: [u32; 2]) -> Vec<u8> {
        let Layout { viewport, magnification, .. } = self.layout;
        if let Some(tiling) = self.layout.tiling() {
            return self.paint_hexagons(pattern, tiling);
        }
        let (width, height) = (viewport.width + u32::from(right > 0), viewport.height + u32::from(down > 0));
        let dots = self.dots(pattern, &Viewport { width, height, ..viewport.clone() });
        let is_line = |pixel: u32| *magnification >= LINED_CELL && pixel % magnification == magnification - 1;
        let color = |x: u32, y: u32| match self.layout.source(x / magnification, y / magnification) {
            Some((column, row)) if column >= width || row >= height => GROUND,
            Some((column, row)) if !is_line(x) && !is_line(y) => dots[row as usize * width as usize + column as usize],
            _ => LINE,
        };
        let saved = self.layout.saved();
        (0..saved.height).flat_map(|y| (0..saved.width).map(move |x| color(x + right, y + down))).collect()
    }

    /// The color of each dot of the viewport, row by row from the top.
    pub fn dots(&mut self, pattern: &Pattern, viewport: &Viewport) -> Vec<u8> {
        if let Some(indexes) = &self.palette.states {
            return self.sample(viewport, |viewport| {
                let raster = &pattern.draw(viewport);
                let row = |row| (0..viewport.width).map(move |column| raster.state(column, row));
                let states = (0..viewport.height).flat_map(row);
                states.map(|state| *indexes.get(usize::from(state)).unwrap_or(&indexes[1])).collect()
            });
        }
        let densities = self.sample(viewport, |viewport| pattern.density(viewport));
        let shading = *self.shading.get_or_insert_with(|| Shading::of(&densities));
        let shade = |density: f32| FAINTEST + (shading.shade(density) * f32::from(LIVE - FAINTEST)) as u8;
        densities.into_iter().map(|density| if density > 0.0 { shade(density) } else { GROUND }).collect()
    }

    fn sample<T: Copy>(&self, viewport: &Viewport, sample: impl Fn(&Viewport) -> Vec<T>) -> Vec<T> {
        if self.layout.is_hexagonal { hexagonal::sample(viewport, sample) } else { sample(viewport) }
    }

    fn paint_hexagons(&mut self, pattern: &Pattern, tiling: Tiling) -> Vec<u8> {
        let viewport = &self.layout.viewport;
        let dots = self.dots(pattern, viewport);
        let (width, height) = (i64::from(viewport.width), i64::from(viewport.height));
        let color = |x: u32, y: u32| {
            let cell @ (column, row) = tiling.cell_at(x, y);
            let is_at_border = || cell != tiling.cell_at(x + 1, y) || cell != tiling.cell_at(x, y + 1);
            if tiling.width >= LINED_CELL && is_at_border() {
                LINE
            } else if (0..width).contains(&column) && (0..height).contains(&row) {
                dots[(row * width + column) as usize]
            } else {
                GROUND
            }
        };
        let saved = self.layout.saved();
        (0..saved.height).flat_map(|y| (0..saved.width).map(move |x| color(x, y))).collect()
    }
}
