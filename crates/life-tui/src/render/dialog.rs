//! Draws the dialogs that open over the canvas.

use std::path::is_separator;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

use super::palette::Palette;
use super::{Theme, footer, thumbnail};
use crate::app::App;
use crate::app::dialog::{Choice, Dialog, Page, Picker, Prompt, Row};
use crate::{LibraryEntry, Snapshot};

const PICKER_SIZE: (u16, u16) = (80, 26);
const LIBRARY_LIST_WIDTH: u16 = 28;
const MOST_COMPLETIONS: u16 = 8;

pub fn draw(app: &App, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    match &app.dialog {
        Some(Dialog::Page(page)) => draw_page(page, theme, space, buffer),
        Some(Dialog::Picker(picker)) => draw_picker(picker, &Palette::new(&app.rule(), theme), theme, space, buffer),
        Some(Dialog::Prompt(prompt)) if !prompt.completions.is_empty() => {
            draw_completions(prompt, theme, space, buffer)
        }
        _ => {}
    }
}

/// Clears the area, draws a border with a title and a footnote, and returns the inside.
fn draw_box(title: &str, footnote: &str, theme: &Theme, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = Block::bordered()
        .border_set(theme.border())
        .border_style(theme.faint)
        .padding(Padding::horizontal(1))
        .title(Span::styled(format!(" {title} "), theme.strong.not_dim()))
        .title_bottom(Line::raw(footnote).right_aligned());
    let inside = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

fn draw_page(page: &Page, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let (columns, overflow) = (page.columns(space), page.overflow(space));
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0).min(space.height.into()) as u16;
    let width = page.column_width * columns.len() as u16 + 4;
    let area = space.centered(Constraint::Length(width), Constraint::Length(rows + 2));
    let footnote = if page.scroll < overflow { theme.pick(" more ↓ ", " more v ") } else { "" };
    let inside = draw_box(page.title, footnote, theme, area, buffer);
    let areas = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(inside);
    for (column, area) in columns.iter().zip(areas.iter()) {
        let lines = column.iter().skip(page.scroll.min(overflow)).map(|row| match row {
            Row::Heading(heading) => Line::styled(heading, theme.strong),
            Row::Entry(term, text) => {
                Line::from_iter([Span::styled(format!("{term:>0$} ", page.term_width), theme.accent), Span::raw(text)])
            }
            Row::Blank => Line::default(),
        });
        lines.zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
    }
}

fn draw_picker(picker: &Picker, palette: &Palette, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let area = space.centered(Constraint::Length(PICKER_SIZE.0), Constraint::Length(PICKER_SIZE.1));
    let inside = draw_box(picker.title, &format!(" {} found ", picker.matches().count()), theme, area, buffer);
    let [query, mut list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inside);
    let mut line = Line::from(Span::styled("Search: ", theme.accent));
    line.extend(footer::typed(&picker.query, theme, usize::from(query.width).saturating_sub(line.width())));
    line.render(query, buffer);
    if let Some(Choice::Entry(entry)) = picker.selection().map(|item| &item.choice) {
        let halves = Layout::horizontal([Constraint::Length(LIBRARY_LIST_WIDTH), Constraint::Fill(1)]).spacing(2);
        let [names, preview] = halves.areas(list);
        draw_preview(entry, theme, preview, buffer);
        list = names;
    }
    let hidden = first_shown(picker.selected, list);
    for ((index, item), row) in picker.matches().enumerate().skip(hidden).zip(list.rows()) {
        let (mark, style) =
            if index == picker.selected { (theme.pick("▸", ">"), theme.accent) } else { (" ", Default::default()) };
        let detail = Line::styled(&item.detail, theme.faint);
        let halves =
            Layout::horizontal([Constraint::Min(LIBRARY_LIST_WIDTH), Constraint::Length(detail.width() as u16)]);
        let [left, right] = halves.areas(row);
        let swatch = if let Choice::PenState(state) = item.choice { Some(palette.swatch(state)) } else { None };
        let mut line = Line::from(Span::styled(format!("{mark} "), style));
        line.extend(swatch.into_iter().flat_map(|(text, style)| [Span::styled(text, style), Span::raw(" ")]));
        line.push_span(Span::styled(&item.label, style));
        line.render(left, buffer);
        detail.render(right, buffer);
    }
}

fn draw_preview(entry: &LibraryEntry, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let [picture, text] = Layout::vertical([Constraint::Fill(1), Constraint::Length(6)]).spacing(1).areas(area);
    let lines = vec![
        Line::styled(&entry.kind, theme.strong),
        Line::styled(&entry.credit, theme.faint),
        Line::raw(&entry.description),
    ];
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(text, buffer);
    let Snapshot { pattern, rule, .. } = &entry.scene.snapshot;
    thumbnail::draw(pattern, rule, theme, picture, buffer);
}

fn draw_completions(prompt: &Prompt, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let rows = prompt.completions.len().min(MOST_COMPLETIONS.into()) as u16;
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Length(rows + 2)]).areas(space);
    let inside =
        draw_box("Tab goes through these", &format!(" {} found ", prompt.completions.len()), theme, area, buffer);
    let chosen = prompt.completions.iter().position(|path| path == prompt.input.value());
    let shown = prompt.completions.iter().enumerate().skip(first_shown(chosen.unwrap_or(0), inside));
    for ((index, path), row) in shown.zip(inside.rows()) {
        let name = path.split_inclusive(is_separator).next_back().unwrap_or(path);
        Line::styled(name, if chosen == Some(index) { theme.accent.reversed() } else { Default::default() })
            .render(row, buffer);
    }
}

/// Scrolls a list just far enough to show the selected row.
fn first_shown(selected: usize, list: Rect) -> usize {
    (selected + 1).saturating_sub(list.height.into())
}
