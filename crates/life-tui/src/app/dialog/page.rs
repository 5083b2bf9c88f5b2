//! The page of keys.

use ratatui::layout::Rect;

use crate::keymap::{FIRST_KEYS, MOUSE, SECTIONS};

#[derive(Clone)]
pub enum Row {
    Heading(String),
    /// A key and what it does, or a fact and its name.
    Entry(String, String),
    Text(String),
    Blank,
}

pub struct Page {
    /// Each is kept whole within a column.
    sections: Vec<Vec<Row>>,
    pub scroll: usize,
}

impl Page {
    /// How wide the first part of an entry is.
    pub const TERM_WIDTH: usize = 13;
    pub const COLUMN_WIDTH: u16 = 38;

    pub fn help() -> Self {
        let written = |(title, rows): (&str, &[(&str, &str)])| {
            section_of(title.into(), rows.iter().map(|&(keys, label)| (keys.into(), label.into())))
        };
        let mut sections = Vec::from(FIRST_KEYS.map(written));
        for section in SECTIONS {
            let entries = section.bindings.iter().map(|binding| (binding.keys.join(" "), binding.label.into()));
            sections.push(section_of(section.title.into(), entries));
        }
        sections.push(written(("Mouse", MOUSE)));
        Self { sections, scroll: 0 }
    }

    /// Deals the sections into as many columns as fit in `space`, each to the shortest so far.
    pub fn columns(&self, space: Rect) -> Vec<Vec<Row>> {
        let fitting = usize::from(space.width.saturating_sub(4) / Self::COLUMN_WIDTH);
        let mut columns = vec![Vec::new(); fitting.clamp(1, self.sections.len())];
        for section in &self.sections {
            if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
                column.extend((!column.is_empty()).then_some(Row::Blank));
                column.extend(section.iter().cloned());
            }
        }
        columns
    }

    pub fn scroll_by(&mut self, rows: isize, space: Rect) {
        self.scroll = self.scroll.saturating_add_signed(rows).min(self.overflow(space));
    }

    /// How many rows do not fit inside the border.
    pub fn overflow(&self, space: Rect) -> usize {
        let rows = self.columns(space).iter().map(Vec::len).max().unwrap_or(0);
        rows.saturating_sub(space.height.saturating_sub(2).into())
    }
}

fn section_of(heading: String, entries: impl IntoIterator<Item = (String, String)>) -> Vec<Row> {
    [Row::Heading(heading)].into_iter().chain(entries.into_iter().map(|(term, text)| Row::Entry(term, text))).collect()
}
