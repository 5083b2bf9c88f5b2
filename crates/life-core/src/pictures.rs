//! Patterns drawn as pictures, for tests.

use crate::{Cell, Orientation, Pattern};

/// Heads right and down.
pub(crate) const GLIDER: &[&str] = &[".O.", "..O", "OOO"];
/// Found by Bill Gosper in 1970.
pub(crate) const GOSPER_GUN: &[&str] = &[
    "........................O...........",
    "......................O.O...........",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO..............",
    "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........",
    "...........O...O....................",
    "............OO......................",
];

/// The picture with its top-left at `(x, y)`.
pub(crate) fn at(x: i64, y: i64, rows: &[&str]) -> Pattern {
    let cells = |(row, text): (usize, &&str)| -> Vec<_> {
        text.match_indices('O').map(|(column, _)| Cell::new(x + column as i64, y - row as i64)).collect()
    };
    rows.iter().enumerate().flat_map(cells).collect()
}

pub(crate) fn picture(rows: &[&str]) -> Pattern {
    at(0, 0, rows)
}

/// Turned or flipped about the lower left corner of the cell (0,0), so that a flip of x takes it to `-1 - x`.
pub(crate) fn turned(pattern: &Pattern, orientation: Orientation) -> Pattern {
    let Cell { x, y } = orientation.apply(Cell::new(1, 1));
    pattern.oriented(orientation, u64::MAX).unwrap().translated(&x.min(0).into(), &y.min(0).into(), u64::MAX).unwrap()
}
