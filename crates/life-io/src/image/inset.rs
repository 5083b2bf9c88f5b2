//! Fills the empty corners of a much shrunken picture with magnified views of its densest places.

use life_core::{Bitmap, Bounds, Ink, Int, Pattern, Rule};

use super::inks::{GROUND, Inks, OUTLINE};
use super::layout::Layout;
use super::rasterize::Rasterizer;
use super::{Scale, Style};

const MOST_INSETS: usize = 2;
/// Below 2^this cells to a pixel, a picture shows its detail well enough.
const LEAST_SCALE: u32 = 6;
/// The dots that an inset takes in on each side of a dense one.
const RADIUS: i64 = 6;
/// The pixels between an inset and the picture's edge.
const BORDER: i64 = 8;

/// A column and a row.
type Point = [i64; 2];

/// Adds insets where a corner is empty, and says how many.
pub(super) fn add(image: &mut Bitmap, pattern: &Pattern, layout: &Layout, inks: &Inks) -> u32 {
    let (width, height) = (i64::from(layout.viewport.width), i64::from(layout.viewport.height));
    let side = width.min(height) * 9 / 20 - BORDER;
    if layout.viewport.scale < LEAST_SCALE || layout.strips > 1 || layout.is_hexagonal || side < 8 * RADIUS {
        return 0;
    }
    let (right, bottom) = (width - side - BORDER, height - side - BORDER);
    let mut corners = vec![[BORDER, BORDER], [right, BORDER], [BORDER, bottom], [right, bottom]];
    corners.retain(|&corner| square(corner, side).all(|point| pixel(image, point).is_some_and(|ink| *ink == GROUND)));
    let spots = dense_spots(pattern, layout, side);
    let count = spots.len().min(corners.len());
    for spot in spots.into_iter().take(count) {
        let middle = |corner: Point| corner.map(|at| at + side / 2);
        corners.sort_by_key(|&corner| -distance(middle(corner), spot));
        let corner = corners.pop().unwrap_or_default();
        dashed_line(image, spot, middle(corner), RADIUS);
        outline(image, spot.map(|at| at - RADIUS - 1), 2 * RADIUS + 2);
        paste(image, corner, side, &surroundings(pattern, layout, spot), inks);
    }
    count as u32
}

/// The densest dots that are over `apart` from each other.
fn dense_spots(pattern: &Pattern, layout: &Layout, apart: i64) -> Vec<Point> {
    let (densities, width) = (pattern.density(&layout.viewport), i64::from(layout.viewport.width));
    let mut spots: Vec<Point> = Vec::new();
    for _ in 0..MOST_INSETS {
        let dots = (0..).map(|index| [index % width, index / width]).zip(&densities);
        let fresh =
            dots.filter(|&(dot, &density)| density > 0.0 && spots.iter().all(|&spot| distance(dot, spot) > apart));
        let densest = fresh.max_by(|a, b| a.1.total_cmp(b.1)).map(|(dot, _)| dot);
        spots.extend(densest);
    }
    spots
}

/// The cells under the dots around `[column, row]`.
fn surroundings(pattern: &Pattern, layout: &Layout, [column, row]: Point) -> Pattern {
    let span = |dot: Int| ((&dot - RADIUS) << layout.viewport.scale, ((dot + RADIUS + 1) << layout.viewport.scale) - 1);
    let ((left, right), (bottom, top)) = (span(&layout.viewport.left + column), span(&layout.viewport.top - row));
    pattern.clipped(&Bounds { left, right, bottom, top })
}

fn distance(a: Point, b: Point) -> i64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

fn square([left, top]: Point, side: i64) -> impl Iterator<Item = Point> {
    (top..top + side).flat_map(move |row| (left..left + side).map(move |column| [column, row]))
}

fn pixel(image: &mut Bitmap, [column, row]: Point) -> Option<&mut Ink> {
    let row = usize::try_from(row).ok().filter(|&row| row < image.height())?;
    image.row_mut(row).get_mut(usize::try_from(column).ok()?)
}

/// Marks a point, unless cells show there.
fn mark(image: &mut Bitmap, point: Point) {
    if let Some(ink @ &mut GROUND) = pixel(image, point) {
        *ink = OUTLINE;
    }
}

/// Leaves out the first `skipped` pixels.
fn dashed_line(image: &mut Bitmap, from: Point, to: Point, skipped: i64) {
    let length = distance(from, to);
    for step in (skipped + 1..length).filter(|step| step % 8 < 4) {
        mark(image, [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / length));
    }
}

fn outline(image: &mut Bitmap, [left, top]: Point, side: i64) {
    for along in 0..=side {
        for [column, row] in [[along, 0], [along, side], [0, along], [side, along]] {
            mark(image, [left + column, top + row]);
        }
    }
}

/// Draws the pattern in the middle of a cleared and outlined square, which lies inside the image.
fn paste(image: &mut Bitmap, corner: Point, side: i64, pattern: &Pattern, inks: &Inks) {
    let style = Style { scale: Some(Scale::Fit(side as u32 - 2)), region: pattern.bounds(), ..Style::default() };
    let Ok(layout) = Layout::new(None, &style, &Rule::LIFE) else { return };
    let view = Rasterizer::new(&layout, inks).bitmap(pattern, [0, 0]);
    let left = corner[0] as usize + (side as usize - view.width()) / 2;
    let top = corner[1] as usize + (side as usize - view.height()) / 2;
    image.fill_square(&image.area(), corner, side, GROUND);
    for y in 0..view.height() {
        image.row_mut(top + y)[left..][..view.width()].copy_from_slice(view.row(y));
    }
    outline(image, corner, side - 1);
}
