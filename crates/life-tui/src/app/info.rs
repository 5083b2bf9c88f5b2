//! What the pattern is and what its file says about it: in a side panel where there is room, and otherwise in a dialog.

use std::iter::{once, repeat};

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Margin, Position, Rect};

use super::App;
use super::dialog::{Dialog, Row};
use crate::keymap::Info;
use crate::layout::has_room_for_panel;
use crate::notes;
use crate::numbers::{readable, size};
use crate::sim::{Frame, Metadata};

/// How wide the names of the facts are.
pub const TERM_WIDTH: usize = 6;

const DIALOG_WIDTH: u16 = 84;
const WHEEL_ROWS: isize = 3;

pub fn rows(frame: &Frame, width: u16) -> impl Iterator<Item = Row> {
    let Metadata { about, origin, script, .. } = &*frame.metadata;
    let title = frame.metadata.title();
    let heading = notes::lines(title.unwrap_or("Untitled"), width).into_iter().map(Row::Heading);
    let facts = [
        ("author", about.author.clone()),
        ("file", origin.short_name().filter(|name| Some(*name) != title).map(str::to_owned)),
        ("rule", Some(frame.rule.label())),
        ("size", frame.bounds.as_ref().map(size)),
        ("cells", Some(readable(&frame.population))),
    ];
    let facts = facts.into_iter().filter_map(|(term, text)| Some((term, text?))).flat_map(move |(term, text)| {
        let lines = notes::lines(&text, width.saturating_sub(TERM_WIDTH as u16 + 1));
        once(term).chain(repeat("")).zip(lines).map(|(term, line)| Row::Entry(term.into(), line))
    });
    let gap = (!script.prose.is_empty()).then_some(Row::Blank);
    heading.chain(facts).chain(gap).chain(notes::wrapped(&script.prose, width).map(Row::Text))
}

/// The dialog with its border: as tall as its text, if that fits in `space`.
pub fn dialog_area(frame: &Frame, space: Rect) -> Rect {
    let width = DIALOG_WIDTH.min(space.width);
    let height = rows(frame, width.saturating_sub(4)).take(space.height.into()).count() as u16;
    space.centered(Constraint::Length(width), Constraint::Length(height.saturating_add(2)))
}

/// The furthest, up to `wanted`, that the text in `area` can be scrolled.
pub fn possible_scroll(frame: &Frame, area: Rect, wanted: usize) -> usize {
    let height = usize::from(area.height);
    rows(frame, area.width).take(wanted + height).count().saturating_sub(height)
}

impl App {
    pub(super) fn on_info(&mut self, action: Info) {
        let page = self.regions().info.height as isize - 1;
        match action {
            Info::Toggle if has_room_for_panel(self.size) => self.panel = self.panel.xor(Some(0)),
            Info::Toggle => self.dialog = Some(Dialog::Info { scroll: 0 }),
            Info::PageUp => self.scroll_panel(-page),
            Info::PageDown => self.scroll_panel(page),
        }
    }

    pub(super) fn scroll_info_dialog(&mut self, scroll: usize) {
        let inside = dialog_area(&self.frame, self.regions().above_status()).inner(Margin::new(2, 1));
        self.dialog = Some(Dialog::Info { scroll: possible_scroll(&self.frame, inside, scroll) });
    }

    /// The wheel scrolls the text, and a click or a drag on the minimap looks there.
    pub(super) fn on_panel_mouse(&mut self, mouse: MouseEvent) {
        let area = self.regions().minimap;
        let is_on_minimap = area.contains(Position::new(mouse.column, mouse.row));
        match (mouse.kind, self.frame.minimap.as_ref().filter(|_| is_on_minimap)) {
            (MouseEventKind::ScrollUp, _) => self.scroll_panel(-WHEEL_ROWS),
            (MouseEventKind::ScrollDown, _) => self.scroll_panel(WHEEL_ROWS),
            (MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left), Some(minimap)) => {
                self.look_at(minimap.projection.cell_at(Position::new(mouse.column - area.x, mouse.row - area.y)));
            }
            _ => {}
        }
    }

    fn scroll_panel(&mut self, rows: isize) {
        let area = self.regions().info;
        match self.panel.filter(|_| !area.is_empty()) {
            Some(scroll) => self.panel = Some(possible_scroll(&self.frame, area, scroll.saturating_add_signed(rows))),
            None => self.notify("That scrolls the side panel, which I opens on a wide screen"),
        }
    }
}
