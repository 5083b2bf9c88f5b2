//! The formats that can be written, with their names and extensions.

use std::path::Path;
use std::str::FromStr;

use life_core::{Int, Pattern};

use crate::error::Cause;
use crate::{Error, limits, text};

/// A format that can be written. Reading needs none: it goes by content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Run-length encoding, `.rle`: what most programs and forums exchange.
    Rle,
    /// Golly's quadtree, `.mc`: the only format for the largest patterns.
    Macrocell,
    /// Rows of `.` and `O`, `.cells`.
    Plaintext,
    /// One `x y` line per live cell, `.lif` or `.life`.
    Life106,
    /// One `x,y` line per live cell below the generation, rule and camera: `.state`, `.txt`, `.csv` or no extension.
    State,
    /// Up to 100 rows of `.` and `#`, centered on the origin, `.grid`.
    Grid,
}

impl Format {
    /// The format for a state whose name nobody chose: a list of cells, or a macrocell if that would be unwieldy.
    pub fn for_state(pattern: &Pattern) -> Self {
        let suits_a_list = pattern.population() <= Int::from(limits::LISTED_CELLS) && pattern.runs().is_ok();
        if suits_a_list { Self::State } else { Self::Macrocell }
    }

    /// Whether it has no place for a rule, states or a generation.
    pub(crate) fn holds_only_cells(self) -> bool {
        matches!(self, Self::Plaintext | Self::Life106 | Self::Grid)
    }

    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "mc" | "macrocell" => Some(Self::Macrocell),
            "cells" | "plaintext" => Some(Self::Plaintext),
            "lif" | "life" | "life106" => Some(Self::Life106),
            "state" | "txt" | "csv" => Some(Self::State),
            "grid" => Some(Self::Grid),
            _ => None,
        }
    }
}

/// A format, gzipped or not. It parses from an extension or a format's name: `rle`, `mc.gz`, `plaintext`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileType {
    /// The format of the text.
    pub format: Format,
    /// Whether the text is compressed.
    pub gzip: bool,
}

impl FileType {
    /// The type that a path's extension names. A path without one is a state.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (name, gzip) = without_gz(&name);
        let format = match Path::new(name).extension() {
            Some(extension) => Format::named(&extension.to_string_lossy()),
            None => Some(Format::State),
        };
        format.map(|format| Self { format, gzip }).ok_or_else(|| Error::new(path.display(), Cause::UnknownExtension))
    }
}

impl From<Format> for FileType {
    fn from(format: Format) -> Self {
        Self { format, gzip: false }
    }
}

impl FromStr for FileType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, gzip) = without_gz(text.trim_start_matches('.'));
        Format::named(name).map(|format| Self { format, gzip }).ok_or_else(|| Error::new(text, Cause::UnknownFormat))
    }
}

/// Whether a path has an extension that only patterns have.
pub(crate) fn names_a_pattern(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let extension = without_gz(&name).0.rsplit_once('.').map(|(_, extension)| extension);
    extension.is_some_and(|extension| Format::named(extension).is_some() && !matches!(extension, "txt" | "csv"))
}

/// The name without its `.gz`, and whether it had one.
pub(crate) fn without_gz(name: &str) -> (&str, bool) {
    text::before(".gz", name).map_or((name, false), |name| (name, true))
}
