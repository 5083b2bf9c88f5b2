//! What the viewer needs from the program around it: files, formats and the library.

use std::path::{Path, PathBuf};
use std::time::Duration;

use life_core::analysis::Identity;
use life_core::theme::Theme;
use life_core::{Bounds, Int, Pattern, Rule, RuleError, Snapshot};

use crate::{Scene, Session};

/// Reads and writes for the viewer. Methods are called off the input thread, so they may take their time.
pub trait Host: Send + Sync {
    /// Loads what the user typed or dropped on the terminal: a path, an apgcode or a name from the library.
    fn open(&self, source: &str) -> Result<Opened, HostError>;

    /// Loads a file of the [collection](Self::collection) or of a [`Listing`].
    fn open_file(&self, file: &Path) -> Result<Opened, HostError> {
        self.open(&file.to_string_lossy())
    }

    /// Like [`open_file`](Self::open_file), for a file that the user is only passing over. It may refuse a large one.
    fn preview(&self, file: &Path) -> Result<Opened, HostError> {
        self.open_file(file)
    }

    /// Finds the pattern in pasted text.
    fn parse(&self, text: &str) -> Result<Opened, HostError>;

    /// The scene as RLE, for the clipboard.
    fn rle(&self, scene: &Scene) -> Result<String, HostError>;

    /// Writes the scene. Returns where it went, and warnings about what the format left out.
    fn save(&self, scene: &Scene, target: &Target) -> Result<(PathBuf, Vec<String>), HostError>;

    /// Writes a picture of the region. Returns where it went.
    fn export(&self, pattern: &Pattern, region: &Bounds, target: &Target) -> Result<PathBuf, HostError>;

    /// Like [`export`](Self::export), with the rule and the theme at hand for its colors. The viewer calls this one.
    fn export_snapshot(
        &self,
        snapshot: &Snapshot,
        region: &Bounds,
        _theme: Theme,
        target: &Target,
    ) -> Result<PathBuf, HostError> {
        self.export(&snapshot.without_overlay().pattern, region, target)
    }

    /// The rule that the user typed. By default that must be a built-in one; a host may also look for rule files.
    fn rule(&self, typed: &str) -> Result<Rule, HostError> {
        typed.parse().map_err(|error: RuleError| HostError::Failed(error.to_string()))
    }

    /// The next in a series of random soups. By default there is none.
    fn next_soup(&self) -> Result<Opened, HostError> {
        Err(HostError::Failed("there are no soups here".into()))
    }

    /// The paths that begin with `prefix`, in order. Folders end with a separator.
    fn complete(&self, prefix: &str) -> Vec<String>;

    /// The built-in patterns.
    fn library(&self) -> Vec<LibraryEntry>;

    /// The user's own pattern files, which are searched together with the library. By default there are none.
    fn collection(&self) -> Vec<CollectionEntry> {
        Vec::new()
    }

    /// The common name of a pattern that has been identified. A periodic one is known by its identity alone.
    fn name(&self, pattern: &Pattern, rule: &Rule, identity: &Identity) -> Option<String>;

    /// Stores the session, replacing only what this viewer stored earlier in the same slot.
    /// Each pattern that is opened gets a slot of its own, and so do edits that the user goes back past.
    fn autosave(&self, slot: usize, session: &Session) -> Result<(), HostError>;

    /// The stored sessions, newest first.
    fn autosaves(&self) -> Vec<Autosave>;

    /// Loads a stored session.
    fn resume(&self, autosave: &Path) -> Result<Opened, HostError>;
}

/// Why the host could not do as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    /// A file is in the way of a [`Target::New`]. The viewer asks the user, and may try again.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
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
    /// At this path, whatever is there.
    Replace(PathBuf),
}

/// A loaded session.
#[derive(Debug, Clone)]
pub struct Opened {
    /// What was loaded.
    pub session: Session,
    /// What the user should know about it.
    pub warnings: Vec<String>,
    /// The files that it is one of, if a folder was opened.
    pub listing: Option<Listing>,
}

impl Opened {
    /// A session, with what the user should know about it.
    pub fn new(session: Session, warnings: Vec<String>) -> Self {
        Self { session, warnings, listing: None }
    }
}

/// Files that the user goes through with the keys for the next and the previous one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// What to pass to [`Host::open_file`].
    pub files: Vec<PathBuf>,
    /// The index of the present one.
    pub position: usize,
}

/// One of the user's own pattern files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CollectionEntry {
    /// What to pass to [`Host::open_file`].
    pub path: PathBuf,
    /// What to call its folder, such as `Golly/Life/Guns`.
    pub folder: String,
    /// The name, author and comments in it, to be searched.
    pub notes: String,
}

/// One built-in pattern.
#[derive(Debug, Clone, Default)]
pub struct LibraryEntry {
    /// What it is called.
    pub name: String,
    /// What sort of pattern it is, such as `oscillator, period 3`.
    pub kind: String,
    /// Who found it, and when.
    pub credit: String,
    /// A line about it.
    pub description: String,
    /// The pattern, as it opens.
    pub scene: Scene,
}

/// One stored session.
#[derive(Debug, Clone, Default)]
pub struct Autosave {
    /// What to pass to [`Host::resume`].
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
