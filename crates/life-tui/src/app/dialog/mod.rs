//! The dialogs that take over the keyboard, and the routing of input to them.

mod census;
mod library;
mod page;
mod picker;
mod prompt;
mod search;

use std::path::PathBuf;

pub use census::Census;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
pub use library::{Library, Listed};
pub use page::{Page, Row};
pub use picker::{Choice, Picker};
pub use prompt::{Prompt, Purpose};
pub use search::Search;
use tui_input::{Input, InputRequest};

use super::App;
use crate::jobs::SceneJob;

/// How far PageUp and PageDown go.
const PAGE_ROWS: isize = 10;

pub enum Dialog {
    Prompt(Prompt),
    Picker(Picker),
    Library(Box<Library>),
    Page(Page),
    Census(Census),
    /// The pattern's name and comments, scrolled by so many rows.
    Info {
        scroll: usize,
    },
    /// Asks whether the job may replace the file.
    Confirm {
        path: PathBuf,
        job: SceneJob,
    },
}

impl Dialog {
    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Prompt(_) | Self::Picker(_) | Self::Library(_))
    }
}

impl App {
    pub(super) fn on_dialog_key(&mut self, key: KeyEvent, name: &str) {
        // Each handler puts its dialog back if it is to stay open.
        match self.dialog.take() {
            Some(Dialog::Confirm { job, .. }) if matches!(name, "y" | "Y") => self.write(job),
            Some(Dialog::Confirm { .. }) => self.notify("Not saved; the file is as it was"),
            _ if name == "Esc" => {}
            Some(Dialog::Prompt(prompt)) => self.on_prompt_key(prompt, key, name),
            Some(Dialog::Picker(picker)) => self.on_picker_key(picker, key, name),
            Some(Dialog::Library(library)) => self.on_library_key(library, key, name),
            Some(Dialog::Census(census)) => self.on_census_key(census, name),
            Some(Dialog::Info { scroll }) => self.on_info_key(scroll, name),
            Some(Dialog::Page(page)) => self.on_page_key(page, name),
            None => {}
        }
    }

    /// Pasted text is typed in, but for the line ends that would submit it.
    pub(super) fn on_dialog_text(&mut self, text: &str) {
        const MOST_CHARACTERS: usize = 4096;
        let printable = text.trim().chars().filter(|character| !character.is_control());
        let mut text: String = printable.take(MOST_CHARACTERS).collect();
        let Some(last) = text.pop() else { return };
        let input = match &mut self.dialog {
            Some(Dialog::Prompt(prompt)) => &mut prompt.input,
            Some(Dialog::Picker(picker)) => &mut picker.search.query,
            Some(Dialog::Library(library)) => &mut library.search.query,
            _ => return,
        };
        // Only the last goes the way of a key, so that a list is searched once.
        text.chars().for_each(|character| _ = input.handle(InputRequest::InsertChar(character)));
        self.on_dialog_key(KeyCode::Char(last).into(), "");
    }

    pub(super) fn on_dialog_mouse(&mut self, mouse: MouseEvent) {
        match (mouse.kind, &self.dialog) {
            (_, Some(Dialog::Confirm { .. })) => {}
            (MouseEventKind::ScrollUp, _) => self.on_dialog_key(KeyCode::Up.into(), "Up"),
            (MouseEventKind::ScrollDown, _) => self.on_dialog_key(KeyCode::Down.into(), "Down"),
            _ => {}
        }
    }
}

/// How many rows down a list this key goes.
fn scroll(name: &str) -> Option<isize> {
    match name {
        "Up" | "Ctrl-P" => Some(-1),
        "Down" | "Ctrl-N" => Some(1),
        "PageUp" => Some(-PAGE_ROWS),
        "PageDown" => Some(PAGE_ROWS),
        _ => None,
    }
}

/// The same where nothing is typed, so that letters can scroll too.
pub(super) fn scroll_of_page(name: &str) -> Option<isize> {
    scroll(match name {
        "j" => "Down",
        "k" => "Up",
        "Space" => "PageDown",
        _ => name,
    })
}

/// What a key does to a word of typed text, as in a shell. Option-Left on a Mac arrives as Alt-b.
pub(super) fn word_request(key: KeyEvent) -> Option<InputRequest> {
    use KeyCode::{Backspace, Char, Left, Right};
    const ALT: KeyModifiers = KeyModifiers::ALT;
    match (key.modifiers, key.code) {
        (ALT, Char('b') | Left) | (KeyModifiers::CONTROL, Left) => Some(InputRequest::GoToPrevWord),
        (ALT, Char('f') | Right) | (KeyModifiers::CONTROL, Right) => Some(InputRequest::GoToNextWord),
        (ALT, Char('d')) => Some(InputRequest::DeleteNextWord),
        (ALT, Backspace) => Some(InputRequest::DeletePrevWord),
        _ => None,
    }
}

/// Edits a line of text as a shell does, and returns whether the text changed.
fn type_into(input: &mut Input, key: KeyEvent, name: &str) -> bool {
    if let Some(request) = word_request(key) {
        return input.handle(request).is_some_and(|change| change.value);
    }
    let request = match (name, key.code) {
        ("Backspace", _) => InputRequest::DeletePrevChar,
        ("Delete" | "Ctrl-D", _) => InputRequest::DeleteNextChar,
        ("Left" | "Ctrl-B", _) => InputRequest::GoToPrevChar,
        ("Right" | "Ctrl-F", _) => InputRequest::GoToNextChar,
        ("Home" | "Ctrl-A", _) => InputRequest::GoToStart,
        ("End" | "Ctrl-E", _) => InputRequest::GoToEnd,
        ("Ctrl-W", _) => InputRequest::DeletePrevWord,
        ("Ctrl-U", _) => InputRequest::DeleteFromStart,
        ("Ctrl-K", _) => InputRequest::DeleteTillEnd,
        (_, KeyCode::Char(character)) if key.modifiers != KeyModifiers::CONTROL => InputRequest::InsertChar(character),
        _ => return false,
    };
    input.handle(request).is_some_and(|change| change.value)
}
