//! Patterns listed cell by cell, in 64-bit coordinates.

use crate::geometry::Rect;
use crate::{Cell, Error, Pattern, Run};

/// Listed cells start no further than this from the origin, so that sums and differences of coordinates fit.
pub(crate) const MAX_COORDINATE: i64 = 1 << 60;

/// A cell whose state is not 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LiveCell {
    pub place: Cell,
    pub state: u8,
}

impl LiveCell {
    pub fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { place: self.place.shifted(dx, dy), ..self }
    }
}

pub(crate) fn list(pattern: &Pattern) -> Result<Vec<LiveCell>, Error> {
    Ok(live_cells(pattern)?.collect())
}

pub(crate) fn live_cells(pattern: &Pattern) -> Result<impl Iterator<Item = LiveCell>, Error> {
    let cells_of = |(run, state): (Run, u8)| {
        (0..run.length).map(move |index| LiveCell { place: Cell::new(run.x + index as i64, run.y), state })
    };
    Ok(pattern.state_runs()?.flat_map(cells_of))
}

pub(crate) fn pattern_of(cells: &[LiveCell]) -> Pattern {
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

pub(crate) fn rect_around(cells: &[LiveCell]) -> Rect {
    Rect::around(cells.iter().map(|cell| cell.place))
}

pub(crate) fn all_shifted(cells: &[LiveCell], dx: i64, dy: i64) -> Vec<LiveCell> {
    cells.iter().map(|cell| cell.shifted(dx, dy)).collect()
}

pub(crate) fn sorted(cells: impl IntoIterator<Item = LiveCell>) -> Vec<LiveCell> {
    let mut cells: Vec<LiveCell> = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}
