//! Copying cells, and floating them until they are placed.

use life_core::{Document, Orientation};

use super::clipboard::{AfterCopy, Copying};
use super::editor::Floating;
use super::{App, Effect};
use crate::jobs::{CaptureJob, Clip, Job, JobId, Question, Subject};
use crate::notice::Notice;
use crate::rules::other_rule_warning;
use crate::sim::Edit;
use crate::view::{Reshape, Stamp, Tool};

impl App {
    pub(super) fn copy(&mut self, subject: Subject) {
        self.start_copy(subject, AfterCopy::Nothing);
    }

    /// Floats the selection, or else the marked object, or else the one nearest to the cursor. The cells are taken from
    /// where they are once they are placed.
    pub(super) fn pick_up(&mut self, turn: Option<Orientation>) {
        let marked = self.mark.take().map(|mark| mark.cell.span(&mark.cell));
        let object = || marked.or_else(|| self.nearest_live_dot()).map(Subject::ObjectAt);
        let Some(subject) = self.selection().map(Subject::Selection).or_else(object) else {
            return self.notify("There are no live cells on screen");
        };
        self.stop_motion();
        self.start_copy(subject, AfterCopy::Move(turn));
        self.hold_input();
    }

    fn start_copy(&mut self, subject: Subject, then: AfterCopy) {
        let cursor = (!matches!(subject, Subject::Everything)).then(|| self.cursor.clone());
        let id = self.clipboard.start_copy(Copying { cursor, then });
        self.effects.push(Effect::CaptureJob(CaptureJob::Copy { subject, id }));
        self.editor.leave_mode();
    }

    pub(super) fn on_copied(&mut self, id: JobId, Clip { stamp, rle, notice }: Clip) {
        let Some(Copying { cursor, then }) = self.clipboard.end_copy(id) else { return };
        let is_move = matches!(then, AfterCopy::Move(_));
        self.effects.extend(rle.filter(|_| !is_move).map(Effect::Clipboard));
        self.notice = Some(notice);
        if let Some(stamp) = stamp {
            // A paste that follows then starts exactly where the cells were.
            if is_move || cursor.as_ref() == Some(&self.cursor) {
                self.view.reveal(&stamp.at);
                self.cursor = stamp.at.clone();
            }
            self.clipboard.stamp = Some(stamp.clone());
            if then != AfterCopy::Nothing {
                self.notice = None;
                self.float(stamp.clone(), is_move.then(|| stamp.clone()));
            }
            if let AfterCopy::Move(Some(turn)) = then {
                return self.reshape(stamp, Reshape::Turn(turn));
            }
        }
        if then != AfterCopy::Nothing {
            self.release_typeahead();
        }
    }

    pub(super) fn paste(&mut self) {
        if self.clipboard.paste_after_copy() {
            self.hold_input();
        } else if let Some(stamp) = self.clipboard.stamp.clone() {
            self.float(stamp, None);
        } else {
            self.notify("Nothing has been copied here. To bring in RLE or an apgcode, use your terminal's own paste");
        }
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.dialog = None;
        self.notify("Reading the pasted text...");
        self.await_job(Job::Parse { text, rule: self.rule() });
    }

    /// Pasted text takes the place of any cells that were picked up.
    pub(super) fn on_parsed(&mut self, stamp: Stamp, notice: Notice) {
        self.notice = Some(notice);
        self.float(stamp, None);
        self.release_typeahead();
    }

    /// Floats a pattern of the library or of a file.
    pub(super) fn paste_document(&mut self, Document { snapshot, origin, .. }: Document, name: &str) {
        if snapshot.pattern.is_empty() {
            return self.notify("That pattern is empty");
        }
        let mut warnings = origin.warnings;
        warnings.extend(other_rule_warning(&snapshot.rule, &self.rule()).map(|warning| format!("{name}: {warning}")));
        self.notice = Notice::of_warnings(&warnings);
        self.float(Stamp::lift(snapshot.pattern, snapshot.rule), None);
    }

    /// Floats a stamp at the cursor, zooming out if it would not fit on screen.
    pub(super) fn float(&mut self, stamp: Stamp, picked_up: Option<Stamp>) {
        self.stop_motion();
        self.tasks.outdate_trial();
        let is_new = self.editor.floating().is_none();
        let bounds = stamp.pattern.bounds().filter(|_| is_new);
        self.editor.float(Floating { stamp, picked_up });
        if let Some(bounds) = bounds {
            let mut whole = self.view.clone();
            whole.fit(&bounds, self.view.camera.zoom);
            if whole.camera.zoom != self.view.camera.zoom {
                self.zoom_at_cursor(whole.camera.zoom);
            }
        }
    }

    pub(super) fn reshape(&mut self, stamp: Stamp, reshape: Reshape) {
        self.await_job(Job::Reshape { stamp: Box::new(stamp), reshape, rule: self.rule() });
    }

    pub(super) fn on_floated(&mut self, stamp: Option<Stamp>, notice: Option<Notice>) {
        self.notice = notice;
        if let Some(stamp) = stamp {
            self.float(stamp, self.editor.picked_up().cloned());
        }
        self.release_typeahead();
    }

    pub(super) fn place(&mut self) {
        let Some(edit) = self.placement() else { return };
        self.clipboard.stamp = self.editor.floating().map(|floating| floating.stamp.clone());
        self.edit(edit);
        self.editor.leave_mode();
    }

    /// The edit that would place the floating paste.
    fn placement(&self) -> Option<Edit> {
        let Floating { stamp, picked_up } = self.editor.floating()?;
        let stamp = stamp.moved_to(self.cursor.clone());
        Some(match picked_up {
            Some(from) => Edit::Relocate { from: Box::new(from.clone()), to: stamp },
            None => Edit::Paint { stamp, tool: Tool::Pen },
        })
    }

    /// Asks for a forecast if there is none for the paste as it is, and cancels one that is no longer wanted.
    pub(super) fn reconcile_forecast(&mut self) {
        // A task that the user asked for has the same thread and the same share of memory.
        let is_at_rest = self.tasks.task().is_none() && !self.running && self.frame.jump.is_none();
        match self.placement().filter(|_| is_at_rest) {
            Some(edit) if !self.tasks.has_trial_at(&self.cursor) => {
                let id = self.tasks.start_trial(self.cursor.clone());
                let job = CaptureJob::Analyze { question: Question::Forecast(Box::new(edit)), id };
                self.effects.extend([Effect::CancelAllBut(id), Effect::CaptureJob(job)]);
            }
            None if self.tasks.trial().is_some() => self.cancel_task(),
            _ => {}
        }
    }
}
