//! Turns a pattern into pixels, each an index into a palette.

use life_core::theme::Shading;
use life_core::{Bitmap, Ink, Pattern, Viewport};

use super::hexagonal::{self, Tiling};
use super::inks::{FAINTEST, GROUND, Inks, LINE, LIVE};
use super::layout::Layout;

/// Cells of this many pixels or more have lines between them.
pub(super) const LINED_CELL: u32 = 5;

pub(super) struct Rasterizer<'a> {
    layout: &'a Layout,
    inks: &'a Inks,
    /// It is taken from the first frame, so that an animation does not flicker.
    shading: Option<Shading>,
}

impl<'a> Rasterizer<'a> {
    pub fn new(layout: &'a Layout, inks: &'a Inks) -> Self {
        Self { layout, inks, shading: None }
    }

    /// A view of squares can be moved right and down by `offset` pixels, which is less than one dot.
    pub fn bitmap(&mut self, pattern: &Pattern, offset: [u32; 2]) -> Bitmap {
        let pixels = match self.layout.tiling() {
            Some(tiling) => self.hexagons(pattern, tiling),
            None => self.squares(pattern, offset),
        };
        Bitmap::new(self.layout.pixels()[0] as usize, pixels, self.inks.palette.clone())
    }

    fn squares(&mut self, pattern: &Pattern, [right, down]: [u32; 2]) -> Vec<Ink> {
        let Layout { viewport, magnification, .. } = self.layout;
        let (width, height) = (viewport.width + u32::from(right > 0), viewport.height + u32::from(down > 0));
        let dots = self.dots(pattern, &Viewport { width, height, ..viewport.clone() });
        let is_line = |pixel: u32| *magnification >= LINED_CELL && pixel % magnification == magnification - 1;
        let color = |x: u32, y: u32| match self.layout.source(x / magnification, y / magnification) {
            Some((column, row)) if column >= width || row >= height => GROUND,
            Some((column, row)) if !is_line(x) && !is_line(y) => dots[row as usize * width as usize + column as usize],
            _ => LINE,
        };
        let [columns, rows] = self.layout.pixels();
        (0..rows).flat_map(|y| (0..columns).map(move |x| color(x + right, y + down))).collect()
    }

    /// The color of each dot of the viewport, row by row from the top.
    pub fn dots(&mut self, pattern: &Pattern, viewport: &Viewport) -> Vec<Ink> {
        let pattern = &self.layout.clip.as_ref().map_or_else(|| pattern.clone(), |region| pattern.clipped(region));
        if let Some(inks) = &self.inks.states {
            return self.sample(viewport, |viewport| {
                let raster = &pattern.draw(viewport);
                let row = |row| (0..viewport.width).map(move |column| raster.state(column, row));
                let states = (0..viewport.height).flat_map(row);
                states.map(|state| *inks.get(usize::from(state)).unwrap_or(&inks[1])).collect()
            });
        }
        let densities = self.sample(viewport, |viewport| pattern.density(viewport));
        let shading = *self.shading.get_or_insert_with(|| Shading::of(&densities));
        let shade = |density: f32| FAINTEST - (shading.shade(density) * f32::from(FAINTEST - LIVE)) as Ink;
        densities.into_iter().map(|density| if density > 0.0 { shade(density) } else { GROUND }).collect()
    }

    fn sample<T: Copy>(&self, viewport: &Viewport, sample: impl Fn(&Viewport) -> Vec<T>) -> Vec<T> {
        if self.layout.is_hexagonal { hexagonal::sample(viewport, sample) } else { sample(viewport) }
    }

    fn hexagons(&mut self, pattern: &Pattern, tiling: Tiling) -> Vec<Ink> {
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
        let [columns, rows] = self.layout.pixels();
        (0..rows).flat_map(|y| (0..columns).map(move |x| color(x, y))).collect()
    }
}
