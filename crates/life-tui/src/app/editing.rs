//! Drawing and selecting.

use std::mem::swap;

use life_core::{Bounds, Cell, Pattern};

use super::dialog::Purpose;
use super::{App, Mode, PendingStroke};
use crate::jobs::Subject;
use crate::keymap::Change;
use crate::notice::Notice;
use crate::sim::{Command, Edit, Frame, Move};
use crate::view::{Point, Reshape, Stamp, Tracking, Turn, Zoom};

impl App {
    pub(super) fn on_change(&mut self, action: Change) {
        let selection = self.selection();
        match (action, &mut self.mode) {
            (Change::EditMode, Mode::Editing { .. }) => self.set_editing(false),
            (Change::EditMode, _) => self.set_editing(true),
            (Change::Toggle, Mode::Editing { .. }) => self.toggle(),
            (Change::Pen(live), Mode::Editing { pen }) => {
                *pen = Some(live).filter(|_| *pen != Some(live));
                self.move_cursor(self.cursor.clone());
            }
            (Change::Copy | Change::Cut | Change::Move | Change::Clear, Mode::Placing(_)) => {
                self.notify("A paste is floating: Space places it, Esc drops it, and | and _ flip it");
            }
            (Change::Toggle | Change::Pen(_), _) => self.notify("That works in edit mode, which e starts"),
            (Change::Select, Mode::Selecting { .. }) => self.leave_mode(),
            (Change::Select, _) => self.select_from(self.cursor.clone()),
            (Change::SelectAll, _) => self.select_all(),
            (Change::OtherCorner, Mode::Selecting { anchor }) => {
                swap(anchor, &mut self.cursor);
                self.view.reveal(&self.cursor);
            }
            (Change::Copy, _) => self.copy(selection.map_or(Subject::Everything, Subject::Selection)),
            (Change::Move, _) => self.pick_up(None),
            (Change::Cut | Change::Clear | Change::Fill | Change::OtherCorner, _) => match selection {
                Some(bounds) => self.change_selection(action, bounds),
                None => self.notify("That needs a selection: v starts one, and a selects all"),
            },
            (Change::Paste, _) => self.paste(),
            (Change::Reshape(reshape), Mode::Placing(stamp)) => {
                let stamp = Stamp::clone(stamp);
                self.reshape(stamp, reshape);
            }
            (Change::Reshape(Reshape::Turn(turn)), _) => match selection {
                Some(bounds) => self.turn_selection(turn, bounds),
                None => self.notify("That needs a selection or a floating paste: v selects, and M picks up an object"),
            },
            (Change::Place, Mode::Placing(_)) => self.place(),
            (Change::Reshape(_) | Change::Place, _) => {
                self.notify("That needs a floating paste: try P, or / for the library")
            }
            (Change::Rule, _) => self.prompt(Purpose::Rule),
            (Change::Undo, _) => self.move_in_time(Move::Undo),
            (Change::Redo, _) => self.move_in_time(Move::Redo),
        }
    }

    pub(super) fn set_editing(&mut self, editing: bool) {
        self.editing = editing;
        self.leave_mode();
        if editing {
            self.stop_motion();
            if self.view.camera.zoom > Zoom::BLOCKS {
                self.zoom_at_cursor(Zoom::BLOCKS);
            }
        }
    }

    /// Drops the selection or the floating paste.
    pub(super) fn leave_mode(&mut self) {
        self.picked_up = None;
        self.mode = if self.editing { Mode::Editing { pen: None } } else { Mode::Viewing };
    }

    pub(super) fn move_cursor(&mut self, to: Point) {
        if let Mode::Editing { pen: Some(live) } = self.mode
            && self.can_draw()
        {
            self.paint(Stamp::new(line(&self.cursor, &self.cursor, &to, self.pen_state), self.cursor.clone()), live);
        }
        self.view.reveal(&to);
        self.cursor = to;
    }

    /// Says why not, if a dot is more than one cell.
    pub(super) fn can_draw(&mut self) -> bool {
        let close = self.view.camera.zoom.scale() == 0;
        if !close {
            self.notify("Zoom in with ] to draw: a dot is many cells here");
        }
        close
    }

    pub(super) fn paint(&mut self, stamp: Stamp, live: bool) {
        self.edit(Edit::Paint { stamp: stamp.clone(), live });
        self.pending_strokes.push(PendingStroke { edit: self.edits_sent, stamp, live });
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.set_running(false);
        self.send_edit(edit);
    }

    pub(super) fn send_edit(&mut self, edit: Edit) {
        if spills(&edit, &self.frame) {
            self.notice = Some(Notice::warning("Cells outside the grid were dropped; u undoes"));
        }
        self.edits_sent += 1;
        self.command(Command::Edit(edit));
    }

    pub(super) fn select_from(&mut self, anchor: Point) {
        self.stop_motion();
        self.mode = Mode::Selecting { anchor };
    }

    /// Nobody can aim at cells that move.
    pub(super) fn stop_motion(&mut self) {
        self.set_running(false);
        self.view.tracking = Tracking::Fixed;
    }

    fn toggle(&mut self) {
        if self.can_draw() {
            let (cell, live) = (self.cursor.clone(), self.picture().state_at(&self.cursor) != self.pen_state);
            self.edit(Edit::Toggle { cell: cell.clone(), state: self.pen_state });
            let stamp = Stamp::new(line(&cell, &cell, &cell, self.pen_state), cell);
            self.pending_strokes.push(PendingStroke { edit: self.edits_sent, stamp, live });
        }
    }

    fn select_all(&mut self) {
        let Some(Bounds { left, right, bottom, top }) = self.frame.bounds.clone() else {
            return self.notify("There are no live cells to select");
        };
        self.select_from(Point::new(left, top));
        self.cursor = Point::new(right, bottom);
    }

    /// No turn of hexagons takes a selection to another, so there the cells are picked up first.
    fn turn_selection(&mut self, turn: Turn, from: Bounds) {
        if self.rule().is_hexagonal() {
            return self.pick_up(Some(turn));
        }
        let to = turn.of_rectangle(&from, self.view.camera.zoom.scale());
        if to != from {
            self.mode = Mode::Selecting { anchor: Point::new(&to.left, &to.top) };
            self.cursor = Point::new(&to.right, &to.bottom);
        }
        self.edit(Edit::Turn { turn, from, to });
    }

    fn change_selection(&mut self, action: Change, bounds: Bounds) {
        match action {
            Change::Fill => {
                self.seed = self.seed.wrapping_add(1);
                self.edit(Edit::Fill { bounds, seed: self.seed });
            }
            _ => {
                if action == Change::Cut {
                    self.copy(Subject::Selection(bounds.clone()));
                }
                self.edit(Edit::Clear(bounds));
                self.leave_mode();
            }
        }
    }
}

/// Whether the edit would leave live cells beyond the edge of a bounded grid.
fn spills(edit: &Edit, frame: &Frame) -> bool {
    let rule = if let Edit::SetRule(rule) = edit { rule } else { &frame.rule };
    let Some(grid) = rule.grid() else { return false };
    let cells = match edit {
        Edit::SetRule(_) => frame.bounds.clone(),
        Edit::Paint { stamp, live: true } | Edit::Relocate { to: stamp, .. } => stamp.bounds(),
        Edit::Toggle { cell, .. } => Some(cell.span(cell)),
        Edit::Fill { bounds, .. } | Edit::Turn { to: bounds, .. } => Some(bounds.clone()),
        Edit::Paint { live: false, .. } | Edit::Clear(_) | Edit::ClearTrail => None,
    };
    cells.is_some_and(|cells| {
        let inside = grid.bounds(&cells);
        let corners = [Point::new(cells.left, cells.bottom), Point::new(cells.right, cells.top)];
        corners.iter().any(|corner| corner.clamped(&inside) != *corner)
    })
}

/// The cells of an unbroken line from `from` to `to`, as seen from `origin`. Both ends are on or near the screen.
pub fn line(origin: &Point, from: &Point, to: &Point, state: u8) -> Pattern {
    let Some((from, to)) = from.relative_to(origin).zip(to.relative_to(origin)) else { return Pattern::default() };
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let along = |from: i64, to: i64, step: i64| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
    let cells = (0..=steps).map(|step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)));
    Pattern::from_states(cells.map(|cell| (cell, state)))
}
