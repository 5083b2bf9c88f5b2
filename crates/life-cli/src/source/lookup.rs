//! Finds what a word on the command line names: a file, standard input, RLE, an apgcode or a pattern of the library.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use life_core::Document;
use life_io::{Expect, Reader, library};

use crate::output;

pub const STANDARD_INPUT: &str = "standard input";
const RLE_ARGUMENT: &str = "typed RLE";

/// A file, or else RLE, an apgcode or a name from the library. It prints nothing, and never reads standard input.
pub fn find(path: &Path, reader: &Reader) -> Result<Document> {
    let is_file = path.try_exists().unwrap_or(false) && !path.is_dir();
    let Some(word) = path.to_str().filter(|_| !is_file) else { return file(path, Expect::Any, reader) };
    if life_io::is_rle(word) {
        Ok(reader.parse(word, RLE_ARGUMENT)?)
    } else if word.contains(std::path::is_separator) {
        file(path, Expect::Any, reader)
    } else if life_io::is_apgcode(word) {
        Ok(reader.parse(word, word)?)
    } else if let Some(entry) = library::by_name(word) {
        Ok(entry.document())
    } else {
        file(path, Expect::Any, reader).map_err(|error| with_suggestion(error, word))
    }
}

/// A folder that is named like a pattern of the library needs a slash to be meant.
pub fn is_folder(word: &Path) -> bool {
    let is_name = |word: &str| !word.contains(std::path::is_separator) && library::by_name(word).is_some();
    word.is_dir() && !word.to_str().is_some_and(is_name)
}

/// What PATTERN, `-i` or `-f` names, where `-` is standard input.
pub fn argument(path: &Path, expect: Expect, reader: &Reader) -> Result<Document> {
    match expect {
        _ if path == Path::new("-") => Ok(standard_input(expect, reader)?),
        Expect::Any => find(path, reader),
        _ => file(path, expect, reader),
    }
}

fn standard_input(expect: Expect, reader: &Reader) -> Result<Document> {
    static IS_READ: AtomicBool = AtomicBool::new(false);
    ensure!(!IS_READ.swap(true, Ordering::Relaxed), "{STANDARD_INPUT} can be read only once, and - was given twice");
    let mut input = io::stdin().lock();
    if !input.is_terminal() {
        return Ok(reader.read(input, STANDARD_INPUT, expect)?);
    }
    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    output::notice("keys", format_args!("type or paste a pattern, then {end} on a line of its own"));
    // A terminal reports the end of input only once, and the text decoder asks twice.
    let mut typed = Vec::new();
    input.read_to_end(&mut typed).context(STANDARD_INPUT)?;
    Ok(reader.read(&typed[..], STANDARD_INPUT, expect)?)
}

fn file(path: &Path, expect: Expect, reader: &Reader) -> Result<Document> {
    Ok(reader.load(path, expect)?)
}

/// A missing file's error already offers the nearest path. A bare word may also be a slip for a name.
fn with_suggestion(error: anyhow::Error, word: &str) -> anyhow::Error {
    let is_missing = error.downcast_ref().and_then(life_io::Error::io_kind) == Some(io::ErrorKind::NotFound);
    if !is_missing || word.contains('.') {
        return error;
    }
    let names: Vec<_> = library::search(word).iter().take(3).map(|entry| format!("{:?}", entry.name)).collect();
    if names.is_empty() {
        UnknownWord { word: word.to_owned(), missing_file: error }.into()
    } else {
        anyhow!("{error} (the library has {})", names.join(", "))
    }
}

/// A bare word that names no file, and is like no name in the library.
#[derive(Debug, thiserror::Error)]
#[error("{missing_file} (`life library` lists the built-in patterns)")]
pub struct UnknownWord {
    pub word: String,
    pub missing_file: anyhow::Error,
}
