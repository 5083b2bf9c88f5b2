//! Opening and saving, and a quit that waits until all work is saved.

use life_core::{Bounds, Document, Snapshot};

use super::aim::Bookmark;
use super::dialog::{Dialog, Purpose};
use super::saves::Quitting;
use super::{App, Effect, TaskKind, aim};
use crate::jobs::{CaptureJob, Confirmation, Job, Opening, Source};
use crate::keymap::File;
use crate::notice::{Notice, Tone};
use crate::sim::{Command, Frame};
use crate::{Opened, Target};

impl App {
    pub(super) fn on_file(&mut self, action: File) {
        match action {
            File::New => {
                let empty = Snapshot { rule: self.rule(), ..Snapshot::default() };
                self.open_document(empty.into(), "A new universe; u brings the old one back".into());
            }
            File::NextSoup => self.load(Source::NextSoup, Opening::KeepingRun),
            File::Next => self.browse(1),
            File::Previous => self.browse(-1),
            File::Gallery => match self.browser.gallery_list() {
                Some(list) => self.dialog = Some(list),
                None => self.notify("That lists a haul or a file of several patterns, and none has been opened"),
            },
            File::Open => self.prompt(Purpose::Open),
            File::Library => {
                self.await_job(Job::ListLibrary);
                self.effects.push(Effect::Job(Job::ListCollection));
            }
            File::Autosaves => self.await_job(Job::ListAutosaves),
            File::Save => self.save_unnamed(),
            File::SaveAs => self.prompt(Purpose::Save(None)),
            File::SaveSelection => self.prompt(Purpose::Save(self.selection())),
            File::Export => self.prompt(Purpose::Export),
        }
    }

    // Opening.

    pub(super) fn load(&mut self, source: Source, opening: Opening) {
        let kind = if opening == Opening::AsPaste { TaskKind::Paste } else { TaskKind::Open };
        let id = self.start_task(kind, format!("Opening {}", source.name()));
        if kind == TaskKind::Paste {
            self.hold_input();
        }
        self.effects.push(Effect::Job(Job::Open { source, opening, id }));
    }

    pub(super) fn open_dropped(&mut self, text: &str) {
        self.dialog = None;
        self.load(Source::Typed(text.trim().into()), Opening::Paused);
    }

    pub(super) fn browse(&mut self, step: isize) {
        match self.browser.move_by(step) {
            Ok(source) => self.load(source, Opening::FromListing),
            Err(why_not) => self.notify(&why_not),
        }
    }

    /// Opens one that needs no loading.
    pub(super) fn open_document(&mut self, document: Document, news: String) {
        self.cancel_task();
        let bounds = document.snapshot.pattern.bounds();
        self.replace_universe(document.into(), bounds, news, Opening::Paused);
    }

    pub(super) fn replace_universe(
        &mut self,
        Opened { session, listing, gallery }: Opened,
        bounds: Option<Bounds>,
        news: String,
        opening: Opening,
    ) {
        if let Some(refusal) = self.saves.refusal_to_open() {
            self.notice = Some(refusal);
            return;
        }
        self.bookmarks.leave(self.bookmark());
        let shows_gallery = gallery.is_some() && listing.is_none() && opening == Opening::Paused;
        if opening != Opening::FromListing {
            self.browser.start(listing, gallery.as_ref());
        }
        self.browser.note_opened();
        self.browser.keep(gallery);
        let keeps_running = self.running && opening != Opening::Paused;
        self.editor.leave_mode();
        self.in_flight.note_open();
        aim::aim_at_document(&mut self.view, &session.document, bounds.as_ref());
        self.cursor = self.view.camera.center.clone();
        self.notice = Some(Notice::with_warnings(news, &session.document.origin.warnings));
        self.pause_and(Command::Open(Box::new(session)));
        if shows_gallery && self.dialog.is_none() {
            self.dialog = self.browser.gallery_list();
            self.notice.take_if(|notice| notice.tone == Tone::Info);
        }
        self.set_running(keeps_running);
        if self.clipboard.detach_copy() {
            self.release_typeahead();
        }
    }

    fn bookmark(&self) -> Bookmark {
        let (camera, tracking) = (self.view.camera.clone(), self.view.tracking.clone());
        Bookmark { camera, tracking, cursor: self.cursor.clone(), listing: self.browser.as_opened.clone() }
    }

    /// Follows an undo or a redo of an open.
    pub(super) fn return_to_pattern_of(&mut self, frame: &Frame) {
        let Some(there) = self.bookmarks.note_frame(self.bookmark(), &mut self.view, frame) else { return };
        (self.view.camera, self.view.tracking, self.cursor) = (there.camera, there.tracking, there.cursor);
        if self.tasks.is_awaiting(TaskKind::Open) {
            // The listing is at the item that is being read.
            self.browser.as_opened = there.listing;
        } else {
            self.browser.set_listing(there.listing);
            self.browser.note_opened();
        }
    }

    /// The name of the item at the listing's position, if opening it failed or was cancelled.
    pub fn unopened_file(&self) -> Option<String> {
        self.browser.unopened().filter(|_| !self.tasks.is_awaiting(TaskKind::Open)).map(Source::name)
    }

    // Saving.

    fn save_unnamed(&mut self) {
        self.notify("Saving...");
        if self.saves.allow_unnamed() {
            self.write(CaptureJob::Save { target: Target::Unnamed, selection: None });
        }
    }

    pub(super) fn write(&mut self, job: CaptureJob) {
        self.notify("Saving...");
        self.saves.begin();
        self.effects.push(Effect::CaptureJob(job));
    }

    pub(super) fn on_written(&mut self, notice: Notice) {
        if notice.tone == Tone::Error {
            self.saves.end_badly(Some(notice.clone()));
        } else if self.saves.end_well() {
            self.effects.push(Effect::Quit);
        }
        self.notice = Some(notice);
    }

    pub(super) fn on_unconfirmed(&mut self, confirmation: Confirmation) {
        self.saves.end_badly(None);
        self.dialog = Some(Dialog::Confirm(confirmation));
    }

    // Quitting.

    pub(super) fn quit(&mut self) {
        let failure = self.saves.unshown_failure().cloned();
        match self.saves.ask_to_quit() {
            Quitting::Now => self.effects.push(Effect::Quit),
            Quitting::CalledOff => self.notice = failure,
            Quitting::AfterAutosave => {
                self.dialog = None;
                self.pause_and(Command::Autosave);
            }
        }
    }

    pub(super) fn on_autosaved(&mut self, result: Result<(), String>) {
        if let Err(failure) = result {
            self.saves.refuse_quit(Notice::error(format!("{failure}. S saves elsewhere; another q quits anyway")));
        } else if self.saves.end_well() {
            self.effects.push(Effect::Quit);
        }
    }
}
