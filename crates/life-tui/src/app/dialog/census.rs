//! The list of what a census found, from which the user can jump to an object.

use crate::jobs::Count;

pub struct Census {
    pub count: Count,
    /// An index into the kinds, of which there is at least one.
    pub selected: usize,
}

impl Census {
    pub fn scroll(&mut self, rows: isize) {
        self.selected = self.selected.saturating_add_signed(rows).min(self.count.kinds.len() - 1);
    }
}
