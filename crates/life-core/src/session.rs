//! What the viewer stores of its work, and what its lists show of stored patterns.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Document, Int, Snapshot};

/// What an autosave holds: a document, and the earlier states that cannot be computed from it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Session {
    /// The present.
    pub document: Document,
    /// The pattern as loaded, which a reset returns to; none if that is the present.
    pub start: Option<Snapshot>,
    /// The result of the last edit; none if nothing was edited. The present evolved from this, or else from `start`.
    pub edited: Option<Snapshot>,
}

impl Session {
    /// Those that it has, the earliest first.
    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.start.iter().chain(&self.edited).chain([&self.document.snapshot])
    }
}

impl From<Document> for Session {
    fn from(document: Document) -> Self {
        Self { document, start: None, edited: None }
    }
}

/// A stored [`Session`], as far as it is known without loading it.
#[derive(Debug, Clone)]
pub struct ListedSession {
    /// Where it is stored.
    pub path: PathBuf,
    /// What its pattern is called.
    pub title: Option<String>,
    /// The generation that it had reached.
    pub generation: Int,
    /// Its population then.
    pub population: Int,
    /// How long ago it was stored.
    pub age: Duration,
}

/// A pattern file, as far as it is known without loading it.
#[derive(Debug, Clone)]
pub struct ListedFile {
    /// Where it is.
    pub path: PathBuf,
    /// What to call its folder, such as `Golly/Life/Guns`.
    pub folder: String,
    /// The name, author and comments in it, to be searched.
    pub notes: String,
}
