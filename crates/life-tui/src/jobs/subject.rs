//! Picks out the cells that a question or a copy is about.

use life_core::analysis::Analyzer;
use life_core::{Bounds, Control, Error, Pattern, Snapshot, Viewport};

use super::Subject;
use crate::view::{Picture, Point};

/// How far from the dot on screen to look, since a running object has moved on since it was drawn.
const SEARCH_RADIUS: u32 = 24;

impl Subject {
    /// The snapshot with nothing in it but the subject.
    pub(super) fn isolate(
        self,
        snapshot: Snapshot,
        analyzer: &Analyzer,
        control: &Control,
        memory: u64,
    ) -> Result<Snapshot, Error> {
        let pattern = match self {
            Self::Everything => return Ok(snapshot),
            Self::Selection(bounds) => snapshot.pattern.clipped(&bounds),
            Self::ObjectAt(dot) => {
                let Point { x, y } = occupied_cell_in(&snapshot.pattern, dot);
                let object = analyzer.object_near(&snapshot, &x, &y, SEARCH_RADIUS, control)?;
                with_states_of(&snapshot.pattern, &object.unwrap_or_default(), memory)?
            }
        };
        Ok(Snapshot { pattern, ..snapshot })
    }
}

/// An analysis takes the marks of an overlay off the live cells.
fn with_states_of(whole: &Pattern, object: &Pattern, memory: u64) -> Result<Pattern, Error> {
    let around = object.bounds().map(|bounds| whole.clipped(&bounds)).unwrap_or_default();
    around.intersection(object, memory)
}

/// Narrows a dot down to one of its occupied cells, a quarter at a time; to its middle if none is left.
fn occupied_cell_in(pattern: &Pattern, mut dot: Bounds) -> Point {
    for scale in (0..dot.width().bits() as u32 - 1).rev() {
        let quarters = Viewport { left: &dot.left >> scale, top: &dot.top >> scale, scale, width: 2, height: 2 };
        match Picture::drawn(quarters, |quarters| pattern.draw(quarters)).nearest(&Point::center_of(&dot)) {
            Some(quarter) => dot = quarter,
            None => break,
        }
    }
    Point::center_of(&dot)
}
