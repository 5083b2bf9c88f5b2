//! Copying cells, and floating them until they are placed.

use life_core::Snapshot;

use super::{App, Effect, Mode, PendingStroke};
use crate::jobs::{Clip, Job, JobId, SceneJob, Subject};
use crate::notice::Notice;
use crate::rules::other_rule_warning;
use crate::sim::Edit;
use crate::view::{Point, Reshape, Stamp, Turn};

/// Cells on their way from the simulation to the clipboard.
pub struct Copying {
    id: JobId,
    /// Where the cursor was, if the cells were chosen with it.
    cursor: Option<Point>,
    then: AfterCopy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterCopy {
    Nothing,
    Paste,
    /// Float the cells in place of the originals, perhaps turned.
    Move(Option<Turn>),
}

impl App {
    pub(super) fn copy(&mut self, subject: Subject) {
        self.start_copy(subject, AfterCopy::Nothing);
    }

    /// Floats the selection, or else the marked object, or else the one nearest to the cursor. The cells are taken from
    /// where they are once they are placed.
    pub(super) fn pick_up(&mut self, turn: Option<Turn>) {
        let marked = self.mark.take().map(|mark| mark.cell.span(&mark.cell));
        let object = || marked.or_else(|| self.nearest_live_dot()).map(Subject::ObjectAt);
        let Some(subject) = self.selection().map(Subject::Selection).or_else(object) else {
            return self.notify("There are no live cells on screen");
        };
        self.stop_motion();
        self.start_copy(subject, AfterCopy::Move(turn));
        self.typeahead.get_or_insert_default();
    }

    fn start_copy(&mut self, subject: Subject, then: AfterCopy) {
        let cursor = (!matches!(subject, Subject::Everything)).then(|| self.cursor.clone());
        let id = self.new_job_id();
        self.copying = Some(Copying { id, cursor, then });
        self.effects.push(Effect::SceneJob(SceneJob::Copy { subject, id }));
        self.leave_mode();
    }

    pub(super) fn paste(&mut self) {
        self.picked_up = None;
        if let Some(copying) = &mut self.copying {
            copying.then = AfterCopy::Paste;
            self.typeahead.get_or_insert_default();
        } else if let Some(stamp) = self.clipboard.clone() {
            self.float(stamp);
        } else {
            self.notify("Nothing has been copied here. To bring in RLE or an apgcode, use your terminal's own paste");
        }
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.dialog = None;
        self.notify("Reading the pasted text...");
        self.await_job(Job::Parse { text, rule: self.rule() });
    }

    /// Floats a pattern of the library or of a file.
    pub(super) fn paste_snapshot(&mut self, snapshot: &Snapshot, name: &str, mut warnings: Vec<String>) {
        if snapshot.pattern.is_empty() {
            return self.notify("That pattern is empty");
        }
        warnings.extend(other_rule_warning(&snapshot.rule, &self.rule()).map(|warning| format!("{name}: {warning}")));
        self.notice = (!warnings.is_empty()).then(|| Notice::warning(warnings.join("; ")));
        self.picked_up = None;
        self.float(Stamp::lift(snapshot.pattern.clone(), snapshot.rule.clone()));
    }

    /// Floats a stamp at the cursor, zooming out if it would not fit on screen.
    fn float(&mut self, stamp: Stamp) {
        self.stop_motion();
        self.outdate_forecast();
        let is_new = !matches!(self.mode, Mode::Placing(_));
        let bounds = stamp.pattern.bounds().filter(|_| is_new);
        self.mode = Mode::Placing(Box::new(stamp));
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

    /// The edit that would place the floating paste.
    pub(super) fn placement(&self) -> Option<Edit> {
        let Mode::Placing(stamp) = &self.mode else { return None };
        let stamp = stamp.moved_to(self.cursor.clone());
        Some(match &self.picked_up {
            Some(from) => Edit::Relocate { from: Box::new(from.clone()), to: stamp },
            None => Edit::Paint { stamp, live: true },
        })
    }

    pub(super) fn place(&mut self) {
        let (Some(edit), Mode::Placing(stamp)) = (self.placement(), &self.mode) else { return };
        let (stamp, picked_up) = (stamp.moved_to(self.cursor.clone()), self.picked_up.take());
        self.edit(edit);
        let stroke = |stamp, live| PendingStroke { edit: self.edits_sent, stamp, live };
        self.pending_strokes.extend(picked_up.map(|from| stroke(from, false)));
        self.pending_strokes.push(stroke(stamp.clone(), true));
        self.clipboard = Some(stamp);
        self.leave_mode();
    }

    /// Pasted text takes the place of any cells that were picked up.
    pub(super) fn on_parsed(&mut self, stamp: Stamp, notice: Notice) {
        self.picked_up = None;
        self.on_floated(Some(stamp), Some(notice));
    }

    /// Lets a copy under way only fill the clipboard, since the universe that it is from has gone.
    pub(super) fn detach_copy(&mut self) {
        let Some(copying) = &mut self.copying else { return };
        copying.cursor = None;
        if std::mem::replace(&mut copying.then, AfterCopy::Nothing) != AfterCopy::Nothing {
            self.release_typeahead();
        }
    }

    pub(super) fn on_floated(&mut self, stamp: Option<Stamp>, notice: Option<Notice>) {
        self.notice = notice;
        if let Some(stamp) = stamp {
            self.float(stamp);
        }
        self.release_typeahead();
    }

    pub(super) fn on_copied(&mut self, id: JobId, Clip { stamp, rle, notice }: Clip) {
        let Some(Copying { cursor, then, .. }) = self.copying.take_if(|latest| latest.id == id) else { return };
        let is_move = matches!(then, AfterCopy::Move(_));
        self.effects.extend(rle.filter(|_| !is_move).map(Effect::Clipboard));
        self.notice = Some(notice);
        if let Some(stamp) = stamp {
            // A paste that follows then starts exactly where the cells were.
            if is_move || cursor.as_ref() == Some(&self.cursor) {
                self.view.reveal(&stamp.at);
                self.cursor = stamp.at.clone();
            }
            self.clipboard = Some(stamp.clone());
            if then != AfterCopy::Nothing {
                self.notice = None;
                self.float(stamp.clone());
                self.picked_up = is_move.then(|| stamp.clone());
            }
            if let AfterCopy::Move(Some(turn)) = then {
                return self.reshape(stamp, Reshape::Turn(turn));
            }
        }
        if then != AfterCopy::Nothing {
            self.release_typeahead();
        }
    }
}
