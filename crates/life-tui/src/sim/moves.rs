//! Which moment each of the user's moves leads to. A move changes only the history, which takes no computing.

use life_core::Int;

use super::Move;
use super::history::{History, Series};
use crate::numbers::readable;

#[derive(Default)]
pub struct Moved {
    /// Whether the move went back past an edit. Undo does not count: it is meant to take edits out.
    pub left_edits: bool,
    pub notice: Option<String>,
}

impl Moved {
    fn saying(notice: impl Into<String>) -> Self {
        Self { left_edits: false, notice: Some(notice.into()) }
    }

    fn past_edits(notice: impl Into<String>) -> Self {
        Self { left_edits: true, notice: Some(notice.into()) }
    }
}

pub fn apply(history: &mut History, chosen: Move) -> Moved {
    let present = history.present().clone();
    match chosen {
        Move::Step(by) if by.is_negative() => go_to(history, present.generation + by, Some(Series::StepsBack)),
        Move::Step(by) => go_to(history, present.generation + by, Some(Series::StepsForward)),
        Move::JumpBy(by) => go_to(history, present.generation + by, None),
        Move::JumpTo(generation) => go_to(history, generation, None),
        Move::Rewind => go_to(history, history.first_moment_of(present.epoch).generation, None),
        Move::Reset => reset(history),
        Move::Undo => unless(history.undo(), "Nothing to undo"),
        Move::Redo => unless(history.redo(), "Nothing to redo"),
    }
}

fn go_to(history: &mut History, generation: Int, series: Option<Series>) -> Moved {
    let last_edit = history.first_moment_of(history.present().epoch);
    let goal = history.locate(generation.clone());
    history.visit(goal.clone(), series);
    let left_edits = goal.epoch != last_edit.epoch;
    if goal.generation != generation {
        let earliest = readable(&goal.generation);
        Moved { left_edits, ..Moved::saying(format!("Generation {earliest} is the earliest there is")) }
    } else if left_edits {
        let edited_at = readable(&last_edit.generation);
        Moved::past_edits(format!("This is before your edit at generation {edited_at}; u brings it back"))
    } else {
        Moved::default()
    }
}

fn reset(history: &mut History) -> Moved {
    let start = history.start_of(history.present().epoch);
    let was_edited = history.present().epoch != start.epoch;
    let origin = if start == history.as_loaded() { "loaded" } else { "first built" };
    history.visit(start, None);
    if was_edited {
        Moved::past_edits(format!(
            "Reset to the pattern as {origin}; u brings your edits back, and then 0 rewinds to them"
        ))
    } else {
        Moved::default()
    }
}

fn unless(succeeded: bool, notice: &str) -> Moved {
    if succeeded { Moved::default() } else { Moved::saying(notice) }
}
