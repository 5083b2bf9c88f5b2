//! The bordered box of a dialog or panel, and the rows in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};

use super::Theme;
use crate::app::dialog::Row;

/// Clears the area, draws a border with a title and a footnote, and returns the inside.
pub fn draw_box(title: &str, footnote: &str, theme: &Theme, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = Block::bordered()
        .border_set(theme.border())
        .border_style(theme.faint)
        .padding(Padding::horizontal(1))
        .title(Span::styled(format!(" {title} "), theme.strong.not_dim().fg(Color::Reset)))
        .title_bottom(Line::raw(footnote).right_aligned());
    let inside = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

/// The footnote of a box whose text may go on below.
pub fn more_below(has_more: bool, theme: &Theme) -> &'static str {
    if has_more { theme.pick(" more ↓ ", " more v ") } else { "" }
}

/// Draws as many rows as fit.
pub fn draw_rows(rows: impl Iterator<Item = Row>, term_width: usize, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    for (place, row) in area.rows().zip(rows) {
        let line = match row {
            Row::Heading(heading) => Line::styled(heading, theme.strong),
            Row::Entry(term, text) => {
                Line::from_iter([Span::styled(format!("{term:>term_width$} "), theme.accent), Span::raw(text)])
            }
            Row::Text(text) => Line::raw(text),
            Row::Blank => Line::default(),
        };
        line.render(place, buffer);
    }
}
