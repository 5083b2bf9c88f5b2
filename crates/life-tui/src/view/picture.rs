//! The dots of a viewport, which can be shifted, rescaled and painted on.

use std::ops::Range;

use life_core::theme::Shading;
use life_core::{Bounds, Int, Raster, Viewport};

use super::{Dot, Point, SHADES, Tool};

/// A picture is sparse if at most one in this many dots is occupied.
const SPARSE: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    viewport: Viewport,
    /// Row by row from the top.
    dots: Vec<Dot>,
}

impl Picture {
    pub fn drawn(viewport: Viewport, draw: impl FnOnce(&Viewport) -> Raster) -> Self {
        Self { dots: draw(&viewport).states().iter().map(|&state| Dot::of_state(state)).collect(), viewport }
    }

    /// From the density under each dot.
    pub fn shaded(viewport: Viewport, densities: &[f32], shading: Shading) -> Self {
        let shaded = |density| Dot::Shaded((shading.shade(density) * f32::from(SHADES - 1) + 0.5) as u8);
        let dots = densities.iter().map(|&density| if density > 0.0 { shaded(density) } else { Dot::Dead });
        Self { dots: dots.collect(), viewport }
    }

    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    pub fn row(&self, row: u32) -> &[Dot] {
        let width = self.viewport.width as usize;
        &self.dots[row as usize * width..][..width]
    }

    /// Dead outside the picture.
    pub fn dot(&self, column: i32, row: i32) -> Dot {
        let is_inside = (column as u32) < self.viewport.width && (row as u32) < self.viewport.height;
        if is_inside { self.row(row as u32)[column as usize] } else { Dot::Dead }
    }

    /// The state of the dot over `cell`.
    pub fn state_at(&self, cell: &Point) -> u8 {
        let viewport = Viewport { left: cell.x.clone(), top: cell.y.clone(), scale: 0, width: 1, height: 1 };
        self.resampled(&viewport).dot(0, 0).state()
    }

    pub fn is_blank(&self) -> bool {
        !self.dots.iter().any(|dot| dot.is_occupied())
    }

    /// Changes each dot, given its column and row.
    pub fn mapped(mut self, change: impl Fn(u32, u32, Dot) -> Dot) -> Self {
        for (row, dots) in (0..).zip(self.dots.chunks_mut(self.viewport.width as usize)) {
            (0..).zip(dots).for_each(|(column, dot)| *dot = change(column, row, *dot));
        }
        self
    }

    /// Draws or erases the occupied dots of `shape`, a picture of the same viewport.
    pub fn painted(mut self, shape: &Self, tool: Tool) -> Self {
        for (dot, painted) in self.dots.iter_mut().zip(&shape.dots).filter(|(_, painted)| painted.is_occupied()) {
            *dot = if tool == Tool::Pen { *painted } else { Dot::Dead };
        }
        self
    }

    /// With each occupied dot two wide and two high, if there are so few that single pixels would be missed.
    pub fn thickened_if_sparse(mut self) -> Self {
        let most = self.dots.len() / SPARSE;
        let occupied: Vec<_> = self.live_dots().take(most + 1).collect();
        if occupied.len() > most {
            return self;
        }
        let Viewport { width, height, .. } = self.viewport;
        let index = |column: u32, row: u32| (row.min(height - 1) * width + column.min(width - 1)) as usize;
        for (column, row) in occupied {
            let dot = self.dots[index(column, row)];
            for beside in [index(column + 1, row), index(column, row + 1), index(column + 1, row + 1)] {
                self.dots[beside] = self.dots[beside].merged(dot);
            }
        }
        self
    }

    /// Marks the dots that were born or have died since `before`, as far as that picture reaches.
    pub fn since(mut self, before: &Self) -> Self {
        if self.viewport.scale == before.viewport.scale {
            let (columns, rows) = before.sources(&self.viewport);
            let known_rows = self.dots.chunks_mut(columns.len()).zip(rows).filter(|(_, rows)| !rows.is_empty());
            for (dots, rows) in known_rows {
                let earlier = before.row(rows.start);
                for (dot, columns) in dots.iter_mut().zip(&columns).filter(|(_, columns)| !columns.is_empty()) {
                    *dot = dot.since(earlier[columns.start as usize]);
                }
            }
        }
        self
    }

    /// The best guess at another viewport, which stands in until the universe has been drawn there.
    pub fn resampled(&self, to: &Viewport) -> Self {
        if self.viewport == *to {
            return self.clone();
        }
        let (columns, rows) = self.sources(to);
        let mut dots = Vec::with_capacity(columns.len() * rows.len());
        for same_rows in rows.chunk_by(PartialEq::eq) {
            let row = self.resampled_row(&columns, same_rows[0].clone());
            same_rows.iter().for_each(|_| dots.extend(&row));
        }
        Self { viewport: to.clone(), dots }
    }

    /// A dot for each range of columns, over these rows.
    fn resampled_row(&self, columns: &[Range<u32>], rows: Range<u32>) -> Vec<Dot> {
        let mut dots = vec![Dot::Dead; columns.len()];
        for row in rows {
            // Going by the sources passes over dead ones, which are most, at little cost.
            let mut column = 0;
            for (source, &dot) in (0..).zip(self.row(row)).filter(|(_, dot)| **dot != Dot::Dead) {
                column += columns[column..].iter().take_while(|sources| sources.end <= source).count();
                let covered = columns[column..].iter().take_while(|sources| sources.contains(&source)).count();
                dots[column..][..covered].iter_mut().for_each(|merged| *merged = merged.merged(dot));
            }
        }
        dots
    }

    /// For each column of another viewport and for each row, those of this picture that lie under it.
    fn sources(&self, to: &Viewport) -> (Vec<Range<u32>>, Vec<Range<u32>>) {
        let from = &self.viewport;
        // Along an axis on which `from` begins at `first`.
        let sources = |index: Int, first: &Int, length: u32| -> Range<u32> {
            let (first_cell, last_cell) = (&index << to.scale, ((index + 1) << to.scale) - 1);
            let source = |cell: Int| (cell >> from.scale) - first;
            let clamped = |source: Int| source.to_f64().clamp(0.0, length.into()) as u32;
            clamped(source(first_cell))..clamped(source(last_cell) + 1)
        };
        // -y - 1 counts rows downward, and commutes with the shifts.
        let (from_top, to_top) = (-&from.top - 1, -&to.top - 1);
        let columns = (0..to.width).map(|column| sources(&to.left + column, &from.left, from.width));
        let rows = (0..to.height).map(|row| sources(&to_top + row, &from_top, from.height));
        (columns.collect(), rows.collect())
    }

    /// The cells under the occupied dot that is nearest to `point`.
    pub fn nearest(&self, point: &Point) -> Option<Bounds> {
        let Viewport { left, top, scale, .. } = &self.viewport;
        let near = |dots: Int| dots.to_f64().clamp(-1e12, 1e12);
        let (x, y) = (near((&point.x >> *scale) - left), near(top - (&point.y >> *scale)));
        let distance = |&(column, row): &(u32, u32)| (f64::from(column) - x).powi(2) + (f64::from(row) - y).powi(2);
        let (column, row) = self.live_dots().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let corner = Point::new((left + column) << *scale, (top - row) << *scale);
        let last = (Int::from(1) << *scale) - 1;
        Some(corner.span(&corner.shifted(&last, &last)))
    }

    fn live_dots(&self) -> impl Iterator<Item = (u32, u32)> {
        let in_row =
            |row| (0..).zip(self.row(row)).filter(|(_, dot)| dot.is_occupied()).map(move |(column, _)| (column, row));
        (0..self.viewport.height).flat_map(in_row)
    }
}

#[cfg(test)]
mod tests {
    use life_core::Pattern;

    use super::*;

    #[test]
    fn zooming_in_magnifies_and_shifting_and_zooming_out_agree_with_a_fresh_drawing() {
        let soup = Pattern::random(&Bounds::new(-9, 4, -3, 6), 1, u64::MAX).unwrap();
        let draw = |viewport: Viewport| Picture::drawn(viewport, |viewport| soup.draw(viewport));
        let whole = draw(Viewport { left: (-12).into(), top: 9.into(), scale: 0, width: 24, height: 18 });
        let closer = Viewport { left: (-7).into(), top: 8.into(), scale: 0, width: 30, height: 9 };
        let coarse = draw(Viewport { left: (-3).into(), top: 1.into(), scale: 2, width: 4, height: 3 });
        for (column, row) in (0..30).flat_map(|column| (0..9).map(move |row| (column, row))) {
            let expected = coarse.dot(((column - 7) >> 2) + 3, 1 - ((8 - row) >> 2));
            assert_eq!(coarse.resampled(&closer).dot(column, row), expected, "{column}, {row}");
        }
        for scale in 0..5 {
            let other = Viewport { left: (-5).into(), top: 2.into(), scale, width: 11, height: 7 };
            assert_eq!(whole.resampled(&other), draw(other), "scale {scale}");
        }
    }
}
