//! Draws a list in which each item has a thumbnail and two lines of text.

use life_core::{Pattern, Rule};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::{first_shown, pointer};
use crate::render::{Screen, Theme, thumbnail};

/// A blank line, and two lines of text beside the thumbnail.
pub const HEIGHT: u16 = 3;
const THUMBNAIL_WIDTH: u16 = 8;

pub struct Card<'a> {
    pub pattern: &'a Pattern,
    pub rule: &'a Rule,
    pub heading: String,
    pub detail: &'a str,
}

/// Draws as many of `count` cards as fit in `list`, with the selected one among them.
pub fn draw<'a>(
    count: usize,
    card: impl Fn(usize) -> Card<'a>,
    selected: usize,
    theme: &Theme,
    list: Rect,
    buffer: &mut Screen,
) {
    let shown = (list.height / HEIGHT).max(1);
    let places = Layout::vertical(vec![Constraint::Length(HEIGHT); shown.into()]).split(list);
    let mut thumbnails = Vec::new();
    for (index, place) in (first_shown(selected, shown)..count).zip(places.iter()) {
        let Card { pattern, rule, heading, detail } = card(index);
        let [_gap, place] = Layout::vertical([Constraint::Fill(1), Constraint::Length(HEIGHT - 1)]).areas(*place);
        let widths = [Constraint::Length(1), Constraint::Length(THUMBNAIL_WIDTH), Constraint::Fill(1)];
        let [margin, picture, text] = Layout::horizontal(widths).spacing(1).areas(place);
        let pointer = pointer(index == selected, theme);
        let lines = [Span::styled(heading, pointer.style), Span::styled(detail, theme.faint)];
        pointer.render(margin, buffer);
        thumbnails.push((pattern, rule, picture));
        lines.into_iter().zip(text.rows()).for_each(|(line, row)| line.render(row, buffer));
    }
    thumbnail::draw_alike(&thumbnails, theme, buffer);
}
