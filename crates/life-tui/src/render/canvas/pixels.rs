//! Paints the layers of the canvas in real pixels.

use std::ops::Range;

use life_core::theme::Colors;
use life_core::{Bitmap, Bounds, Ink, Int};
use ratatui::layout::Rect;

use super::inks::Inks;
use super::layers::{Layers, label};
use crate::graphics::Overlay;

/// Cells of this many pixels or more have lines between them.
const LINED_CELL: u16 = 5;
const CELLS_BETWEEN_STRONG_LINES: i32 = 10;

/// In pixels.
const DASH: i32 = 4;
const LEAST_CURSOR: i32 = 7;
const GLYPH: i32 = Bitmap::LETTER as i32;

#[derive(Clone, Copy)]
enum Stroke {
    Solid { thickness: i32 },
    Dashed,
}

/// Counts pixels from the corner of the canvas, and draws none outside it.
struct PixelCanvas<'a> {
    layers: &'a Layers<'a>,
    inks: Inks,
    bitmap: &'a mut Bitmap,
    across: Range<usize>,
    down: Range<usize>,
}

pub fn draw(layers: &Layers, colors: &Colors, area: Rect, pixels: &mut Overlay) {
    if area.is_empty() {
        return;
    }
    let (across, down) = pixels.area(area);
    let inks = Inks::new(colors, &layers.rule, &mut pixels.bitmap);
    pixels.bitmap.fill((across.clone(), down.clone()), inks.ground);
    let (outline, active) = (inks.outline, inks.active);
    let mut canvas = PixelCanvas { layers, inks, bitmap: &mut pixels.bitmap, across, down };
    canvas.cells();
    canvas.counts();
    let thin = Stroke::Solid { thickness: 1 };
    let bold = Stroke::Solid { thickness: 1 + i32::from(layers.projection.dot.height / 12) };
    for (bounds, ink, stroke) in [
        (&layers.grid, outline, thin),
        (&layers.square, outline, Stroke::Dashed),
        (&layers.selection, active, thin),
        (&layers.cursor, active, bold),
    ] {
        bounds.iter().for_each(|bounds| canvas.frame(bounds, ink, stroke));
    }
}

impl PixelCanvas<'_> {
    /// Works out one row of pixels for each row of dots, and repeats it.
    fn cells(&mut self) {
        let Layers { projection, grid, has_marks, .. } = self.layers;
        let (width, height) = (usize::from(projection.dot.width), i32::from(projection.dot.height));
        let is_lined = projection.dot.width >= LINED_CELL;
        let lined = grid.as_ref().map_or((0..i32::MAX, 0..i32::MAX), |grid| projection.dots_of(grid));
        let selected = self.layers.selection.as_ref().map(|bounds| projection.dots_of(bounds)).unwrap_or_default();
        // A cell's lines are to its right and below it.
        let [first_x, first_y] =
            [&projection.viewport.left + 1, -&projection.viewport.top].map(|start| place_between_strong_lines(&start));
        for row in 0..projection.viewport.height as i32 {
            let dots = self.dot_inks(row, &selected);
            let (x, y) = projection.corner_of(0, row);
            let mut pixels =
                if width == 1 { dots } else { dots.iter().flat_map(|&ink| std::iter::repeat_n(ink, width)).collect() };
            if !is_lined {
                self.rows(x, y..y + height, &pixels);
                continue;
            }
            let line = |column: i32, is_strong: bool| match *has_marks
                && lined.0.contains(&column)
                && lined.1.contains(&row)
            {
                true if is_strong && !projection.is_hexagonal => self.inks.strong_line,
                true => self.inks.line,
                false => self.inks.ground,
            };
            let is_strong_below = (first_y + row) % CELLS_BETWEEN_STRONG_LINES == 0;
            let mut below = pixels.clone();
            for (column, (cell, below)) in (0..).zip(pixels.chunks_mut(width).zip(below.chunks_mut(width))) {
                let is_strong_beside = (first_x + column) % CELLS_BETWEEN_STRONG_LINES == 0;
                cell[width - 1] = line(column, is_strong_beside);
                below.fill(line(column, is_strong_below));
                below[width - 1] = line(column, is_strong_below || is_strong_beside);
            }
            self.rows(x, y..y + height - 1, &pixels);
            self.rows(x, y + height - 1..y + height, &below);
        }
    }

    fn dot_inks(&self, row: i32, (selected_columns, selected_rows): &(Range<i32>, Range<i32>)) -> Vec<Ink> {
        let dots = self.layers.cells.row(row as u32);
        let mut inks: Vec<Ink> = dots.iter().map(|&dot| self.inks.of(dot)).collect();
        if selected_rows.contains(&row) {
            let columns = within(selected_columns.clone(), dots.len());
            columns.for_each(|column| inks[column] = self.inks.of_active(dots[column]));
        }
        let floating = self.layers.floating.iter().flat_map(|floating| floating.row(row as u32));
        for (ink, dot) in inks.iter_mut().zip(floating).filter(|(_, dot)| dot.is_occupied()) {
            *ink = self.inks.of_active(*dot);
        }
        inks
    }

    fn counts(&mut self) {
        let layers @ Layers { projection, counts: Some(_), .. } = self.layers else { return };
        let (width, height) = (i32::from(projection.dot.width) - 1, i32::from(projection.dot.height) - 1);
        let columns = 0..projection.viewport.width as i32;
        for (column, row) in
            (0..projection.viewport.height as i32).flat_map(|row| columns.clone().map(move |column| (column, row)))
        {
            let Some(count) = layers.count(column, row) else { continue };
            let (x, y) = projection.corner_of(column, row);
            let (fill, text) = match (count.is_live, count.will_live) {
                (true, true) => (None, self.inks.ground),
                (true, false) => (Some(self.inks.dying), self.inks.ground),
                (false, true) => (Some(self.inks.unborn), self.inks.newborn),
                (false, false) => (None, self.inks.outline),
            };
            fill.into_iter().for_each(|ink| self.fill(x..x + width, y..y + height, ink));
            self.text(&label(&count), (x + width / 2, y + height / 2), (height / (3 * GLYPH - 1)).max(1), text);
        }
    }

    /// Writes about a middle pixel, with each point of the font `size` pixels a side.
    fn text(&mut self, text: &str, (middle_x, middle_y): (i32, i32), size: i32, ink: Ink) {
        let (left, top) = (middle_x - text.len() as i32 * (GLYPH - 1) * size / 2, middle_y - (GLYPH - 1) * size / 2);
        let canvas = (self.across.clone(), self.down.clone());
        self.bitmap.write(&canvas, [left.into(), top.into()], text, size.into(), ink);
    }

    /// Draws along the outside of some cells, and further out if they would be too small to see.
    fn frame(&mut self, bounds: &Bounds, ink: Ink, stroke: Stroke) {
        let projection = &self.layers.projection;
        let (columns, rows) = projection.dots_of(bounds);
        let (width, height) = (i32::from(projection.dot.width), i32::from(projection.dot.height));
        let thickness = if let Stroke::Solid { thickness } = stroke { thickness } else { 1 };
        let margin = thickness.max((LEAST_CURSOR - columns.len().max(rows.len()) as i32 * height) / 2);
        // The lines to the right of the cells and below them are outside them already.
        let far_margin = margin - i32::from(projection.dot.width >= LINED_CELL);
        let (top, bottom) = (rows.start * height - margin, rows.end * height + far_margin);
        for y in within(top..bottom, self.down.len()).map(|y| y as i32) {
            let (first, _) = projection.corner_of(columns.start, (y / height).clamp(rows.start, rows.end - 1));
            let (left, right) = (first - margin, first + columns.len() as i32 * width + far_margin);
            let is_level = y < top + thickness || y >= bottom - thickness;
            let spans = if is_level { [left..right, 0..0] } else { [left..left + thickness, right - thickness..right] };
            let width = self.across.len();
            for x in spans.into_iter().flat_map(|span| within(span, width)).map(|x| x as i32) {
                let along = if is_level { x - left } else { y - top };
                if matches!(stroke, Stroke::Solid { .. }) || along / DASH % 2 == 0 {
                    self.fill(x..x + 1, y..y + 1, ink);
                }
            }
        }
    }

    /// Copies pixels into these rows. The first is at `x`, which is not positive.
    fn rows(&mut self, x: i32, down: Range<i32>, pixels: &[Ink]) {
        let projection = &self.layers.projection;
        let pixels = &pixels[x.unsigned_abs() as usize..];
        let dotted_width = projection.columns as usize * usize::from(projection.dot.width);
        let length = pixels.len().min(self.across.len()).min(dotted_width);
        for y in within(down, self.down.len()) {
            self.bitmap.row_mut(self.down.start + y)[self.across.start..][..length].copy_from_slice(&pixels[..length]);
        }
    }

    fn fill(&mut self, across: Range<i32>, down: Range<i32>, ink: Ink) {
        let placed = |range: Range<i32>, canvas: &Range<usize>| {
            let Range { start, end } = within(range, canvas.len());
            canvas.start + start..canvas.start + end
        };
        self.bitmap.fill((placed(across, &self.across), placed(down, &self.down)), ink);
    }
}

/// The part of a range that lies from 0 up to `length`.
fn within(range: Range<i32>, length: usize) -> Range<usize> {
    let clamped = |end: i32| (end.max(0) as usize).min(length);
    clamped(range.start)..clamped(range.end)
}

fn place_between_strong_lines(coordinate: &Int) -> i32 {
    let (_, place) = coordinate.div_mod_floor(&CELLS_BETWEEN_STRONG_LINES.into()).unwrap_or_default();
    place.to_f64() as i32
}
