//! What the canvas shows, whether it is drawn in characters or in pixels.

use life_core::{Bounds, NeighborCount, Rule};

use crate::app::{App, Mode};
use crate::view::{Dot, NeighborCounts, Picture, Projection, Tool};

/// From the bottom up.
pub struct Layers<'a> {
    pub projection: Projection,
    pub rule: Rule,
    /// Whether dead cells are marked, by points or by the lines between them.
    pub has_marks: bool,
    pub grid: Option<Bounds>,
    /// The one that the user asked for at the start.
    pub square: Option<Bounds>,
    pub selection: Option<Bounds>,
    /// The universe together with the floating paste.
    pub cells: Picture,
    pub floating: Option<Picture>,
    pub counts: Option<&'a NeighborCounts>,
    pub cursor: Option<Bounds>,
}

impl<'a> Layers<'a> {
    pub fn plain(cells: Picture, projection: Projection, rule: Rule) -> Self {
        Self {
            projection,
            rule,
            cells,
            has_marks: false,
            grid: None,
            square: None,
            selection: None,
            floating: None,
            counts: None,
            cursor: None,
        }
    }

    pub fn of(app: &'a App) -> Self {
        let (projection, rule) = (app.view.projection(), app.frame.rule.clone());
        let floating = app.editor.floating().map(|floating| floating.stamp.draw(&projection.viewport, &rule));
        let has_cursor = matches!(app.editor.mode(), Mode::Editing { .. } | Mode::Selecting { .. });
        let shows_counts = app.view.shows_counts() && !app.running && floating.is_none();
        let counts = app.frame.counts.as_ref().filter(|_| shows_counts);
        let mut cells = floating.iter().fold(app.picture(), |cells, floating| cells.painted(floating, Tool::Pen));
        if counts.is_some() {
            // The colors tell of the next generation instead of the last.
            cells = cells.mapped(|_, _, dot| Dot::of_state(dot.state()));
        }
        if projection.has_real_pixels && projection.viewport.scale > 0 {
            cells = cells.thickened_if_sparse();
        }
        Self {
            has_marks: true,
            // Its edge lies off screen along an axis on which it has none.
            grid: rule.grid().map(|grid| grid.bounds(&widened(&projection.visible()))),
            square: app.square().filter(|_| rule.grid().is_none()).cloned(),
            selection: app.selection().or(app.mark.clone().map(|mark| mark.bounds)),
            cursor: has_cursor.then(|| app.cursor.span(&app.cursor)),
            projection,
            rule,
            cells,
            floating,
            counts,
        }
    }

    /// That of a dot, if there is anything to tell of it. A cell that is just being drawn or erased has none yet.
    pub fn count(&self, column: i32, row: i32) -> Option<NeighborCount> {
        let count = self.counts?.get(&self.projection.viewport, column, row)?;
        let is_occupied = self.cells.dot(column, row).is_occupied();
        let is_current = self.rule.states() > 2 || count.is_live == is_occupied;
        (is_current && (count.is_live || count.neighbors > 0)).then_some(count)
    }
}

/// The neighbor count, and after it `+` for a birth or `-` for a death.
pub fn label(&NeighborCount { neighbors, is_live, will_live, .. }: &NeighborCount) -> String {
    let sign = match (is_live, will_live) {
        (false, true) => "+",
        (true, false) => "-",
        _ => "",
    };
    format!("{neighbors}{sign}")
}

fn widened(bounds: &Bounds) -> Bounds {
    let (width, height) = (bounds.width(), bounds.height());
    Bounds::new(&bounds.left - &width, &bounds.right + &width, &bounds.bottom - &height, &bounds.top + &height)
}
