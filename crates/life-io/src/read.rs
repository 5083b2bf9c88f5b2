//! Reads a document from a path, a stream or a piece of text.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::Path,
};

use life_core::{Overlay, Rule, Snapshot};

use crate::{
    Document, Error, Reader, Warning, atomic,
    detect::{self, Kind},
    error::{Cause, Fault},
    formats::{Reading, apgcode, grid, life10x, macrocell, mcell, picture, rle, state},
    input, rule_folders,
    warning::Concern,
};

/// What the caller takes an input to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expect {
    /// Any format, recognized by content.
    #[default]
    Any,
    /// A `#` grid, in which any other character is a dead cell.
    Grid,
    /// A list of `x,y` cells, unless the input declares another format, as a large state does.
    State,
    /// RLE, with or without a header.
    Rle,
}

/// A document that was read, and what the user should be told about it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// What the input held.
    pub document: Document,
    /// What was dropped or guessed.
    pub warnings: Vec<Warning>,
    /// The format that was recognized, in words, such as `RLE` or `macrocell`.
    pub format: &'static str,
}

impl Reader {
    /// Reads a file, gzipped or not.
    pub fn load(&self, path: &Path, expect: Expect) -> Result<Loaded, Error> {
        let text = open(path).and_then(|(file, size)| input::read_text(file, size, self.memory));
        let text = text.map_err(|cause| Error::new(path.display(), cause))?;
        self.beside(path).parse_as(text.as_str(), path.display(), expect)
    }

    /// Reads a stream as [`load`](Self::load) reads a file. Messages call it `name`.
    pub fn read(&self, input: impl Read, name: &str, expect: Expect) -> Result<Loaded, Error> {
        let text = input::read_text(input, 0, self.memory).map_err(|cause| Error::new(name, cause))?;
        self.parse_as(text.as_str(), name, expect)
    }

    /// Reads text in any format, such as an apgcode or a whole forum post. Messages call it `name`.
    pub fn parse(&self, text: &str, name: &str) -> Result<Loaded, Error> {
        input::check_size(text.len() as u64, self.memory).map_err(|cause| Error::new(name, cause))?;
        self.parse_as(text.trim_start_matches('\u{feff}'), name, Expect::Any)
    }

    /// The rule that a spelling such as `B3/S23` or `Langtons-Loops:T80` stands for: a built-in one, or else a file.
    pub fn rule(&self, spelling: &str) -> Result<Rule, Error> {
        rule_folders::resolve(spelling, &self.rule_folders).map_err(Error::unnamed)
    }

    /// The rule in a `.rule` file, wherever that is.
    pub fn load_rule(&self, path: &Path) -> Result<Rule, Error> {
        rule_folders::load(path).map_err(Error::unnamed)
    }

    fn parse_as(&self, text: &str, name: impl Display, expect: Expect) -> Result<Loaded, Error> {
        let mut reading = Reading::new(text, self);
        let kind = read_any_format(&mut reading, expect).map_err(|fault| Error::new(&name, fault))?;
        let (document, concerns) = reading.finish();
        Ok(Loaded { document, warnings: Warning::all(name, &concerns), format: kind.name() })
    }
}

/// Reads a file, gzipped or not. Its text and its pattern together must fit in `memory` bytes.
///
/// A large file is read with a second thread, unless `threads` is 1. As for a universe, 0 means one for each core.
pub fn load(path: &Path, expect: Expect, memory: u64, threads: usize) -> Result<Loaded, Error> {
    let loaded = Reader { threads, ..Reader::new(memory) }.load(path, expect)?;
    Ok(with_boundary_warning(loaded, path.display()))
}

/// Reads a stream as [`load`] reads a file. Messages call it `name`.
pub fn read(input: impl Read, name: &str, expect: Expect, memory: u64) -> Result<Loaded, Error> {
    let loaded = Reader { threads: 1, ..Reader::new(memory) }.read(input, name, expect)?;
    Ok(with_boundary_warning(loaded, name))
}

/// Reads text in any format, such as an apgcode or a whole forum post. Messages call it `name`.
pub fn parse(text: &str, name: &str, memory: u64) -> Result<Loaded, Error> {
    let loaded = Reader { threads: 1, ..Reader::new(memory) }.parse(text, name)?;
    Ok(with_boundary_warning(loaded, name))
}

/// Callers of the plain functions may run the live cells alone, and state 6 is the one mark that changes their fate.
fn with_boundary_warning(mut loaded: Loaded, name: impl Display) -> Loaded {
    let Snapshot { pattern, rule, .. } = loaded.document.snapshot();
    if rule.overlay().is_some() && pattern.state_counts().contains_key(&Overlay::BOUNDARY_STATE) {
        loaded.warnings.extend(Warning::all(name, &[Concern::BoundaryState]));
    }
    loaded
}

fn read_any_format(reading: &mut Reading, expect: Expect) -> Result<Kind, Fault> {
    let (kind, text) = detect::detect(reading, expect)?;
    match kind {
        Kind::Rle => rle::read(reading, text),
        Kind::Macrocell => macrocell::read(reading, text),
        Kind::Picture => picture::read(reading, text),
        Kind::Life10x => life10x::read(reading, text),
        Kind::MCell => mcell::read(reading, text),
        Kind::Apgcode => apgcode::read(reading, text),
        Kind::State => state::read(reading, text),
        Kind::Grid => grid::read(reading, text),
    }?;
    Ok(kind)
}

/// The file and its size.
pub(crate) fn open(path: &Path) -> Result<(File, u64), Cause> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Cause::NoFile { nearest: nearest_path(path) },
        _ => error.into(),
    })?;
    let size = file.metadata()?.len();
    Ok((file, size))
}

/// The existing path that a misspelt one most likely means.
fn nearest_path(path: &Path) -> Option<String> {
    let missing = path.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists()).last()?;
    let wanted = missing.file_name()?.to_string_lossy().to_lowercase();
    let likeness = |name: &str| {
        let stem = name.split('.').next().unwrap_or(name);
        strsim::normalized_damerau_levenshtein(name, &wanted).max(if stem == wanted { 1.0 } else { 0.0 })
    };
    let siblings = atomic::folder_of(missing).read_dir().ok()?.flatten().map(|entry| entry.file_name());
    let (_, name) = siblings
        .map(|name| (likeness(&name.to_string_lossy().to_lowercase()), name))
        .filter(|(likeness, _)| *likeness >= 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0).then_with(|| b.1.cmp(&a.1)))?;
    let mut nearest = missing.with_file_name(name);
    nearest.extend(path.strip_prefix(missing).ok()?);
    nearest.exists().then(|| nearest.display().to_string())
}
