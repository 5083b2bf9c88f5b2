//! Reads a document from a path, a stream or a piece of text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use life_core::{Document, Origin, Rule};

use crate::detect::{self, Expect, Kind};
use crate::error::{Cause, Fault};
use crate::formats::{Reading, apgcode, dblife, grid, life10x, macrocell, mcell, picture, rle, rule_note, state};
use crate::store::atomic;
use crate::{Error, Reader, input, rule_folders, warning};

impl Reader {
    /// Reads a file, gzipped or not.
    pub fn load(&self, path: &Path, expect: Expect) -> Result<Document, Error> {
        let text = text_of(path, self.memory)?;
        let mut document = self.beside(path).pick(text.as_str(), &path.display().to_string(), expect)?;
        document.origin.path = Some(path.to_owned());
        Ok(document)
    }

    /// Reads a stream as [`load`](Self::load) reads a file. Messages call it `name`.
    pub fn read(&self, input: impl Read, name: &str, expect: Expect) -> Result<Document, Error> {
        let text = input::read_text(input, 0, self.memory).map_err(|cause| Error::new(name, cause))?;
        self.pick(text.as_str(), name, expect)
    }

    /// Reads text in any format, such as an apgcode or a whole forum post. Messages call it `name`.
    pub fn parse(&self, text: &str, name: &str) -> Result<Document, Error> {
        input::check_size(text.len() as u64, self.memory).map_err(|cause| Error::new(name, cause))?;
        self.pick(text.trim_start_matches('\u{feff}'), name, Expect::Any)
    }

    /// The rule that a spelling such as `B3/S23` or `Langtons-Loops:T80` stands for: a built-in one, or a file.
    pub fn rule(&self, spelling: &str) -> Result<Rule, Error> {
        rule_folders::resolve(spelling, &self.rule_folders).map_err(Error::unnamed)
    }

    /// The rule in a `.rule` file, wherever that is.
    pub fn load_rule(&self, path: &Path) -> Result<Rule, Error> {
        rule_folders::load(path).map_err(Error::unnamed)
    }

    /// Reads a text that holds one pattern.
    pub(crate) fn parse_as(&self, text: &str, name: impl Display, expect: Expect) -> Result<Document, Error> {
        let mut reading = Reading::new(text, self);
        let kind = read_any_format(&mut reading, expect).map_err(|fault| Error::new(&name, fault))?;
        let (document, concerns) = reading.finish();
        let warnings = warning::all(&name, &concerns);
        let origin = Origin { name: name.to_string(), format: Some(kind.name()), warnings, ..document.origin };
        Ok(Document { origin, ..document })
    }
}

fn read_any_format(reading: &mut Reading, expect: Expect) -> Result<Kind, Fault> {
    let (kind, text) = detect::detect(reading, expect)?;
    if matches!(kind, Kind::Picture | Kind::DbLife | Kind::Life10x | Kind::Apgcode) {
        rule_note::read(reading)?;
    }
    match kind {
        Kind::Rle => rle::read(reading, text),
        Kind::Macrocell => macrocell::read(reading, text),
        Kind::Picture => picture::read(reading, text),
        Kind::DbLife => dblife::read(reading, text),
        Kind::Life10x => life10x::read(reading, text),
        Kind::MCell => mcell::read(reading, text),
        Kind::Apgcode => apgcode::read(reading, text),
        Kind::State => state::read(reading, text),
        Kind::Grid => grid::read(reading, text),
    }?;
    // These formats give no position.
    if matches!(kind, Kind::Picture | Kind::DbLife | Kind::Apgcode) {
        reading.move_into_grid()?;
    }
    Ok(kind)
}

pub(crate) fn text_of(path: &Path, memory: u64) -> Result<input::Text, Error> {
    let text = open(path).and_then(|(file, size)| input::read_text(file, size, memory));
    text.map_err(|cause| Error::new(path.display(), cause))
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
