//! Where the camera starts for each pattern, and the fits that are made again unless the user moves it first.

use std::collections::BTreeMap;

use life_core::{Bounds, Document, Rule};

use crate::Listing;
use crate::jobs::Source;
use crate::sim::{Frame, Metadata};
use crate::view::{Framing, Point, Tracking, View, Zoom};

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

/// Where the user was in a pattern, and in the list that it came from.
pub struct Bookmark {
    pub camera: Framing,
    pub tracking: Tracking,
    pub cursor: Point,
    pub listing: Option<Listing<Source>>,
}

/// One for each pattern that the user has left, for an undo or a redo that returns to it.
pub struct Bookmarks {
    /// The pattern that the view is aimed at. None for one that was opened, and has had no frame yet.
    present: Option<usize>,
    left: BTreeMap<usize, Bookmark>,
}

impl Bookmarks {
    pub fn new() -> Self {
        Self { present: Some(0), left: BTreeMap::new() }
    }

    /// The view is about to be aimed at another pattern.
    pub fn leave(&mut self, here: Bookmark) {
        if let Some(pattern_id) = self.present.take() {
            self.left.insert(pattern_id, here);
        }
    }

    /// Where to go if an undo or a redo has led to another pattern. The frame must include the last open.
    pub fn note_frame(&mut self, here: Bookmark, view: &mut View, frame: &Frame) -> Option<Bookmark> {
        if self.present == Some(frame.pattern_id) {
            return None;
        }
        let was_just_aimed = self.present.is_none();
        self.leave(here);
        self.present = Some(frame.pattern_id);
        view.labels = frame.metadata.label_cells(&frame.generation);
        let kept = self.left.remove(&frame.pattern_id);
        if kept.is_some() || was_just_aimed {
            return kept;
        }
        aim_at_cells(view, &frame.rule, frame.bounds.as_ref());
        let (camera, tracking) = (view.camera.clone(), view.tracking.clone());
        Some(Bookmark { cursor: camera.center.clone(), camera, tracking, listing: None })
    }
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
        let tracking = view.tracking.clone();
        match &self.square {
            Some(square) => aim_at_square(view, square, &frame.rule, frame.bounds.as_ref()),
            None => aim_at_cells(view, &frame.rule, frame.bounds.as_ref()),
        }
        view.tracking = tracking;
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
    let rule = &document.snapshot.rule;
    view.is_hexagonal = rule.is_hexagonal();
    view.labels = Metadata::of(document).label_cells(&document.snapshot.generation);
    let Some(camera) = &document.camera else { return aim_at_cells(view, rule, bounds) };
    view.camera = camera.into();
    // A camera that was saved on a detail, or far out, is the user's choice.
    let is_on_pattern = rule.grid().is_none() && bounds.is_none_or(|bounds| view.frames_well(bounds));
    view.tracking = if is_on_pattern { Tracking::Fit } else { Tracking::Fixed };
}

/// A whole grid has every cell in view for good. Otherwise the camera keeps the pattern in view.
fn aim_at_cells(view: &mut View, rule: &Rule, bounds: Option<&Bounds>) {
    if let Some(grid) = grid_and_edge(rule) {
        view.fit(&view.with_labels(&grid), Zoom::BLOCKS);
        view.tracking = Tracking::Fixed;
        let side = |bounds: &Bounds| bounds.width().max(bounds.height());
        let is_speck = bounds.is_some_and(|bounds| side(bounds) * SPECK < side(&grid));
        if !is_speck || view.camera.zoom.scale() == 0 {
            return;
        }
    }
    view.tracking = Tracking::Fit;
    match bounds {
        Some(bounds) => view.fit(&view.with_labels(bounds), Zoom::BLOCKS),
        None => view.camera = Framing::default(),
    }
}

/// A bounded grid is never cut, because its cells go everywhere.
fn aim_at_square(view: &mut View, square: &Bounds, rule: &Rule, bounds: Option<&Bounds>) {
    view.tracking = Tracking::Fixed;
    view.fit_square(square, bounds.filter(|_| rule.grid().is_none()));
}

fn grid_and_edge(rule: &Rule) -> Option<Bounds> {
    let grid = rule.grid()?;
    let (columns, rows) = (grid.columns()?, grid.rows()?);
    Some(Bounds::new(columns.start() - 1, columns.end() + 1, rows.start() - 1, rows.end() + 1))
}
