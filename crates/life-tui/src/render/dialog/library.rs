//! Draws the list of patterns, and the selected one beside it.

use life_core::Snapshot;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::cards::{self, Card};
use super::{LEAST_LABEL_WIDTH, draw_box, draw_query, pointer, shown_matches};
use crate::app::dialog::{Library, Listed, Search};
use crate::collection::File;
use crate::jobs::Preview;
use crate::numbers::readable;
use crate::render::{Screen, Theme, thumbnail};
use crate::{LibraryEntry, notes, ranking};

const LARGEST_SIZE: (u16, u16) = (130, 40);
const LEAST_CAPTION_HEIGHT: u16 = 7;
const LEAST_GALLERY_WIDTH: u16 = 42;
const MOST_LINES_SEARCHED: usize = 400;

pub fn draw(library: &Library, theme: &Theme, space: Rect, buffer: &mut Screen) {
    let area = space.centered(Constraint::Length(LARGEST_SIZE.0), Constraint::Length(LARGEST_SIZE.1));
    let Search { matches, selected, .. } = &library.search;
    let (title, footnote) = match &library.gallery {
        Some(gallery) => {
            (gallery.title.as_str(), format!(" {} of {} ", matches.len().min(selected + 1), matches.len()))
        }
        None if library.is_complete() => ("Library", format!(" {} found ", matches.len())),
        None => ("Library", format!(" {} found; reading your folders ", matches.len())),
    };
    let inside = draw_box(title, &footnote, theme, area, buffer);
    let below_query = draw_query(&library.search, theme, inside, buffer);
    let least_width = if library.gallery.is_some() { LEAST_GALLERY_WIDTH } else { LEAST_LABEL_WIDTH };
    let list_width = Constraint::Length(least_width.max(inside.width / 3));
    let [list, preview] = Layout::horizontal([list_width, Constraint::Fill(1)]).spacing(2).areas(below_query);
    match &library.gallery {
        Some(gallery) => draw_entries(&gallery.entries, &library.search, theme, list, buffer),
        None => draw_names(library, theme, list, buffer),
    }

    let caption_height = Constraint::Length(LEAST_CAPTION_HEIGHT.max(preview.height / 3));
    let [picture, area] = Layout::vertical([Constraint::Fill(1), caption_height]).spacing(1).areas(preview);
    let mut caption = Caption { area, lines: Vec::new(), theme };
    let shown = match (library.selection(), &library.preview) {
        (None, _) => None,
        (Some(Listed::BuiltIn(entry)), _) => {
            if library.gallery.is_some() {
                caption.add(&entry.name, theme.accent);
            }
            caption.add_entry(entry);
            Some((&entry.document.snapshot, entry.document.snapshot.pattern.bounds()))
        }
        (Some(Listed::File(file)), Some(Ok(preview))) => {
            caption.add_file(file, preview, library.search.query.value());
            Some((&preview.document.snapshot, preview.bounds.clone()))
        }
        (Some(Listed::File(file)), failure) => {
            caption.add(&file.name, theme.strong);
            caption.add(&file.folder, theme.faint);
            failure
                .iter()
                .flat_map(|failure| failure.as_ref().err())
                .for_each(|cause| caption.add(cause, Style::new()));
            None
        }
    };
    if let Some((Snapshot { pattern, rule, .. }, bounds)) = shown {
        thumbnail::draw_fitted(pattern, bounds.as_ref(), rule, theme, picture, buffer);
    }
    caption.lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

fn draw_names(library: &Library, theme: &Theme, list: Rect, buffer: &mut Screen) {
    for (index, is_selected, row) in shown_matches(&library.search, list) {
        let pointer = pointer(is_selected, theme);
        let label = Span::styled(library.item(index).label(), pointer.style);
        Line::from_iter([pointer, label]).render(row, buffer);
    }
}

fn draw_entries(entries: &[LibraryEntry], search: &Search, theme: &Theme, list: Rect, buffer: &mut Screen) {
    let card = |position: usize| {
        let LibraryEntry { name, kind, count, document, .. } = &entries[search.matches[position]];
        let count = count.map(|count| readable(&count.into()) + " ").unwrap_or_default();
        let Snapshot { pattern, rule, .. } = &document.snapshot;
        Card { pattern, rule, heading: count + name, detail: kind }
    };
    cards::draw(search.matches.len(), card, search.selected, theme, list, buffer);
}

/// The text below the picture.
struct Caption<'a> {
    area: Rect,
    lines: Vec<Line<'static>>,
    theme: &'a Theme,
}

impl Caption<'_> {
    fn add(&mut self, text: &str, style: Style) {
        self.lines.extend(notes::lines(text, self.area.width).into_iter().map(|line| Line::styled(line, style)));
    }

    fn add_entry(&mut self, entry: &LibraryEntry) {
        self.add(&entry.kind, self.theme.strong);
        if !entry.credit.is_empty() {
            self.add(&entry.credit, self.theme.faint);
        }
        self.add(&entry.description, Style::new());
    }

    /// The comments begin at the line that the search found, which shows why the file is listed.
    fn add_file(&mut self, file: &File, preview: &Preview, query: &str) {
        let about = &preview.document.about;
        self.add(about.name.as_ref().unwrap_or(&file.name), self.theme.strong);
        self.add(&file.folder, self.theme.faint);
        self.add(&preview.facts, self.theme.faint);
        about.author.iter().for_each(|author| self.add(author, self.theme.faint));
        let room = usize::from(self.area.height).saturating_sub(self.lines.len());
        let comments: Vec<String> = notes::wrapped(&preview.prose, self.area.width).take(MOST_LINES_SEARCHED).collect();
        let first = ranking::first_line_with(query, &comments).filter(|found| *found >= room).unwrap_or(0);
        self.lines.extend(comments.into_iter().skip(first).map(Line::raw));
    }
}
