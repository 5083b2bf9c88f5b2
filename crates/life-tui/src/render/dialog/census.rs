//! Draws what a census found: each kind with a thumbnail, its count and its name.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{draw_box, first_shown, pointer};
use crate::app::dialog::Census;
use crate::notes;
use crate::numbers::{count, readable};
use crate::render::{Screen, Theme, thumbnail};

const WIDTH: u16 = 72;
const THUMBNAIL_WIDTH: u16 = 8;
/// Two lines of text beside a thumbnail, and a blank one between two kinds.
const KIND_HEIGHT: u16 = 3;

pub fn draw(Census { count: found, selected }: &Census, theme: &Theme, space: Rect, buffer: &mut Screen) {
    let summary = notes::lines(&found.summary, WIDTH.min(space.width).saturating_sub(4));
    let heading_height = summary.len() as u16;
    let fitting = space.height.saturating_sub(heading_height + 2) / KIND_HEIGHT;
    let shown = found.kinds.len().min(fitting.max(1).into()) as u16;
    let area = space.centered(Constraint::Length(WIDTH), Constraint::Length(heading_height + shown * KIND_HEIGHT + 2));
    let footnote = format!(" {} of {} ", selected + 1, count(&found.kinds.len().into(), "kind"));
    let inside = draw_box("Census", &footnote, theme, area, buffer);
    let [heading, list] = Layout::vertical([Constraint::Length(heading_height), Constraint::Fill(1)]).areas(inside);
    summary.iter().zip(heading.rows()).for_each(|(line, row)| Line::styled(line, theme.strong).render(row, buffer));

    let places = Layout::vertical(vec![Constraint::Length(KIND_HEIGHT); shown.into()]).split(list);
    let kinds = found.kinds.iter().enumerate().skip(first_shown(*selected, shown));
    let mut thumbnails = Vec::new();
    for ((index, kind), place) in kinds.zip(places.iter()) {
        let [_gap, place] = Layout::vertical([Constraint::Fill(1), Constraint::Length(KIND_HEIGHT - 1)]).areas(*place);
        let widths = [Constraint::Length(1), Constraint::Length(THUMBNAIL_WIDTH), Constraint::Fill(1)];
        let [margin, picture, text] = Layout::horizontal(widths).spacing(1).areas(place);
        let pointer = pointer(index == *selected, theme);
        let lines = [
            Span::styled(format!("{} {}", readable(&kind.copies.len().into()), kind.name), pointer.style),
            Span::styled(&kind.description, theme.faint),
        ];
        pointer.render(margin, buffer);
        thumbnails.push((&kind.copies[0].form.cells, picture));
        lines.into_iter().zip(text.rows()).for_each(|(line, row)| line.render(row, buffer));
    }
    thumbnail::draw_alike(&thumbnails, &found.rule, theme, buffer);
}
