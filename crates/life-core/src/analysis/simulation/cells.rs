//! Patterns listed cell by cell, in 64-bit coordinates.

use crate::geometry::Rect;
pub(crate) use crate::geometry::StateCell;
use crate::{Cell, Error, Pattern, Run};

/// Listed cells start no further than this from the origin, so that sums and differences of coordinates fit.
pub(crate) const MAX_COORDINATE: i64 = 1 << 60;

pub(crate) fn list(pattern: &Pattern) -> Result<Vec<StateCell>, Error> {
    Ok(state_cells(pattern)?.collect())
}

pub(crate) fn state_cells(pattern: &Pattern) -> Result<impl Iterator<Item = StateCell>, Error> {
    let cells_of = |(run, state): (Run, u8)| {
        (0..run.length).map(move |index| StateCell { place: Cell::new(run.x + index as i64, run.y), state })
    };
    Ok(pattern.state_runs()?.flat_map(cells_of))
}

pub(crate) fn pattern_of(cells: &[StateCell]) -> Pattern {
    if cells.iter().all(|cell| cell.state == 1) {
        return cells.iter().map(|cell| cell.place).collect();
    }
    Pattern::from_states(cells.iter().map(|cell| (cell.place, cell.state)))
}

/// The pattern's bounds, if it has cells and they are all within [`MAX_COORDINATE`].
pub(crate) fn listable_rect(pattern: &Pattern) -> Option<Rect> {
    let listable = Rect::at(Cell::new(0, 0)).grown(MAX_COORDINATE);
    pattern.bounds()?.to_rect().filter(|&rect| listable.encloses(rect))
}

pub(crate) fn rect_around(cells: &[StateCell]) -> Rect {
    Rect::around(cells.iter().map(|cell| cell.place))
}

pub(crate) fn all_shifted(cells: &[StateCell], dx: i64, dy: i64) -> Vec<StateCell> {
    cells.iter().map(|cell| cell.shifted(dx, dy)).collect()
}

pub(crate) fn sorted(cells: impl IntoIterator<Item = StateCell>) -> Vec<StateCell> {
    let mut cells: Vec<StateCell> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}
