//! Opens whatever a user can name: a file, standard input, RLE, an apgcode, a pattern of the library or a soup.
//!
//! [`Reader::open`] gives one pattern. [`Reader::gather`] gives all that some sources hold, to ask each a question.
//! [`Reader::browse`] lists those of one source, to choose from.
//!
//! ```
//! use life_io::Reader;
//!
//! let mut reader = Reader::new(64 << 20);
//! reader.change.rule = Some(reader.rule("B3/S23:T40,40")?);
//! let gun = reader.open("gosper")?;
//! assert_eq!(gun.snapshot.pattern.population(), 36.into());
//! # Ok::<(), life_io::Error>(())
//! ```

mod batch;
mod fault;
pub(crate) mod folder;
pub mod gallery;
mod inputs;
mod rule_change;
mod several;
mod soup;
mod splitter;
mod standard_folders;
mod stream;

use std::io::{self, IsTerminal, Read};
use std::path::{self, Path, PathBuf};

pub use batch::{Answered, Batch, Gathered};
pub(crate) use fault::SourceFault;
use life_core::{Cell, Document, Pattern, Rule};
pub use rule_change::{DEFAULT_SIDE, RuleChange, Wrap};
pub use soup::{Seed, symmetry_warning};
pub use standard_folders::{golly_folders, standard_rule_folders};
pub use stream::{Part, Parts};

use crate::input::{self, Text};
use crate::{Error, Expect, Reader, is_apgcode, is_rle, library, rule_folders};

/// What messages call standard input.
pub const STANDARD_INPUT: &str = "standard input";
const TYPED_RLE: &str = "typed RLE";
const GLIDER: [Cell; 5] = [Cell::new(1, 2), Cell::new(2, 1), Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)];

/// Where a pattern comes from. A string or a path converts to a [`Word`](Self::Word).
#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    /// A file if there is one, or else RLE, an apgcode or a name from the library.
    Word(PathBuf),
    /// A file, and what it is taken to be.
    File(PathBuf, Expect),
    /// Standard input, to its end.
    StandardInput(Expect),
    /// The soup that Catagolue makes from a seed.
    Soup(Seed),
    /// A square about the origin in which half of the cells live.
    Random {
        /// With none, the grid of the new rule is filled, or else a square of [`DEFAULT_SIDE`].
        side: Option<u64>,
        /// With none, the soup differs each time.
        seed: Option<u64>,
    },
    /// The glider that stands in where the user named nothing.
    Default,
}

impl<T: AsRef<Path> + ?Sized> From<&T> for Source {
    fn from(word: &T) -> Self {
        Self::Word(word.as_ref().to_owned())
    }
}

impl Source {
    /// The folder that this names. One that is named like a pattern of the library needs a slash to be meant.
    pub fn folder(&self) -> Option<&Path> {
        let Self::Word(word) = self else { return None };
        let is_name = |word: &str| !word.contains(path::is_separator) && library::by_name(word).is_some();
        (word.is_dir() && !word.to_str().is_some_and(is_name)).then_some(word)
    }

    /// The regular file that this names.
    fn file(&self) -> Option<&Path> {
        match self {
            Self::Word(path) | Self::File(path, _) if path.is_file() => Some(path),
            _ => None,
        }
    }
}

impl Reader {
    /// The source's pattern, under the rule and on the grid that [`change`](Self::change) gives.
    ///
    /// Of several patterns it is the [`nth`](Self::nth), or else the first, with a warning that names the others.
    pub fn open(&self, source: impl Into<Source>) -> Result<Document, Error> {
        let reader = self.assuming_new_rule();
        let document = match source.into() {
            Source::Word(word) => reader.look_up(&word)?,
            Source::File(path, expect) => reader.load(&path, expect)?,
            Source::StandardInput(expect) => reader.pick(self.standard_input()?.as_str(), STANDARD_INPUT, expect)?,
            Source::Soup(seed) => return seed.open(self),
            Source::Random { side, seed } => self.alone(soup::random(side, seed, self)?)?,
            Source::Default => self.alone(default_glider())?,
        };
        self.change.apply(document, self.memory)
    }

    /// The reader for a pattern that is compared with one of the rule `first`, or added to it. Both get one torus.
    #[must_use]
    pub fn after(&self, first: &Rule) -> Self {
        let wrap = self.change.wrap.and(first.grid()).map(Wrap::On);
        Self { change: RuleChange { wrap, ..self.change.clone() }, ..self.clone() }
    }

    /// As [`rule`](Self::rule), for a spelling that is meant for the pattern of `source`.
    ///
    /// It may be the path of a `.rule` file, or name one that lies in the source's file or beside it, or last
    /// of all in the current folder.
    pub fn rule_for(&self, spelling: &str, source: &Source) -> Result<Rule, Error> {
        let path = Path::new(spelling);
        if folder::is_rule_file(path) {
            return self.load_rule(path);
        }
        let mut reader = self.clone();
        reader.rule_folders.extend(Some(PathBuf::from(".")).filter(|here| rule_folders::is_in(spelling, here)));
        if let Some(folder) = source.folder() {
            return reader.looking_first_in(folder).rule(spelling);
        }
        let Some(file) = source.file() else { return reader.rule(spelling) };
        self.enclosed_rule(spelling, file).map_or_else(|| reader.beside(file).rule(spelling), Ok)
    }

    /// The rule file within `file`, if `spelling` names it. The file is read only if it might.
    fn enclosed_rule(&self, spelling: &str, file: &Path) -> Option<Rule> {
        let (name, grid) = Rule::file_name(spelling)?;
        let rule = self.load(file, Expect::Any).ok()?.snapshot.rule.with_grid(None);
        (rule.to_string() == name).then(|| rule.with_grid(grid))
    }

    /// An input that names no rule is read with the states of the one that it is about to get.
    fn assuming_new_rule(&self) -> Self {
        let assumed_rule = self.change.rule.as_ref().or(self.assumed_rule.as_ref()).cloned();
        Self { assumed_rule, ..self.clone() }
    }

    fn look_up(&self, path: &Path) -> Result<Document, Error> {
        let Some(word) = path.to_str().filter(|_| !is_readable(path)) else { return self.load(path, Expect::Any) };
        if is_rle(word) {
            self.parse(word, TYPED_RLE)
        } else if word.contains(path::is_separator) {
            self.load(path, Expect::Any)
        } else if is_apgcode(word) {
            self.parse(word, word)
        } else if let Some(entry) = library::by_name(word) {
            self.alone(entry.document())
        } else {
            self.load(path, Expect::Any).map_err(|error| with_suggestions(error, word))
        }
    }

    fn standard_input(&self) -> Result<Text, Error> {
        let mut input = io::stdin().lock();
        let text = if input.is_terminal() {
            // A terminal reports the end of input only once, and the text decoder asks twice.
            let mut typed = Vec::new();
            input.read_to_end(&mut typed).map_err(|error| Error::new(STANDARD_INPUT, error))?;
            input::read_text(&typed[..], 0, self.memory)
        } else {
            input::read_text(input, 0, self.memory)
        };
        text.map_err(|cause| Error::new(STANDARD_INPUT, cause))
    }
}

/// Whether there is a file at the path, or a pipe.
fn is_readable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_dir())
}

fn default_glider() -> Document {
    let mut glider = Document::from(Pattern::from_iter(GLIDER)).called("glider");
    glider.origin.is_default = true;
    glider
}

/// A missing file's error already offers the nearest path. A bare word may also be a slip for a name.
fn with_suggestions(error: Error, word: &str) -> Error {
    if error.io_kind() != Some(io::ErrorKind::NotFound) || word.contains('.') {
        return error;
    }
    let names = library::search(word).iter().take(3).map(|entry| entry.name).collect();
    Error::unnamed(SourceFault::UnknownWord { word: word.to_owned(), missing_file: error, names }.into())
}
