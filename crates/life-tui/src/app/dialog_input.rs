//! What keys, pasted text and finished jobs do to the open dialog.

use std::path::Path;

use crossterm::event::{MouseEvent, MouseEventKind};
use tui_input::InputRequest;

use super::dialog::{Choice, Dialog, Key, Library, Listed, Picker, Prompt, Purpose, coordinates, signed};
use super::{App, Effect};
use crate::collection::Collection;
use crate::jobs::{CaptureJob, Job, Opening, Preview, Source};
use crate::notice::Notice;
use crate::sim::Move;
use crate::{LibraryEntry, Listing, Target};

const MOST_PASTED_CHARACTERS: usize = 4096;

enum Submitted {
    Done,
    /// The prompt stays open until a job has checked the answer.
    Pending,
}

impl App {
    /// The dialog is taken out, and put back if it is to stay open.
    pub(super) fn on_dialog_key(&mut self, key: Key) {
        let Some(dialog) = self.dialog.take() else { return };
        let key = if dialog.takes_text() { key } else { key.without_text() };
        match (dialog, key) {
            (Dialog::Confirm(confirmation), _) if key.is_yes() => self.write(confirmation.job),
            (Dialog::Confirm(_), _) => self.notify("Not saved; the file is as it was"),
            (_, Key::Esc) => {}
            (Dialog::Prompt(prompt), _) => self.on_prompt_key(prompt, key),
            (Dialog::Picker(picker), _) => self.on_picker_key(picker, key),
            (Dialog::Library(library), _) if library.gallery.is_some() => self.on_gallery_key(library, key),
            (Dialog::Library(library), _) => self.on_library_key(library, key),
            (Dialog::Census(census), Key::Enter) => self.start_tour(census),
            (Dialog::Census(mut census), Key::Scroll(rows)) => {
                census.scroll(rows);
                self.dialog = Some(Dialog::Census(census));
            }
            (Dialog::Page(mut page), Key::Scroll(rows)) => {
                page.scroll_by(rows, self.regions().above_status());
                self.dialog = Some(Dialog::Page(page));
            }
            (Dialog::Info { scroll }, Key::Scroll(rows)) => self.scroll_info_dialog(scroll.saturating_add_signed(rows)),
            (Dialog::Census(_) | Dialog::Page(_) | Dialog::Info { .. }, _) => {}
        }
    }

    /// Pasted text is typed in, but for the line ends that would submit it.
    pub(super) fn on_dialog_text(&mut self, text: &str) {
        let printable = text.trim().chars().filter(|character| !character.is_control());
        let mut typed: Vec<_> = printable.take(MOST_PASTED_CHARACTERS).map(InputRequest::InsertChar).collect();
        let (Some(last), Some(input)) = (typed.pop(), self.dialog.as_mut().and_then(Dialog::input)) else { return };
        // Only the last goes the way of a key, so that a list is searched once.
        for request in typed {
            input.handle(request);
        }
        self.on_dialog_key(Key::Edit(last));
    }

    pub(super) fn on_dialog_mouse(&mut self, mouse: MouseEvent) {
        match (mouse.kind, &self.dialog) {
            (_, Some(Dialog::Confirm(_))) => {}
            (MouseEventKind::ScrollUp, _) => self.on_dialog_key(Key::Scroll(-1)),
            (MouseEventKind::ScrollDown, _) => self.on_dialog_key(Key::Scroll(1)),
            _ => {}
        }
    }

    // Prompts.

    pub(super) fn prompt(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(purpose)));
    }

    fn on_prompt_key(&mut self, mut prompt: Prompt, key: Key) {
        match (key, &prompt.purpose) {
            (Key::Enter, purpose) => match self.submit(purpose, prompt.input.value().trim()) {
                Ok(Submitted::Done) => return,
                Ok(Submitted::Pending) => {}
                Err(cause) => self.notice = Some(Notice::error(cause)),
            },
            (Key::Tab, _) if !prompt.completions.is_empty() => prompt.choose(1),
            (Key::Scroll(rows), _) => prompt.choose(rows),
            (Key::Tab, Purpose::Open | Purpose::Save(_) | Purpose::Export) => {
                self.await_job(Job::Complete(prompt.input.value().into()))
            }
            (Key::Tab, Purpose::Rule) => prompt.input = format!("{:#}", self.rule()).into(),
            (Key::Edit(request), _) => prompt.edit(request),
            _ => {}
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    pub(super) fn on_completions(&mut self, paths: Vec<String>) {
        if paths.is_empty() {
            self.notify("No file begins like that");
        } else if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            prompt.set_completions(paths);
        }
        self.release_typeahead();
    }

    fn submit(&mut self, purpose: &Purpose, text: &str) -> Result<Submitted, String> {
        let target = if text.is_empty() { Target::Unnamed } else { Target::New(text.into()) };
        match purpose {
            Purpose::Export => self.write(CaptureJob::Export {
                target,
                region: self.view.projection().visible(),
                theme: self.theme.unwrap_or_default(),
            }),
            _ if text.is_empty() => {}
            Purpose::Generation if text.starts_with(['+', '-']) => self.move_in_time(Move::JumpBy(signed(text)?)),
            Purpose::Generation => self.move_in_time(Move::JumpTo(signed(text)?)),
            Purpose::Coordinates => self.look_at(coordinates(text)?),
            Purpose::Rule => {
                self.await_job(Job::FindRule { text: text.into(), present: self.rule() });
                return Ok(Submitted::Pending);
            }
            Purpose::Open => self.load(Source::Typed(text.into()), Opening::Paused),
            Purpose::Save(selection) => self.write(CaptureJob::Save { target, selection: selection.clone() }),
        }
        Ok(Submitted::Done)
    }

    // Pickers.

    pub(super) fn show_picker(&mut self, picker: Picker) {
        self.dialog = Some(Dialog::Picker(picker));
        self.release_typeahead();
    }

    fn on_picker_key(&mut self, mut picker: Picker, key: Key) {
        match (key, picker.choice()) {
            (Key::Enter, Some(Choice::Action(action))) => self.act(action),
            (Key::Enter, Some(Choice::Autosave(path))) => self.load(Source::Autosave(path), Opening::Paused),
            (Key::Enter, Some(Choice::PenState(state))) => self.set_pen_state(state),
            _ => {
                picker.take_key(key);
                self.dialog = Some(Dialog::Picker(picker));
            }
        }
    }

    // The library.

    /// The collection as it was last read serves until it has been read again.
    pub(super) fn show_library(&mut self, entries: Vec<LibraryEntry>) {
        self.dialog = Some(Dialog::Library(Box::new(Library::new(entries))));
        if let Some(files) = self.browser.collection.clone() {
            self.on_collection(files);
        }
        self.release_typeahead();
    }

    pub(super) fn on_collection(&mut self, files: Collection) {
        self.browser.collection = Some(files.clone());
        if let Some(Dialog::Library(library)) = &mut self.dialog
            && library.gallery.is_none()
        {
            library.set_files(files, self.browser.present_file());
            self.effects.extend(library.next_to_preview().map(Job::Preview).map(Effect::Job));
        }
    }

    pub(super) fn on_previewed(&mut self, file: &Path, preview: Result<Box<Preview>, String>) {
        if let Some(Dialog::Library(library)) = &mut self.dialog {
            library.set_preview(file, preview);
        }
    }

    fn on_library_key(&mut self, mut library: Box<Library>, key: Key) {
        match (key, library.selection()) {
            (Key::Enter, Some(Listed::BuiltIn(entry))) => self.paste_document(entry.document.clone(), &entry.name),
            (Key::Enter, Some(Listed::File(file))) => self.load(Source::File(file.path.clone()), Opening::AsPaste),
            (Key::Tab, Some(Listed::BuiltIn(entry))) => {
                self.open_document(entry.document.clone(), format!("Opened {}", entry.name))
            }
            (Key::Tab, Some(Listed::File(_))) => self.open_from(library.listing()),
            _ => {
                library.take_key(key);
                self.effects.extend(library.next_to_preview().map(Job::Preview).map(Effect::Job));
                self.dialog = Some(Dialog::Library(library));
            }
        }
    }

    /// The keys for the next and the previous pattern work in the list too.
    fn on_gallery_key(&mut self, mut library: Box<Library>, key: Key) {
        match key {
            Key::Enter | Key::Tab => {}
            Key::Edit(InputRequest::InsertChar('}')) => library.take_key(Key::Scroll(1)),
            Key::Edit(InputRequest::InsertChar('{')) => library.take_key(Key::Scroll(-1)),
            _ => {
                library.take_key(key);
                self.dialog = Some(Dialog::Library(library));
                return;
            }
        }
        match library.entry_listing(key == Key::Tab) {
            Ok(listing) => self.open_from(listing),
            Err(why_not) => {
                self.notify(why_not);
                self.dialog = Some(Dialog::Library(library));
            }
        }
    }

    fn open_from(&mut self, listing: Listing<Source>) {
        self.set_running(false);
        self.browser.set_listing(Some(listing));
        self.browse(0);
    }
}
