//! Opening and saving, and a quit that waits for a save.

use std::path::PathBuf;

use life_core::Bounds;

use super::dialog::{Dialog, Purpose};
use super::{App, Effect, TaskKind, looking};
use crate::collection::file_name;
use crate::jobs::{Job, Opening, SceneJob, Source};
use crate::keymap::File;
use crate::notice::{Notice, Tone};
use crate::sim::Command;
use crate::{Listing, Opened, Scene, Snapshot, Target};

impl App {
    pub(super) fn on_file(&mut self, action: File) {
        match action {
            File::New => {
                self.open_scene(Scene::new(Snapshot { rule: self.rule(), ..Snapshot::default() }));
                self.notify("A new universe; u brings the old one back");
            }
            File::NextSoup => self.load(Source::NextSoup, "the next soup", Opening::KeepingRun),
            File::Next => self.browse(1),
            File::Previous => self.browse(-1),
            File::Open => self.prompt(Purpose::Open),
            File::Library => {
                self.await_job(Job::ListLibrary);
                self.effects.push(Effect::Job(Job::ListCollection));
            }
            File::Autosaves => self.await_job(Job::ListAutosaves),
            File::Save if self.is_saving_unnamed => self.notify("Saving..."),
            File::Save => {
                self.write(SceneJob::Save { target: Target::Unnamed, selection: None });
                self.is_saving_unnamed = true;
            }
            File::SaveAs => self.prompt(Purpose::Save(None)),
            File::SaveSelection => self.prompt(Purpose::Save(self.selection())),
            File::Export => self.prompt(Purpose::Export),
        }
    }

    // Opening.

    pub(super) fn load(&mut self, source: Source, name: &str, opening: Opening) {
        let kind = if opening == Opening::AsPaste { TaskKind::Paste } else { TaskKind::Open };
        let id = self.set_task(Some((kind, format!("Opening {name}"))));
        match opening {
            Opening::AsPaste => _ = self.typeahead.get_or_insert_default(),
            Opening::FromListing => self.is_listed_file_open = false,
            Opening::Paused | Opening::KeepingRun => {}
        }
        self.effects.push(Effect::Job(Job::Open { source, opening, id }));
    }

    pub(super) fn load_file(&mut self, file: PathBuf, opening: Opening) {
        self.load(Source::File(file.clone()), &file_name(&file), opening);
    }

    pub(super) fn open_dropped(&mut self, text: &str) {
        self.dialog = None;
        self.load(Source::Typed(text.trim().into()), text.trim(), Opening::Paused);
    }

    /// The position moves before the file is read, so that a held key skips files and a damaged one can be passed.
    fn browse(&mut self, step: isize) {
        let Some(Listing { files, position }) = &mut self.listing else {
            return self.notify("That goes through a folder opened with o, or the files found with /");
        };
        match position.checked_add_signed(step).filter(|next| *next < files.len()) {
            Some(next) => {
                *position = next;
                let file = files[next].clone();
                self.load_file(file, Opening::FromListing);
            }
            None => self.notify(if step > 0 { "This is the last file" } else { "This is the first file" }),
        }
    }

    pub(super) fn open_scene(&mut self, scene: Scene) {
        self.set_task(None);
        let (bounds, name) = (scene.snapshot.pattern.bounds(), scene.about.name.clone().unwrap_or_default());
        self.on_opened(Opened::new(scene.into(), Vec::new()), bounds, &name, Opening::Paused);
    }

    pub(super) fn on_opened(&mut self, opened: Opened, bounds: Option<Bounds>, name: &str, opening: Opening) {
        let Opened { session, warnings, listing } = opened;
        match opening {
            Opening::AsPaste => {
                self.paste_snapshot(&session.scene.snapshot, name, warnings);
                return self.release_typeahead();
            }
            Opening::FromListing => {}
            Opening::Paused | Opening::KeepingRun => self.listing = listing,
        }
        self.is_listed_file_open = true;
        let keeps_running = self.running && opening != Opening::Paused;
        self.leave_mode();
        looking::aim_at_scene(&mut self.view, &session.scene, bounds.as_ref());
        self.cursor = self.view.camera.center.clone();
        self.notice = Some(Notice::with_warnings(format!("Opened {name}"), &warnings));
        self.pause_and(Command::Open(Box::new(session)));
        self.set_running(keeps_running);
        self.detach_copy();
    }

    /// The name of the file at the listing's position, if opening it failed or was cancelled.
    pub fn unopened_file(&self) -> Option<String> {
        let Listing { files, position } = self.listing.as_ref()?;
        let is_unopened = !self.is_listed_file_open && !self.is_awaiting(TaskKind::Open);
        files.get(*position).filter(|_| is_unopened).map(|file| file_name(file))
    }

    // Saving.

    pub(super) fn write(&mut self, job: SceneJob) {
        self.notify("Saving...");
        self.writes += 1;
        self.effects.push(Effect::SceneJob(job));
    }

    pub(super) fn on_written(&mut self, notice: Notice) {
        self.is_saving_unnamed = false;
        let has_failed = notice.tone == Tone::Error;
        if has_failed {
            self.unshown_failure = Some(notice.clone());
        }
        self.end_write(!has_failed);
        self.notice = Some(notice);
    }

    pub(super) fn on_file_exists(&mut self, path: PathBuf, job: SceneJob) {
        self.end_write(false);
        self.dialog = Some(Dialog::Confirm { path, job });
    }

    /// A save that fails calls the quit off, so that the user can try another place. A second quit does not wait.
    pub(super) fn quit(&mut self) {
        if let Some(failure) = self.unshown_failure.take() {
            self.notice = Some(failure);
        } else if self.writes == 0 || self.is_quitting {
            self.effects.push(Effect::Quit);
        } else {
            self.is_quitting = true;
            self.set_running(false);
        }
    }

    fn end_write(&mut self, succeeded: bool) {
        self.writes -= 1;
        self.is_quitting &= succeeded;
        if self.is_quitting && self.writes == 0 {
            self.effects.push(Effect::Quit);
        }
    }
}
