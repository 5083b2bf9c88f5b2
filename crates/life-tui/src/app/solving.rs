//! Asking the solver about the selection, and floating its answer.

use super::{App, Effect, TaskKind};
use crate::jobs::{CaptureJob, Question, Solution};
use crate::keymap::Solve;
use crate::numbers::count;

impl App {
    pub(super) fn solve(&mut self, wanted: Solve) {
        let Some(selection) = self.selection() else {
            return self.notify("That needs a selection: v starts one, and a selects all");
        };
        let id = self.start_task(TaskKind::Solve, wanted.label().into());
        self.effects.push(Effect::CaptureJob(CaptureJob::Analyze { question: Question::Solve(wanted, selection), id }));
    }

    pub(super) fn on_solved(&mut self, Solution { wanted, stamp, selected, generation }: Solution) {
        let Some(stamp) = stamp else {
            return self.notify(match wanted {
                Solve::StillLife => "No still life has these cells",
                Solve::Parent => "No pattern becomes just these cells",
            });
        };
        let noun = if wanted == Solve::Parent { "parent" } else { "still life" };
        self.notify(&format!("A {noun} of {}: Space places it", count(&stamp.pattern.population(), "cell")));
        // A parent takes its child's place, unless the universe has gone on.
        let is_child_there = wanted == Solve::Parent && generation == self.frame.generation && !self.running;
        self.view.reveal(&stamp.at);
        self.cursor = stamp.at.clone();
        // A search may have taken long, so a stray Esc does not lose it.
        self.clipboard.stamp = Some(stamp.clone());
        self.float(stamp, is_child_there.then_some(selected));
    }
}
