//! Moving the camera and the cursor.

use life_core::theme::Theme;
use life_core::{Int, NeighborCount, Viewport};
use ratatui::layout::Size;

use super::App;
use super::dialog::Purpose;
use crate::keymap::Look;
use crate::view::{Point, Tracking, Zoom};

/// One press of an arrow pans by four columns or two rows.
const PAN_PIXELS: u32 = 8;

/// How many dots the cursor moves with Shift.
const FAR_CURSOR_STEP: i32 = 8;

impl App {
    pub(super) fn on_look(&mut self, action: Look) {
        match action {
            Look::Move { dx, dy, far } if self.editor.is_viewing() => self.pan(dx, dy, far),
            Look::Move { dx, dy, far } => {
                let cells = Int::from(if far { FAR_CURSOR_STEP } else { 1 }) << self.view.camera.zoom.scale();
                self.move_cursor(self.view.offset(&self.cursor, &cells * dx, &cells * dy));
            }
            // Large patterns are mostly empty space, so on the way down to single cells the camera steers for some.
            Look::ZoomIn if self.view.camera.zoom.scale() > 0 => self.zoom_to_cells(self.view.camera.zoom.out(-1)),
            Look::ZoomIn => self.zoom_at_cursor(self.view.camera.zoom.out(-1)),
            Look::ZoomOut => self.zoom_at_cursor(self.view.camera.zoom.out(1)),
            Look::Fit => self.fit(),
            Look::KeepInView => {
                self.view.tracking = Tracking::Fit;
                self.fit();
            }
            Look::Origin => self.look_at(Point::default()),
            Look::GoTo => self.prompt(Purpose::Coordinates),
            Look::Graph => self.graph.shown = !self.graph.shown,
            Look::Labels if self.frame.metadata.script.labels.is_empty() => self.notify("This pattern has no labels"),
            Look::Labels => self.shows_labels = !self.shows_labels,
            Look::NextTheme => self.next_theme(),
            Look::NeighborCounts => self.toggle_counts(),
        }
    }

    pub(super) fn look_at(&mut self, point: Point) {
        self.cursor = point.clone();
        self.view.move_to(point);
    }

    pub(super) fn center_hidden_cursor(&mut self) {
        if self.editor.is_viewing() {
            self.cursor = self.view.camera.center.clone();
        }
    }

    /// Zooms about the middle while viewing, and otherwise about the cursor.
    pub(super) fn zoom_at_cursor(&mut self, zoom: Zoom) {
        self.center_hidden_cursor();
        self.view.camera.center = self.cursor.clone();
        self.view.set_zoom(zoom);
    }

    pub(super) fn fit(&mut self) {
        self.view.stop_following();
        let labels = self.shows_labels.then(|| self.frame.metadata.label_cells(&self.frame.generation));
        self.view.labels = labels.unwrap_or_default();
        match &self.frame.bounds {
            Some(bounds) => self.view.fit(&self.view.with_labels(bounds), Zoom::BLOCKS),
            None => self.notify("There are no live cells to fit"),
        }
        self.center_hidden_cursor();
        self.fits.note_fit(&self.view, !self.has_caught_up());
    }

    pub(super) fn repeat_early_fit(&mut self) {
        if self.has_caught_up() && self.fits.take_early(&self.view) {
            self.fit();
        }
    }

    /// Real pixels are not quite as many to a cell as braille points, so what fitted may no longer.
    pub(super) fn set_character_pixels(&mut self, size: Option<Size>) {
        if std::mem::replace(&mut self.view.canvas.character_pixels, size) == size {
            return;
        }
        if self.fits.repeat_first(&mut self.view, &self.frame) {
            self.center_hidden_cursor();
        }
    }

    fn next_theme(&mut self) {
        let mut themes = Theme::ALL.iter().copied();
        self.theme = match self.theme {
            None => themes.next(),
            Some(present) => themes.skip_while(|theme| *theme != present).nth(1),
        };
        self.notify(&format!("Theme: {}", self.theme.map_or("terminal", Theme::name)));
    }

    /// The counts show only when paused and close up, so asking for them does both.
    fn toggle_counts(&mut self) {
        if self.view.shows_counts() && !self.running {
            self.view.wants_counts = false;
        } else if NeighborCount::is_possible(&self.rule()) {
            self.view.wants_counts = true;
            self.set_running(false);
            self.zoom_to_cells(Zoom::CLOSEST);
        } else {
            self.notify("Neighbor counts need a Life-like rule without B0, or History, Super or Generations");
        }
    }

    /// Zooms about the cursor, or if the middle of the screen would have no cell, about the nearest.
    fn zoom_to_cells(&mut self, zoom: Zoom) {
        let before = self.picture();
        self.zoom_at_cursor(zoom);
        let is_free = self.editor.is_viewing() && self.view.tracking == Tracking::Fixed;
        let is_blank = before.resampled(&middle_of(self.view.projection().viewport)).is_blank();
        if let Some(dot) = before.nearest(&self.cursor).filter(|_| is_free && is_blank) {
            self.look_at(Point::center_of(&dot));
        }
    }

    fn pan(&mut self, dx: i32, dy: i32, far: bool) {
        // Far is half the screen, in whole characters so that the picture shifts without changing shape.
        let used = self.view.projection().used;
        let half = if dx == 0 { used.height / 2 * 4 } else { used.width / 2 * 2 };
        let cells = self.view.cells(if far { half.into() } else { PAN_PIXELS });
        self.look_at(self.view.offset(&self.view.camera.center, &cells * dx, &cells * dy));
    }
}

/// Leaves out a quarter at each edge.
fn middle_of(Viewport { left, top, scale, width, height }: Viewport) -> Viewport {
    let (across, down) = (width / 4, height / 4);
    Viewport { left: left + across, top: top - down, scale, width: width - 2 * across, height: height - 2 * down }
}
