//! Asking what some cells are, and showing the answer.

use life_core::{Bounds, Int};

use super::dialog::{Census, Dialog};
use super::{App, Effect, TaskKind};
use crate::jobs::{CaptureJob, Count, Kind, Mark, Question, Subject};
use crate::keymap::Ask;
use crate::numbers::readable;
use crate::sim::Move;
use crate::view::{Dot, Tracking, Trajectory, Zoom};

/// A visit to each object of the kind that was chosen in a census, round and round.
pub(super) struct Tour {
    census: Census,
    next: usize,
}

impl App {
    pub(super) fn on_ask(&mut self, action: Ask) {
        let selection = self.selection().map(Subject::Selection);
        let object = || selection.clone().or_else(|| self.nearest_live_dot().map(Subject::ObjectAt));
        let (question, label) = match action {
            Ask::Follow if matches!(self.view.tracking, Tracking::Follow(_)) => {
                self.view.tracking = Tracking::Fixed;
                return;
            }
            Ask::Identify => (object().map(Question::Identify), "Identifying"),
            Ask::Follow => (object().map(Question::Follow), "Finding its speed"),
            Ask::Census => (Some(Question::Census(selection.unwrap_or(Subject::Everything))), "Taking a census"),
        };
        let Some(question) = question else { return self.notify("There are no live cells on screen") };
        let kind = if matches!(question, Question::Census(_)) { TaskKind::Census } else { TaskKind::Identify };
        let id = self.start_task(kind, label.into());
        self.effects.push(Effect::CaptureJob(CaptureJob::Analyze { question, id }));
    }

    /// Under an overlay a question is about the live cells, which are the odd states.
    pub(super) fn nearest_live_dot(&self) -> Option<Bounds> {
        let picture = self.picture();
        let live =
            self.frame.rule.overlay().map(|_| picture.clone().mapped(|_, _, dot| Dot::of_state(dot.state() % 2)));
        live.and_then(|live| live.nearest(&self.cursor)).or_else(|| picture.nearest(&self.cursor))
    }

    pub(super) fn on_identified(&mut self, text: &str, mark: Mark, trajectory: Option<Box<Trajectory>>) {
        self.notify(text);
        match trajectory {
            Some(trajectory) => {
                self.set_editing(false);
                self.view.tracking = Tracking::Follow(trajectory);
            }
            None => self.mark = Some(mark),
        }
    }

    /// Asks when that will be. The answer starts the run.
    pub(super) fn run_until_settled(&mut self) {
        let id = self.start_task(TaskKind::Census, "Finding when it settles".into());
        self.effects.push(Effect::CaptureJob(CaptureJob::Analyze { question: Question::Settling, id }));
    }

    pub(super) fn on_settles(&mut self, generation: Option<Int>, summary: &str) {
        self.notify(summary);
        if let Some(generation) = generation {
            self.run_to(generation);
        }
    }

    pub(super) fn on_counted(&mut self, count: Count) {
        if count.kinds.is_empty() {
            self.notify(&count.summary);
        } else {
            self.dialog = Some(Dialog::Census(Census { count, selected: 0 }));
        }
    }

    /// Goes to the generation of the census, and to the first object of the chosen kind.
    pub(super) fn start_tour(&mut self, census: Census) {
        let generation = census.count.generation.clone();
        self.editor.leave_mode();
        self.show_next_copy(Tour { census, next: 0 });
        self.move_in_time(Move::JumpTo(generation));
    }

    /// Whether Enter goes on to another object of a census.
    pub fn is_touring(&self) -> bool {
        self.tour.is_some() && self.mark.is_some() && self.dialog.is_none()
    }

    pub(super) fn show_next_copy(&mut self, Tour { census, next }: Tour) {
        let Census { count, selected } = &census;
        let Kind { name, description, copies } = &count.kinds[*selected];
        let Some(mark) = Mark::at(&copies[next]) else { return };
        self.set_running(false);
        self.view.tracking = Tracking::Fixed;
        self.view.fit(&mark.bounds, Zoom::BLOCKS);
        self.cursor = mark.cell.clone();
        self.mark = Some(mark);
        let mut news = name.clone();
        if copies.len() > 1 {
            news += &format!(" {} of {}", next + 1, copies.len());
        }
        if let Some(direction) = copies[next].form.direction {
            news += &format!(", heading {direction}");
        }
        news += &format!(": {description}");
        if count.generation != self.frame.generation {
            news += &format!(", at generation {}; u goes back", readable(&count.generation));
        }
        if count.assumes_isolation {
            news += ". It is here unless cells outside the selection interfered";
        }
        self.notify(&news);
        let total = copies.len();
        self.tour = (total > 1).then(|| Tour { census, next: (next + 1) % total });
    }
}
