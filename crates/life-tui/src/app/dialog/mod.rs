//! The state of each dialog that takes over the keyboard.

mod census;
mod key;
mod library;
mod page;
mod picker;
mod prompt;
mod search;

pub use census::Census;
pub use key::Key;
pub use library::{Library, Listed};
pub use page::{Page, Row};
pub use picker::{Choice, Picker};
pub use prompt::{Prompt, Purpose, coordinates, signed};
pub use search::Search;
use tui_input::Input;

use crate::jobs::Confirmation;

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
    Confirm(Confirmation),
}

impl Dialog {
    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Prompt(_) | Self::Picker(_) | Self::Library(_))
    }

    /// The line of text, if it takes one.
    pub fn input(&mut self) -> Option<&mut Input> {
        match self {
            Self::Prompt(prompt) => Some(&mut prompt.input),
            Self::Picker(picker) => Some(&mut picker.search.query),
            Self::Library(library) => Some(&mut library.search.query),
            _ => None,
        }
    }
}
