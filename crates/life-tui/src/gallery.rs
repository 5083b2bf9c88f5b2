//! A list of patterns that came from one source: those of a file, or the objects of a haul.

use std::fmt;

use life_core::Document;

use crate::{HostError, LibraryEntry};

/// Patterns for the user to choose from. It has at least one.
pub struct Gallery {
    /// What it is a list of.
    pub title: String,
    /// The document of each is its picture, and is empty if there is none.
    pub entries: Vec<LibraryEntry>,
    /// The index of the entry that was opened with the gallery.
    pub first: usize,
    /// Whether an entry is an object, and opens as the soup that leaves it.
    pub has_soups: bool,
    /// Loads the entry with this index, off the input thread.
    pub open: Box<dyn Fn(usize) -> Result<Document, HostError> + Send + Sync>,
}

impl Gallery {
    /// For a user who has been given one of its patterns, and not the list.
    pub(crate) fn reminder(&self) -> String {
        format!("this is pattern {} of {}, and B lists them", self.first + 1, self.entries.len())
    }
}

impl fmt::Debug for Gallery {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Gallery").field("title", &self.title).finish_non_exhaustive()
    }
}
