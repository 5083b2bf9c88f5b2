//! Drawing and selecting.

use life_core::{Bounds, Cell, Orientation, Pattern};

use super::dialog::Purpose;
use super::{App, Effect, Mode};
use crate::jobs::{CaptureJob, Subject};
use crate::keymap::Change;
use crate::notice::Notice;
use crate::sim::{Command, Edit, Move};
use crate::view::{Point, Reshape, Stamp, Tool, Zoom, turned_rectangle};

impl App {
    pub(super) fn on_change(&mut self, action: Change) {
        let selection = self.selection();
        match (action, self.editor.mode()) {
            (Change::EditMode, Mode::Editing { .. }) => self.set_editing(false),
            (Change::EditMode, _) => self.set_editing(true),
            (Change::Toggle, Mode::Editing { .. }) => self.toggle(),
            (Change::Hold(tool), Mode::Editing { .. }) => {
                self.editor.toggle_tool(tool);
                self.move_cursor(self.cursor.clone());
            }
            (Change::Copy | Change::Cut | Change::Move | Change::Clear, Mode::Placing(_)) => {
                self.notify("A paste is floating: Space places it, Esc drops it, and | and _ flip it");
            }
            (Change::Toggle | Change::Hold(_), _) => self.notify("That works in edit mode, which e starts"),
            (Change::Select, Mode::Selecting { .. }) => self.editor.leave_mode(),
            (Change::Select, _) => self.select_from(self.cursor.clone()),
            (Change::SelectAll, _) => self.select_all(),
            (Change::OtherCorner, Mode::Selecting { .. }) => {
                self.editor.swap_corners(&mut self.cursor);
                self.view.reveal(&self.cursor);
            }
            (Change::Copy, _) => self.copy(selection.map_or(Subject::Everything, Subject::Selection)),
            (Change::Move, _) => self.pick_up(None),
            (Change::Cut | Change::Clear | Change::Fill | Change::OtherCorner, _) => match selection {
                Some(bounds) => self.change_selection(action, bounds),
                None => self.notify("That needs a selection: v starts one, and a selects all"),
            },
            (Change::Paste, _) => self.paste(),
            (Change::Reshape(reshape), Mode::Placing(floating)) => self.reshape(floating.stamp.clone(), reshape),
            (Change::Reshape(Reshape::Turn(turn)), _) => match selection {
                Some(bounds) => self.turn_selection(turn, bounds),
                None => self.notify("That needs a selection or a floating paste: v selects, and M picks up an object"),
            },
            (Change::Reshape(Reshape::PreviousPhase), Mode::Selecting { .. }) => self.rewind_selection(),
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
        self.editor.set_editing(editing);
        if editing {
            self.stop_motion();
            if self.view.camera.zoom > Zoom::BLOCKS {
                self.zoom_at_cursor(Zoom::BLOCKS);
            }
        }
    }

    pub(super) fn move_cursor(&mut self, to: Point) {
        if let Mode::Editing { held: Some(tool) } = *self.editor.mode()
            && self.can_draw()
        {
            let cells = line(&self.cursor, &self.cursor, &to, self.editor.pen_state());
            self.edit(Edit::Paint { stamp: Stamp::new(cells, self.cursor.clone()), tool });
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

    pub(super) fn edit(&mut self, edit: Edit) {
        self.set_running(false);
        self.send_edit(edit);
    }

    pub(super) fn send_edit(&mut self, edit: Edit) {
        self.in_flight.note_edit(&edit);
        self.command(Command::Edit(edit));
    }

    pub(super) fn select_from(&mut self, anchor: Point) {
        self.stop_motion();
        self.editor.select_from(anchor);
    }

    /// Nobody can aim at cells that move.
    pub(super) fn stop_motion(&mut self) {
        self.set_running(false);
        self.view.stop_following();
    }

    fn toggle(&mut self) {
        if self.can_draw() {
            let (cell, state) = (self.cursor.clone(), self.editor.pen_state());
            let tool = Tool::toggling(self.picture().state_at(&cell), state);
            self.edit(Edit::Toggle { cell: cell.clone(), state });
            self.in_flight.note_stroke(Stamp::new(line(&cell, &cell, &cell, state), cell), tool);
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
    fn turn_selection(&mut self, turn: Orientation, from: Bounds) {
        if self.rule().is_hexagonal() {
            return self.pick_up(Some(turn));
        }
        let to = turned_rectangle(&from, turn, self.view.camera.zoom.scale());
        if to != from {
            self.reselect(&to);
        }
        self.edit(Edit::Turn { turn, from, to });
    }

    fn rewind_selection(&mut self) {
        let Some(selection) = self.selection() else { return };
        self.stop_motion();
        self.effects.push(Effect::CaptureJob(CaptureJob::Rewind(selection)));
        self.hold_input();
    }

    pub(super) fn on_rewound(&mut self, rewound: Result<(Box<Edit>, Bounds), Notice>) {
        match rewound {
            Ok((edit, bounds)) => {
                self.reselect(&bounds);
                self.edit(*edit);
            }
            Err(refusal) => self.notice = Some(refusal),
        }
        self.release_typeahead();
    }

    fn reselect(&mut self, bounds: &Bounds) {
        self.editor.select_from(Point::new(&bounds.left, &bounds.top));
        self.cursor = Point::new(&bounds.right, &bounds.bottom);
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
                self.editor.leave_mode();
            }
        }
    }
}

/// The cells of an unbroken line from `from` to `to`, as seen from `origin`. Both ends are on or near the screen.
pub fn line(origin: &Point, from: &Point, to: &Point, state: u8) -> Pattern {
    let Some((from, to)) = from.relative_to(origin).zip(to.relative_to(origin)) else { return Pattern::default() };
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let along = |from: i64, to: i64, step: i64| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
    let cells = (0..=steps).map(|step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)));
    Pattern::from_states(cells.map(|cell| (cell, state)))
}
