//! Draws the dialogs that open over the canvas.

mod cards;
mod census;
mod library;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::boxes::{draw_box, draw_rows, more_below};
use super::palette::Palette;
use super::{Screen, Theme, footer, info};
use crate::app::App;
use crate::app::dialog::{Choice, Dialog, Page, Picker, Prompt, Search};

const PICKER_SIZE: (u16, u16) = (80, 26);
const LEAST_LABEL_WIDTH: u16 = 28;
const MOST_COMPLETIONS: u16 = 8;

pub fn draw(app: &App, theme: &Theme, space: Rect, buffer: &mut Screen) {
    match &app.dialog {
        Some(Dialog::Page(page)) => draw_page(page, theme, space, buffer),
        Some(Dialog::Picker(picker)) => draw_picker(picker, &Palette::new(&app.rule(), theme), theme, space, buffer),
        Some(Dialog::Library(library)) => library::draw(library, theme, space, buffer),
        Some(Dialog::Census(census)) => census::draw(census, theme, space, buffer),
        Some(Dialog::Info { scroll }) => info::draw_dialog(&app.frame, *scroll, theme, space, buffer),
        Some(Dialog::Prompt(prompt)) if !prompt.completions.is_empty() => {
            draw_completions(prompt, theme, space, buffer)
        }
        _ => {}
    }
}

fn draw_page(page: &Page, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let (columns, overflow) = (page.columns(space), page.overflow(space));
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0).min(space.height.into()) as u16;
    let width = Page::COLUMN_WIDTH * columns.len() as u16 + 4;
    let area = space.centered(Constraint::Length(width), Constraint::Length(rows + 2));
    let inside = draw_box("Keys", more_below(page.scroll < overflow, theme), theme, area, buffer);
    let areas = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(inside);
    for (column, area) in columns.into_iter().zip(areas.iter()) {
        draw_rows(column.into_iter().skip(page.scroll.min(overflow)), Page::TERM_WIDTH, theme, *area, buffer);
    }
}

fn draw_picker(picker: &Picker, palette: &Palette, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let area = space.centered(Constraint::Length(PICKER_SIZE.0), Constraint::Length(PICKER_SIZE.1));
    let inside = draw_box(picker.title, &format!(" {} found ", picker.search.matches.len()), theme, area, buffer);
    let list = draw_query(&picker.search, theme, inside, buffer);
    for (index, is_selected, row) in shown_matches(&picker.search, list) {
        let item = &picker.items[index];
        let detail = Line::styled(&item.detail, theme.faint);
        let halves =
            Layout::horizontal([Constraint::Min(LEAST_LABEL_WIDTH), Constraint::Length(detail.width() as u16)]);
        let [left, right] = halves.areas(row);
        let swatch = if let Choice::PenState(state) = item.choice { Some(palette.swatch(state)) } else { None };
        let pointer = pointer(is_selected, theme);
        let label = Span::styled(&item.label, pointer.style);
        let mut line = Line::from(pointer);
        line.extend(swatch.into_iter().flat_map(|(text, style)| [Span::styled(text, style), Span::raw(" ")]));
        line.push_span(label);
        line.render(left, buffer);
        detail.render(right, buffer);
    }
}

/// Draws the query in the first row of `area`, and returns the rest.
fn draw_query(search: &Search, theme: &Theme, area: Rect, buffer: &mut Buffer) -> Rect {
    let [query, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let mut line = Line::from(Span::styled("Search: ", theme.accent));
    line.extend(footer::typed(&search.query, theme, usize::from(query.width).saturating_sub(line.width())));
    line.render(query, buffer);
    rest
}

/// For each row of `list`: the index of its item, whether that is selected, and the row.
fn shown_matches(search: &Search, list: Rect) -> impl Iterator<Item = (usize, bool, Rect)> {
    let matches = search.matches.iter().enumerate().skip(first_shown(search.selected, list.height));
    matches.zip(list.rows()).map(|((position, index), row)| (*index, position == search.selected, row))
}

/// What stands before an item of a list, in the style for that item.
fn pointer(is_selected: bool, theme: &Theme) -> Span<'static> {
    if is_selected { Span::styled(theme.pick("▸ ", "> "), theme.accent) } else { Span::styled("  ", Style::new()) }
}

fn draw_completions(prompt: &Prompt, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let rows = prompt.completions.len().min(MOST_COMPLETIONS.into()) as u16;
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Length(rows + 2)]).areas(space);
    let inside =
        draw_box("Tab goes through these", &format!(" {} found ", prompt.completions.len()), theme, area, buffer);
    let chosen = prompt.chosen();
    let shown = prompt.completions.iter().enumerate().skip(first_shown(chosen.unwrap_or(0), inside.height));
    for ((index, completion), row) in shown.zip(inside.rows()) {
        Line::styled(
            &completion.label,
            if chosen == Some(index) { theme.accent.reversed() } else { Default::default() },
        )
        .render(row, buffer);
    }
}

/// Scrolls a list just far enough to show the selected item.
fn first_shown(selected: usize, items_shown: u16) -> usize {
    (selected + 1).saturating_sub(items_shown.into())
}
