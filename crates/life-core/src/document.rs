//! What a file, the viewer and a script all hold: a snapshot, and what is known about it.

use std::path::{PathBuf, is_separator};

use crate::{Int, Pattern, Snapshot};

/// A snapshot, with everything that a file can say about it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// The pattern, rule and generation.
    pub snapshot: Snapshot,
    /// Its name and notes.
    pub about: About,
    /// Where the viewer was looking. With none, the viewer fits the pattern.
    pub camera: Option<Camera>,
    /// Where it came from. No file stores this.
    pub origin: Origin,
}

/// What a file says about its pattern. Text from a file has no control characters, so it is safe to print.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct About {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Free text, one line each.
    pub comments: Vec<String>,
}

impl About {
    /// What to call the pattern: its name, or else where it came from.
    pub fn title<'a>(&'a self, origin: &'a Origin) -> Option<&'a str> {
        self.name.as_deref().or(origin.short_name())
    }

    /// Turns the name and the author into the first comment, for a pattern that is no longer the one that they name.
    pub fn demote_to_comment(&mut self) {
        let comment = match (self.name.take(), self.author.take()) {
            (Some(name), Some(author)) => format!("Made from {name}, by {author}"),
            (Some(name), None) => format!("Made from {name}"),
            (None, Some(author)) => format!("Made from a pattern by {author}"),
            (None, None) => return,
        };
        self.comments.insert(0, comment);
    }
}

/// Where a viewer looks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Camera {
    /// The x of the cell at the center.
    pub x: Int,
    /// The y of the cell at the center.
    pub y: Int,
    /// A braille dot is 2^`zoom` cells wide.
    pub zoom: i32,
}

/// Where a document came from, and how the reading went.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Origin {
    /// What messages call it: a path, a name from the library, or words such as `standard input`.
    pub name: String,
    /// The file, if it was one.
    pub path: Option<PathBuf>,
    /// The format that was recognized, in words, such as `RLE` or `macrocell`.
    pub format: Option<&'static str>,
    /// Whether the input holds more than the document does, such as another pattern or text that was passed over.
    pub is_partial: bool,
    /// Whether nobody chose this pattern: it is the glider that stands in where no source is given.
    pub is_default: bool,
    /// What the user should be told.
    pub warnings: Vec<String>,
}

impl Origin {
    /// The name without a file's folders, unless there is none.
    pub fn short_name(&self) -> Option<&str> {
        let name = if self.path.is_some() { self.name.rsplit(is_separator).next()? } else { &self.name };
        Some(name).filter(|name| !name.is_empty())
    }
}

impl Document {
    /// The same document, which messages call `name`.
    #[must_use]
    pub fn called(mut self, name: &str) -> Self {
        name.clone_into(&mut self.origin.name);
        self
    }
}

impl From<Snapshot> for Document {
    fn from(snapshot: Snapshot) -> Self {
        Self { snapshot, ..Self::default() }
    }
}

/// A nameless pattern at generation 0 under Conway's rule.
impl From<Pattern> for Document {
    fn from(pattern: Pattern) -> Self {
        Snapshot::from(pattern).into()
    }
}
