//! Draws what a census found: each kind with a thumbnail, its count and its name.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::cards::{self, Card};
use super::draw_box;
use crate::app::dialog::Census;
use crate::jobs::Kind;
use crate::notes;
use crate::numbers::{count, readable};
use crate::render::{Screen, Theme};

const WIDTH: u16 = 72;

pub fn draw(Census { count: found, selected }: &Census, theme: &Theme, space: Rect, buffer: &mut Screen) {
    let summary = notes::lines(&found.summary, WIDTH.min(space.width).saturating_sub(4));
    let heading_height = summary.len() as u16;
    let fitting = space.height.saturating_sub(heading_height + 2) / cards::HEIGHT;
    let shown = found.kinds.len().min(fitting.max(1).into()) as u16;
    let area =
        space.centered(Constraint::Length(WIDTH), Constraint::Length(heading_height + shown * cards::HEIGHT + 2));
    let footnote = format!(" {} of {} ", selected + 1, count(&found.kinds.len().into(), "kind"));
    let inside = draw_box("Census", &footnote, theme, area, buffer);
    let [heading, list] = Layout::vertical([Constraint::Length(heading_height), Constraint::Fill(1)]).areas(inside);
    summary.iter().zip(heading.rows()).for_each(|(line, row)| Line::styled(line, theme.strong).render(row, buffer));

    let card = |index: usize| {
        let Kind { name, description, copies, .. } = &found.kinds[index];
        let heading = format!("{} {name}", readable(&copies.len().into()));
        Card { pattern: &copies[0].form.cells, rule: &found.rule, heading, detail: description }
    };
    cards::draw(found.kinds.len(), card, *selected, theme, list, buffer);
}
