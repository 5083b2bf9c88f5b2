//! A query, the items of a list that match it, and the one that is selected.

use tui_input::{Input, InputRequest};

use super::key::Key;

#[derive(Default)]
pub struct Search {
    pub query: Input,
    /// Indexes of the items that match, the best first.
    pub matches: Vec<usize>,
    /// An index into `matches`.
    pub selected: usize,
}

impl Search {
    /// The index of the selected item.
    pub fn selection(&self) -> Option<usize> {
        self.matches.get(self.selected).copied()
    }

    /// Selects the item with this index, if it matches.
    pub fn select(&mut self, item: usize) {
        self.selected = self.matches.iter().position(|index| *index == item).unwrap_or(self.selected);
    }

    /// Takes each item's rank, or none if it does not match. The least comes first, and is selected.
    pub fn set_ranks<R: Ord>(&mut self, ranks: impl Iterator<Item = Option<R>>) {
        let mut ranked: Vec<(R, usize)> = ranks.zip(0..).filter_map(|(rank, index)| Some((rank?, index))).collect();
        ranked.sort();
        self.matches = ranked.into_iter().map(|(_, index)| index).collect();
        self.selected = 0;
    }

    /// Moves the selection or edits the query. Returns whether the query changed.
    pub fn take_key(&mut self, key: Key) -> bool {
        let has_no_query = self.query.value().is_empty();
        match key {
            Key::Edit(InputRequest::GoToStart) if has_no_query => self.take_key(Key::Scroll(isize::MIN)),
            Key::Edit(InputRequest::GoToEnd) if has_no_query => self.take_key(Key::Scroll(isize::MAX)),
            Key::Edit(request) => self.query.handle(request).is_some_and(|change| change.value),
            Key::Scroll(rows) => {
                self.selected = self.selected.saturating_add_signed(rows).min(self.matches.len().saturating_sub(1));
                false
            }
            _ => false,
        }
    }
}
