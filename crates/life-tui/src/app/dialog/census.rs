//! The list of what a census found, from which the user can jump to an object.

use super::{Dialog, scroll_of_page};
use crate::app::App;
use crate::jobs::{Count, Mark};
use crate::numbers::readable;
use crate::sim::Move;
use crate::view::Zoom;

pub struct Census {
    pub count: Count,
    /// An index into the kinds, of which there is at least one.
    pub selected: usize,
}

impl App {
    /// Any key but Enter and those that scroll closes the list.
    pub(super) fn on_census_key(&mut self, mut census: Census, name: &str) {
        if name == "Enter" {
            self.go_to_example(&census);
        } else if let Some(rows) = scroll_of_page(name) {
            census.selected = census.selected.saturating_add_signed(rows).min(census.count.kinds.len() - 1);
            self.dialog = Some(Dialog::Census(census));
        }
    }

    fn go_to_example(&mut self, Census { count, selected }: &Census) {
        let kind = &count.kinds[*selected];
        let Some(mark) = Mark::of(&kind.example) else { return };
        self.leave_mode();
        self.stop_motion();
        self.view.fit(&mark.bounds, Zoom::BLOCKS);
        self.cursor = mark.cell.clone();
        self.mark = Some(mark);
        let mut news = format!("{}: {}", kind.name, kind.description);
        if count.generation != self.frame.generation {
            news += &format!(", at generation {}; u goes back", readable(&count.generation));
        }
        if count.assumes_isolation {
            news += ". It is here unless cells outside the selection interfered";
        }
        self.notify(&news);
        self.move_in_time(Move::JumpTo(count.generation.clone()));
    }
}
