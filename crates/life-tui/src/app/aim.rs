//! Where the camera starts for a pattern, and the fits that are made again unless the user moves it first.

use life_core::{Bounds, Document, Rule};

use crate::sim::Frame;
use crate::view::{Framing, Tracking, View, Zoom};

/// A pattern this many times smaller than its grid is fitted alone, unless the whole grid can show single cells.
const SPECK: i32 = 4;

pub struct Fits {
    /// The square that the user asked to see around the first pattern.
    square: Option<Bounds>,
    /// The fit to the first pattern.
    first: Option<Framing>,
    /// A fit that was made before the frames had caught up.
    early: Option<Framing>,
}

impl Fits {
    /// Aims the view at the first pattern.
    pub fn new(view: &mut View, document: &Document, bounds: Option<&Bounds>, square: Option<Bounds>) -> Self {
        aim_at_document(view, document, bounds);
        if let Some(square) = &square {
            aim_at_square(view, square, &document.snapshot.rule, bounds);
        }
        let is_fitted = document.camera.is_none() || square.is_some();
        Self { square, first: is_fitted.then(|| view.camera.clone()), early: None }
    }

    /// The square to mark on the canvas.
    pub fn square(&self, frame: &Frame) -> Option<&Bounds> {
        self.square.as_ref().filter(|_| frame.pattern_id == 0)
    }

    /// Fits the first pattern again if the camera has not moved since, and returns whether it did.
    pub fn repeat_first(&mut self, view: &mut View, frame: &Frame) -> bool {
        if self.first.as_ref() != Some(&view.camera) || frame.pattern_id != 0 {
            return false;
        }
        match &self.square {
            Some(square) => aim_at_square(view, square, &frame.rule, frame.bounds.as_ref()),
            None => aim_at_cells(view, &frame.rule, frame.bounds.as_ref()),
        }
        self.first = Some(view.camera.clone());
        true
    }

    pub fn note_fit(&mut self, view: &View, is_early: bool) {
        self.early = is_early.then(|| view.camera.clone());
    }

    /// Whether the view is still that of an early fit, which is then forgotten.
    pub fn take_early(&mut self, view: &View) -> bool {
        self.early.take().is_some_and(|camera| camera == view.camera)
    }
}

/// Aims at a document that has just been loaded: as it was saved, or at the whole of its grid or pattern.
pub fn aim_at_document(view: &mut View, document: &Document, bounds: Option<&Bounds>) {
    view.tracking = Tracking::Fixed;
    view.is_hexagonal = document.snapshot.rule.is_hexagonal();
    match &document.camera {
        Some(camera) => view.camera = camera.into(),
        None => aim_at_cells(view, &document.snapshot.rule, bounds),
    }
}

fn aim_at_cells(view: &mut View, rule: &Rule, bounds: Option<&Bounds>) {
    let grid = grid_and_edge(rule);
    match grid.as_ref().or(bounds) {
        Some(bounds) => view.fit(bounds, Zoom::BLOCKS),
        None => view.camera = Framing::default(),
    }
    if let Some((grid, bounds)) = grid.zip(bounds) {
        let is_speck = bounds.width().max(bounds.height()) * SPECK < grid.width().max(grid.height());
        if is_speck && view.camera.zoom.scale() > 0 {
            view.fit(bounds, Zoom::BLOCKS);
        }
    }
}

/// A bounded grid is never cut, because its cells go everywhere.
fn aim_at_square(view: &mut View, square: &Bounds, rule: &Rule, bounds: Option<&Bounds>) {
    view.fit_square(square, bounds.filter(|_| rule.grid().is_none()));
}

fn grid_and_edge(rule: &Rule) -> Option<Bounds> {
    let grid = rule.grid()?;
    let (columns, rows) = (grid.columns()?, grid.rows()?);
    Some(Bounds::new(columns.start() - 1, columns.end() + 1, rows.start() - 1, rows.end() + 1))
}
