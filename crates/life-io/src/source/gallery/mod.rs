//! Lists what a source holds, for a user to choose from: the patterns of a text, or the objects of a haul.
//!
//! ```
//! use life_io::Reader;
//!
//! let (first, gallery) = Reader::new(64 << 20).browse_text("3o!\n#N Block\n2o$2o!", "post")?;
//! assert_eq!(first.snapshot.pattern.population(), 3.into());
//! let gallery = gallery.unwrap();
//! assert_eq!(gallery.entries[1].name, "Block");
//! assert_eq!(gallery.contents.open(1)?.snapshot.pattern.population(), 4.into());
//! # Ok::<(), life_io::Error>(())
//! ```

mod haul;
mod post;

use std::path::Path;

use life_core::Document;
use life_core::search::Haul;

use self::haul::Soups;
use self::post::Post;
use super::{STANDARD_INPUT, Source, SourceFault, TYPED_RLE, is_readable, several};
use crate::input::{self, Text};
use crate::store::haul::{Flaw, decode};
use crate::{Error, Expect, Reader, is_rle, read};

/// So that a long text of damaged patterns is not read to its end before anything shows.
const MOST_FAILURES: usize = 100;
/// An entry takes far more memory than the text of a small pattern.
const MOST_PATTERNS: usize = 100_000;

/// A list of at least one entry.
pub struct Gallery {
    /// What it is a list of.
    pub title: String,
    /// In the order to show them.
    pub entries: Vec<Entry>,
    /// The index of the entry that was opened with it.
    pub first: usize,
    /// What the entries stand for.
    pub contents: Contents,
}

/// What a list says of one pattern.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// What it is called.
    pub name: String,
    /// What sort of pattern it is, in a few words.
    pub kind: String,
    /// How often a search found it.
    pub count: Option<u64>,
    /// Who found it, or in which soup.
    pub credit: String,
    /// What else is known of it.
    pub description: String,
    /// The pattern or the object, unless it is too large or cannot be read.
    pub picture: Option<Document>,
}

/// Opens the entries of a [`Gallery`].
pub struct Contents(Kind);

enum Kind {
    Post(Post),
    Haul(Soups),
}

impl Contents {
    /// The pattern of the entry with this index or, of an object in a haul, the first soup that leaves it.
    pub fn open(&self, index: usize) -> Result<Document, Error> {
        match &self.0 {
            Kind::Post(post) => post.open(index),
            Kind::Haul(soups) => soups.open(index),
        }
    }

    /// Whether the entries open as soups.
    pub fn are_soups(&self) -> bool {
        matches!(self.0, Kind::Haul(_))
    }
}

impl Reader {
    /// As [`open`](Self::open), with the gallery of a source that is a haul or holds several patterns.
    pub fn browse(&self, source: impl Into<Source>) -> Result<(Document, Option<Gallery>), Error> {
        match source.into() {
            source if self.nth.is_some_and(|nth| nth.get() > MOST_PATTERNS) => Ok((self.open(source)?, None)),
            Source::Word(path) if is_readable(&path) => {
                self.browse_in(read::text_of(&path, self.memory)?, &path.display().to_string(), Some(&path))
            }
            Source::Word(word) if word.to_str().is_some_and(is_rle) => {
                self.browse_text(&word.to_string_lossy(), TYPED_RLE)
            }
            Source::StandardInput(Expect::Any) => self.browse_in(self.standard_input()?, STANDARD_INPUT, None),
            source => Ok((self.open(source)?, None)),
        }
    }

    /// The same for a text, which messages call `name`.
    pub fn browse_text(&self, text: &str, name: &str) -> Result<(Document, Option<Gallery>), Error> {
        input::check_size(text.len() as u64, self.memory).map_err(|cause| Error::new(name, cause))?;
        self.browse_in(Text::Small(text.trim_start_matches('\u{feff}').into()), name, None)
    }

    /// What the file holds if that is more than one pattern, such as `3 patterns` or `a haul`.
    pub fn several_in(&self, file: &Path) -> Option<String> {
        // To open a pipe would wait for a writer.
        let text = file.is_file().then(|| read::text_of(file, self.memory))?.ok()?;
        if !matches!(haul_in(text.as_str()), Err(Flaw::Foreign)) {
            return Some("a haul".into());
        }
        let count = several::parts(text.as_str()).count();
        (count > 1).then(|| format!("{count} patterns"))
    }

    fn browse_in(&self, text: Text, name: &str, file: Option<&Path>) -> Result<(Document, Option<Gallery>), Error> {
        let whole = text.as_str();
        let (document, gallery) = match haul_in(whole) {
            Ok(haul) => self.open_first(haul::gallery(&haul, name, file, self)?, name)?,
            Err(Flaw::Foreign) if several::parts(whole).nth(1).is_some() => {
                self.open_first(post::gallery(text, name, file, self), name)?
            }
            Err(Flaw::Foreign) => return Ok((self.alone(self.open_part(whole, name, file, Expect::Any)?)?, None)),
            Err(flaw) => return Err(Error::new(name, SourceFault::Haul(flaw))),
        };
        Ok((document, Some(gallery)))
    }

    /// The gallery of a haul, and the soup of its first entry. Messages call it `name`.
    pub fn browse_haul(&self, haul: &Haul, name: &str) -> Result<(Document, Gallery), Error> {
        self.open_first(haul::gallery(haul, name, None, self)?, name)
    }

    /// Opens the [`nth`](Self::nth) entry, or else the first that can be opened. If none can, the error is the first's.
    fn open_first(&self, mut gallery: Gallery, name: &str) -> Result<(Document, Gallery), Error> {
        gallery.first = self.place_among(gallery.entries.len(), name)? - 1;
        let error = match gallery.contents.open(gallery.first) {
            Ok(document) => return Ok((document, gallery)),
            Err(error) if self.nth.is_some() => return Err(error),
            Err(error) => error,
        };
        let mut others = 1..gallery.entries.len().min(MOST_FAILURES);
        let opened = others.find_map(|index| Some((index, gallery.contents.open(index).ok()?)));
        let Some((first, mut document)) = opened else { return Err(error) };
        document.origin.warnings.push(format!("passed over {first} of the patterns: {error}"));
        Ok((document, Gallery { first, ..gallery }))
    }
}

fn haul_in(text: &str) -> Result<Haul, Flaw> {
    if text.trim_start().starts_with('{') { decode(text).map(Haul::migrated) } else { Err(Flaw::Foreign) }
}

/// The name of a source without its folders.
fn short(name: &str) -> &str {
    name.rsplit(std::path::is_separator).next().unwrap_or(name)
}
