//! Maps cells to the pixels and characters of the canvas, and back, for one position of the camera.
//!
//! Pixels, characters and dots are counted from the top left, and may lie off the canvas.
//!
//! A hexagonal rule runs on the square grid without the north-east and south-west neighbors. Drawing each row half a
//! cell to the left of the row above puts the six others evenly around a cell. The viewport is then wider than the
//! canvas, which shows a slanted strip of it.

use std::ops::{Range, RangeInclusive};

use life_core::{Bounds, Int, Raster, Viewport};
use ratatui::layout::{Position, Size};

use super::{Canvas, Dot, Framing, Picture, Point, Zoom};
use crate::numbers;

const BRAILLE_POINTS: Size = Size::new(2, 4);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Projection {
    /// The dots to draw.
    pub viewport: Viewport,
    pub zoom: Zoom,
    pub is_hexagonal: bool,
    /// Whether the pixels are the terminal's own, rather than braille points.
    pub has_real_pixels: bool,
    /// The size of a character, in pixels.
    pub character: Size,
    /// The size of a dot, in pixels.
    pub dot: Size,
    /// How many characters of the canvas the dots fill.
    pub used: Size,
    /// How many dots fit in one row of the canvas.
    pub columns: u32,
}

impl Projection {
    pub fn new(&Framing { ref center, zoom }: &Framing, canvas: Canvas, is_hexagonal: bool) -> Self {
        let character = canvas.character_pixels.unwrap_or(BRAILLE_POINTS);
        let (dot, scale) = dot_and_scale(zoom, character);
        // How many dots fit along one side, and how many characters they fill.
        let along = |characters: u16, character: u16, dot: u16| {
            let [characters, character, dot] = [characters, character, dot].map(u32::from);
            let dots = (characters * character / dot).min(canvas.limit.unwrap_or(u32::MAX)).max(1);
            (dots, (dots * dot).div_ceil(character).min(characters) as u16)
        };
        let (columns, used_width) = along(canvas.size.width, character.width, dot.width);
        let (rows, used_height) = along(canvas.size.height, character.height, dot.height);

        let middle_row = (rows - 1) / 2;
        let (left_margin, margins) = if is_hexagonal { (middle_row / 2, rows / 2) } else { (0, 0) };
        let left = (&center.x >> scale) - columns / 2 - left_margin;
        let top = (&center.y >> scale) + middle_row;
        Self {
            viewport: Viewport { left, top, scale, width: columns + margins, height: rows },
            zoom,
            is_hexagonal,
            has_real_pixels: canvas.character_pixels.is_some(),
            character,
            dot,
            used: Size::new(used_width, used_height),
            columns,
        }
    }

    /// Pixels to cells, like the scale of a map.
    pub fn ratio(&self) -> String {
        format!("{}:{}", self.dot.height, numbers::power_of_two(self.viewport.scale))
    }

    /// The dots that are on screen, from something that draws the whole viewport.
    pub fn picture(&self, draw: impl FnOnce(&Viewport) -> Raster) -> Picture {
        self.cropped(Picture::drawn(self.viewport.clone(), draw))
    }

    /// A picture of the viewport, without the dots that are off screen.
    pub fn cropped(&self, picture: Picture) -> Picture {
        if !self.is_hexagonal {
            return picture;
        }
        let on_screen: Vec<_> = (0..self.viewport.height).map(|row| self.columns_on_screen(row as i32)).collect();
        picture
            .mapped(|column, row, dot| if on_screen[row as usize].contains(&(column as i32)) { dot } else { Dot::Dead })
    }

    /// The smallest rectangle around the cells on screen.
    pub fn visible(&self) -> Bounds {
        let Viewport { left, top, scale, width, height } = &self.viewport;
        let (past_right, bottom) = (left + *width, top - *height + 1);
        Bounds::new(left << *scale, (past_right << *scale) - 1, bottom << *scale, ((top + 1) << *scale) - 1)
    }

    /// The cell itself if it is on screen, and otherwise the nearest in the nearest row.
    pub fn nearest_on_screen(&self, cell: &Point) -> Point {
        let mut row_bounds = self.visible();
        let (first, last) = self.columns_on_screen(self.dot_of(&cell.clamped(&row_bounds)).1).into_inner();
        let Viewport { left, scale, .. } = &self.viewport;
        row_bounds.left = (left + first) << *scale;
        row_bounds.right = ((left + last + 1) << *scale) - 1;
        cell.clamped(&row_bounds)
    }

    pub fn shows(&self, bounds: &Bounds) -> bool {
        // On a hexagonal grid these two corners reach the furthest to either side.
        let corners = [Point::new(&bounds.left, &bounds.bottom), Point::new(&bounds.right, &bounds.top)];
        corners.iter().all(|corner| self.nearest_on_screen(corner) == *corner)
    }

    /// The cell under a character.
    pub fn cell_at(&self, character: Position) -> Point {
        let Viewport { left, top, scale, .. } = &self.viewport;
        let (across, down) = self.pixels_of(character.x.into(), character.y.into());
        let (column, row) = self.dot_at((across.start + across.end) / 2, (down.start + down.end - 1) / 2);
        // The last character of a row or column may reach past the last dot.
        let row = row.min(self.viewport.height as i32 - 1);
        let column = column.min(*self.columns_on_screen(row).end());
        let middle = (Int::from(1) << *scale) >> 1;
        Point::new(((left + column) << *scale) + &middle, ((top - row) << *scale) + &middle)
    }

    /// The column and row of the first character that shows a cell.
    pub fn character_of(&self, cell: &Point) -> (i32, i32) {
        let (column, row) = self.dot_of(cell);
        let (x, y) = self.corner_of(column, row);
        (x.div_euclid(self.character.width.into()), y.div_euclid(self.character.height.into()))
    }

    /// A test of whether the character at a column and row shows any part of `bounds`.
    pub fn showing(&self, bounds: &Bounds) -> impl Fn(i32, i32) -> bool + use<'_> {
        let (columns, rows) = self.dots_of(bounds);
        move |column, row| {
            let (across, mut down) = self.pixels_of(column, row);
            down.any(|y| {
                let ((first, row), (last, _)) = (self.dot_at(across.start, y), self.dot_at(across.end - 1, y));
                rows.contains(&row) && first < columns.end && last >= columns.start
            })
        }
    }

    /// The columns and rows in the viewport of the dots over `bounds`.
    pub fn dots_of(&self, bounds: &Bounds) -> (Range<i32>, Range<i32>) {
        let (left, top) = self.dot_of(&Point::new(&bounds.left, &bounds.top));
        let (right, bottom) = self.dot_of(&Point::new(&bounds.right, &bounds.bottom));
        (left..right + 1, top..bottom + 1)
    }

    /// The x and y of the pixels of a character.
    pub fn pixels_of(&self, column: i32, row: i32) -> (Range<i32>, Range<i32>) {
        let (width, height) = (i32::from(self.character.width), i32::from(self.character.height));
        (column * width..(column + 1) * width, row * height..(row + 1) * height)
    }

    /// The top left pixel of a dot.
    pub fn corner_of(&self, column: i32, row: i32) -> (i32, i32) {
        (column * i32::from(self.dot.width) - self.indent(row), row * i32::from(self.dot.height))
    }

    /// The column and row in the viewport of the dot at a pixel.
    pub fn dot_at(&self, x: i32, y: i32) -> (i32, i32) {
        let (x, y) = self.in_viewport(x, y);
        (x.div_euclid(self.dot.width.into()), y.div_euclid(self.dot.height.into()))
    }

    /// A pixel of the canvas, counted from the viewport's corner.
    pub fn in_viewport(&self, x: i32, y: i32) -> (i32, i32) {
        (x + self.indent(y.div_euclid(self.dot.height.into())), y)
    }

    /// A cell that is far off screen is brought nearer, so that its pixels fit in 32 bits.
    fn dot_of(&self, cell: &Point) -> (i32, i32) {
        const FAR: f64 = (1 << 19) as f64;
        let Viewport { left, top, scale, .. } = &self.viewport;
        let near = |dots: Int| dots.to_f64().clamp(-FAR, FAR) as i32;
        (near((&cell.x >> *scale) - left), near(top - (&cell.y >> *scale)))
    }

    /// The dots of a row that are at least partly on screen.
    fn columns_on_screen(&self, row: i32) -> RangeInclusive<i32> {
        let (indent, dot) = (self.indent(row), i32::from(self.dot.width));
        indent / dot..=(indent + self.columns as i32 * dot - 1) / dot
    }

    /// How many pixels of this row of the viewport lie to the left of the canvas.
    fn indent(&self, row: i32) -> i32 {
        let dot = i32::from(self.dot.width);
        match self.is_hexagonal {
            false => 0,
            true if self.has_real_pixels || self.zoom <= Zoom::BLOCKS => (row * dot) >> 1,
            // Half of a half block cannot be drawn, so every second row moves by a whole one.
            true => (row >> 1) * dot,
        }
    }
}

/// The size of a dot in pixels, and how many times the plane is halved for it.
///
/// Large cells cover whole characters, because a pointer's place is known only to the character. Each level further out
/// halves them, to the nearest whole pixel, until a dot is one pixel and has to cover more cells instead.
fn dot_and_scale(zoom: Zoom, character: Size) -> (Size, u32) {
    if let Some(doublings) = zoom.magnification().checked_sub(Zoom::BLOCKS.magnification()) {
        return (Size::new((2 * character.width) << doublings, character.height << doublings), 0);
    }
    let halvings = zoom.scale() + Zoom::BLOCKS.magnification() - zoom.magnification();
    let halved = |times: u32| (character.height + (1 << times >> 1)) >> times;
    let to_one_pixel = (1..).find(|&times| halved(times) <= 1).unwrap_or_default();
    let side = halved(halvings.min(to_one_pixel));
    (Size::new(side, side), halvings.saturating_sub(to_one_pixel))
}
