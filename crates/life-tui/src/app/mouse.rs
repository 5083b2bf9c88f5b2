//! What the pointer does on the canvas.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::editing::line;
use super::{App, Mode};
use crate::keymap::Look;
use crate::sim::Edit;
use crate::view::{Point, Stamp, Tool, Tracking};

/// What a held button is doing.
pub enum Gesture {
    /// Keeps this cell under the pointer.
    Pan(Point),
    /// Becomes one edit when the button is released.
    Stroke {
        stamp: Box<Stamp>,
        last: Point,
        tool: Tool,
    },
    Select,
}

impl Gesture {
    pub fn stroke(&self) -> Option<(&Stamp, Tool)> {
        if let Self::Stroke { stamp, tool, .. } = self { Some((stamp, *tool)) } else { None }
    }
}

impl App {
    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) {
        if self.gesture.is_none() && self.regions().panel.contains(Position::new(mouse.column, mouse.row)) {
            return self.on_panel_mouse(mouse);
        }
        let canvas = Rect::from((self.regions().canvas.as_position(), self.view.projection().used));
        let inside = canvas.contains(Position::new(mouse.column, mouse.row));
        let offset = |place: u16, start: u16, length: u16| place.saturating_sub(start).min(length.saturating_sub(1));
        let character =
            Position::new(offset(mouse.column, canvas.x, canvas.width), offset(mouse.row, canvas.y, canvas.height));
        let cell = self.view.projection().cell_at(character);
        match mouse.kind {
            MouseEventKind::Down(button) if inside => self.press(button, cell),
            MouseEventKind::Drag(_) => self.drag(cell, character),
            MouseEventKind::Up(_) => self.end_gesture(),
            MouseEventKind::Moved if inside && !matches!(self.editor.mode(), Mode::Selecting { .. }) => {
                self.cursor = cell
            }
            MouseEventKind::ScrollUp => self.zoom_at_pointer(-1, cell, character),
            MouseEventKind::ScrollDown => self.zoom_at_pointer(1, cell, character),
            MouseEventKind::ScrollLeft => self.on_look(Look::Move { dx: -1, dy: 0, far: false }),
            MouseEventKind::ScrollRight => self.on_look(Look::Move { dx: 1, dy: 0, far: false }),
            MouseEventKind::Down(_) | MouseEventKind::Moved => {}
        }
    }

    pub(super) fn end_gesture(&mut self) {
        if let Some(Gesture::Stroke { stamp, tool, .. }) = self.gesture.take() {
            self.edit(Edit::Paint { stamp: *stamp, tool });
        }
    }

    fn press(&mut self, button: MouseButton, cell: Point) {
        (self.notice, self.mark) = (None, None);
        self.end_gesture();
        if button != MouseButton::Middle {
            self.cursor = cell.clone();
        }
        match (button, self.editor.mode()) {
            (MouseButton::Middle, _) | (MouseButton::Left, Mode::Viewing) | (MouseButton::Right, Mode::Placing(_)) => {
                self.gesture = Some(Gesture::Pan(cell));
            }
            (MouseButton::Left, Mode::Placing(_)) => self.place(),
            (_, Mode::Editing { .. }) => self.begin_stroke(button, cell),
            (_, Mode::Viewing | Mode::Selecting { .. }) => {
                self.select_from(cell);
                self.gesture = Some(Gesture::Select);
            }
        }
    }

    /// A stroke erases if it starts on a cell in the pen's state, or with the right button.
    fn begin_stroke(&mut self, button: MouseButton, cell: Point) {
        if self.can_draw() {
            self.set_running(false);
            let tool = match button {
                MouseButton::Left => Tool::toggling(self.picture().state_at(&cell), self.editor.pen_state()),
                _ => Tool::Eraser,
            };
            let stamp = Stamp::new(line(&cell, &cell, &cell, self.editor.pen_state()), cell.clone());
            self.gesture = Some(Gesture::Stroke { stamp: Box::new(stamp), last: cell, tool });
        }
    }

    fn drag(&mut self, cell: Point, character: Position) {
        match &mut self.gesture {
            Some(Gesture::Pan(grabbed)) => self.view.pin(grabbed, character),
            Some(Gesture::Stroke { stamp, last, .. }) => {
                let stroke = line(&stamp.at, last, &cell, self.editor.pen_state());
                stamp.pattern = stamp.pattern.union(&stroke, u64::MAX).expect("a stroke is small");
                (*last, self.cursor) = (cell.clone(), cell);
            }
            Some(Gesture::Select) => self.cursor = cell,
            None => {}
        }
    }

    fn zoom_at_pointer(&mut self, levels: i32, mut cell: Point, character: Position) {
        if matches!(self.gesture, Some(Gesture::Stroke { .. })) {
            return;
        }
        // A character holds eight dots. The user means an occupied one, and a miss would double with each turn of the wheel.
        if let Some(dot) = self.picture().nearest(&cell).filter(|_| self.view.camera.zoom.magnification() == 0) {
            let (column, row) = self.view.projection().character_of(&Point::center_of(&dot));
            if column.abs_diff(character.x.into()) <= 1 && row == i32::from(character.y) {
                cell = Point::center_of(&dot);
            }
        }
        self.view.set_zoom(self.view.camera.zoom.out(levels));
        if self.view.tracking == Tracking::Fixed {
            self.view.pin(&cell, character);
        }
    }
}
