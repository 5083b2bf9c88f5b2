//! What the viewer needs from the program around it: files, formats and the library.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_core::analysis::{Fate, Statistics};
use life_core::theme::Theme;
use life_core::{Bounds, Document, ListedFile, ListedSession, Pattern, Rule, Session, Snapshot};

use crate::Gallery;

/// Reads and writes for the viewer. Methods are called off the input thread, so they may take their time.
pub trait Host: Send + Sync {
    /// Loads what the user typed or dropped on the terminal: a path, an apgcode or a name from the library.
    fn open(&self, typed: &str) -> Result<Opened, HostError>;

    /// Loads a file of the [collection](Self::collection), of a [`Listing`] or of the [autosaves](Self::autosaves).
    fn open_file(&self, file: &Path) -> Result<Opened, HostError>;

    /// Loads a file that the user is only passing over. It may refuse a large one.
    fn preview(&self, file: &Path) -> Result<Document, HostError>;

    /// Finds the pattern in pasted text. An apgcode is read under `rule`, which says what its states are.
    fn parse(&self, text: &str, rule: &Rule) -> Result<Opened, HostError>;

    /// The next in a series of random soups.
    fn next_soup(&self) -> Result<Document, HostError>;

    /// The rule that the user typed, which may be the name or path of a rule file.
    fn rule(&self, typed: &str) -> Result<Rule, HostError>;

    /// The cells as RLE, for the clipboard.
    fn rle(&self, cells: Snapshot) -> Result<String, HostError>;

    /// Writes the document. Returns where it went, and warnings about what the format left out.
    fn save(&self, document: &Document, target: &Target) -> Result<(PathBuf, Vec<String>), HostError>;

    /// Writes a picture of the region. Returns where it went.
    fn save_picture(
        &self,
        cells: &Snapshot,
        region: &Bounds,
        theme: Theme,
        target: &Target,
    ) -> Result<PathBuf, HostError>;

    /// The paths that begin with `prefix`, in order. Folders end with a separator.
    fn complete(&self, prefix: &str) -> Vec<String>;

    /// The built-in patterns, in the order to list them.
    fn library(&self) -> Vec<LibraryEntry>;

    /// The user's own pattern files, which are searched together with the library.
    fn collection(&self) -> Vec<ListedFile>;

    /// The common name of a pattern that has been identified. A periodic one is known by its fate alone.
    fn name(&self, pattern: &Pattern, rule: &Rule, fate: &Fate) -> Option<String>;

    /// The measures of a pattern that has been identified, each with its label, as the command line reports them.
    fn measures(
        &self,
        fate: &Fate,
        bounds: Option<&Bounds>,
        statistics: Option<&Statistics>,
    ) -> Vec<(&'static str, String)>;

    /// Stores the session, replacing only what this viewer stored earlier in the same slot.
    /// Each pattern that is opened gets a slot of its own, and so do edits that the user goes back past.
    fn autosave(&self, slot: usize, session: &Session) -> Result<(), HostError>;

    /// The stored sessions, newest first.
    fn autosaves(&self) -> Vec<ListedSession>;
}

/// Why the host could not do as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    /// A file is in the way of a [`Target::New`]. The viewer asks the user, and may try again.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    /// The save would lose something. The viewer asks the user, and may try again with a [`Target::Forced`].
    #[error("{loss}")]
    WouldLose {
        /// Where the file was to go.
        path: PathBuf,
        /// What would be lost, in words for the user.
        loss: String,
    },
    /// Any other cause, in words for the user.
    #[error("{0}")]
    Failed(String),
}

/// Where a file is to be written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// Under a name of the host's choosing that no file has.
    Unnamed,
    /// At the path that the user typed, unless a file is there.
    New(String),
    /// At this path, in place of the file there.
    Replace(PathBuf),
    /// At this path, whatever that loses.
    Forced(PathBuf),
}

/// A pattern that has been loaded, and the others that it came with.
#[derive(Debug)]
pub struct Opened {
    /// Of several, the first.
    pub session: Session,
    /// The files of the folder, if one was opened.
    pub listing: Option<Listing>,
    /// All that the pattern's file or text holds, if that is more.
    pub gallery: Option<Arc<Gallery>>,
}

impl<T: Into<Session>> From<T> for Opened {
    fn from(alone: T) -> Self {
        Self { session: alone.into(), listing: None, gallery: None }
    }
}

/// What the user goes through with the keys for the next and the previous one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing<Item = PathBuf> {
    /// From a host, files to pass to [`Host::open_file`].
    pub items: Arc<[Item]>,
    /// The index of the present one.
    pub position: usize,
}

impl<Item> Listing<Item> {
    pub(crate) fn present(&self) -> Option<&Item> {
        self.items.get(self.position)
    }
}

/// One pattern of the library or of a [`Gallery`].
#[derive(Debug, Clone, Default)]
pub struct LibraryEntry {
    /// What it is called.
    pub name: String,
    /// What sort of pattern it is, such as `oscillator, period 3`.
    pub kind: String,
    /// How often a search found it.
    pub count: Option<u64>,
    /// Who found it, and when.
    pub credit: String,
    /// A line about it.
    pub description: String,
    /// The pattern, as it opens.
    pub document: Document,
}
