//! Chooses the character that shows some dots, at each magnification.

use ratatui::layout::Position;

use super::Theme;
use crate::view::{Dot, Picture, Projection, Zoom};

/// The bit of each braille point, row by row.
const BRAILLE: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/// The character that shows which of its eight points are set, of which some must be.
pub fn shape(points: [bool; 8], zoom: Zoom, theme: &Theme) -> char {
    let magnification = zoom.magnification();
    let is_full = magnification > 1 || points.iter().filter(|is_set| **is_set).count() > 4;
    match (points[..4].contains(&true), points[4..].contains(&true)) {
        _ if magnification == 0 && theme.has_braille() => braille(points),
        (true, false) => theme.block('▀', if magnification > 1 { '"' } else { '\'' }),
        (false, _) => theme.block('▄', '.'),
        (true, true) => theme.block('█', if is_full { '#' } else { ':' }),
    }
}

/// A character that shows where these points are and cannot be taken for live cells. A large cell's last half row is
/// left out.
pub fn faint_shape(points: [bool; 8], zoom: Zoom, theme: &Theme) -> Option<char> {
    match (points[0], points[6], zoom) {
        _ if theme.ascii => None,
        (true, true, Zoom::HALF_BLOCKS) => Some(':'),
        (true, false, Zoom::HALF_BLOCKS) => Some(theme.pick('˙', '\'')),
        (false, true, Zoom::HALF_BLOCKS) => Some('.'),
        (true, true, _) if zoom <= Zoom::BLOCKS => Some('░'),
        _ => None,
    }
}

/// The [`faint_shape`] of the part of a large cell that is in this character.
pub fn faint_fill(projection: &Projection, at: Position, theme: &Theme) -> Option<char> {
    faint_shape(dots_under(projection, at).map(|dot| dot.is_some()), projection.zoom, theme)
}

/// The dot at each point of a character, row by row.
pub fn dots(picture: &Picture, projection: &Projection, at: Position) -> [Dot; 8] {
    dots_under(projection, at).map(|dot| dot.map_or(Dot::Dead, |(column, row)| picture.dot(column, row)))
}

/// Whether this place holds the faint mark of a dead cell: one for each cell, where cells are large enough.
pub fn marks_a_cell(projection: &Projection, at: Position) -> bool {
    let Some(levels) = projection.zoom.magnification().checked_sub(2) else { return false };
    let (columns, rows) = (2 << levels, 1 << levels);
    let (x, y) = projection.in_viewport(2 * i32::from(at.x), 4 * i32::from(at.y));
    (x / 2) % columns == columns / 2 - 1 && (y / 4) % rows == (rows - 1) / 2
}

/// The column and row of the dot at each point. Large cells leave their last column and row of half blocks empty, so
/// that neighbors can be counted.
fn dots_under(projection: &Projection, at: Position) -> [Option<(i32, i32)>; 8] {
    let last = (1 << projection.zoom.magnification()) - 1;
    let is_gap = |pixel: i32| projection.zoom <= Zoom::LARGE && (pixel | 1) & last == last;
    let (across, down) = projection.pixels_of(at.x.into(), at.y.into());
    std::array::from_fn(|point| {
        let (x, y) = (across.start + point as i32 % 2, down.start + point as i32 / 2);
        let (viewport_x, viewport_y) = projection.in_viewport(x, y);
        (!is_gap(viewport_x) && !is_gap(viewport_y)).then(|| projection.dot_at(x, y))
    })
}

fn braille(points: [bool; 8]) -> char {
    let bits: u32 = points.iter().zip(BRAILLE).filter(|(is_set, _)| **is_set).map(|(_, bit)| bit).sum();
    char::from_u32(0x2800 + bits).unwrap_or(' ')
}
