//! Turns the words on the command line into the patterns that they stand for, in a stable order.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use life_core::{Document, Options};
use life_io::Expect;
use walkdir::{DirEntry, WalkDir};

use super::RleStream;
use crate::output;
use crate::source::{Loader, STANDARD_INPUT, SourceArgs, is_folder};

/// Standard input is one pattern unless a second RLE has begun within this many bytes.
const MAX_LOOKAHEAD: u64 = 16 << 20;

pub enum Inputs {
    /// Its warnings have been printed.
    One(Box<Document>),
    /// There is no `total` for a stream, which is read only as fast as it is needed.
    Many { inputs: Box<dyn Iterator<Item = Input> + Send>, total: Option<usize> },
}

/// A pattern that has not been loaded yet.
pub enum Input {
    /// A file, an apgcode or a name from the library.
    Word(PathBuf),
    Text {
        name: String,
        bytes: Vec<u8>,
    },
    Unreadable {
        name: String,
        error: io::Error,
    },
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::Word(path) => path.display().to_string(),
            Self::Text { name, .. } | Self::Unreadable { name, .. } => name.clone(),
        }
    }

    pub fn load(&self, loader: &Loader) -> Result<Document> {
        match self {
            Self::Word(path) => loader.open(path, Expect::Any),
            Self::Text { name, bytes } => loader.read(&bytes[..], name),
            Self::Unreadable { name, error } => Err(anyhow!("{name}: {error}")),
        }
    }
}

pub fn gather(flags: &SourceArgs, more: &[PathBuf], options: &Options) -> Result<Inputs> {
    let words: Vec<&Path> = flags.pattern().into_iter().chain(more.iter().map(PathBuf::as_path)).collect();
    match words[..] {
        [word] if is_standard_input(word) && !io::stdin().is_terminal() => standard_input(flags, options),
        [word] if is_folder(word) => Ok(many(&words, options)),
        [] | [_] => Ok(Inputs::One(Box::new(flags.load(options)?))),
        _ => Ok(many(&words, options)),
    }
}

fn is_standard_input(word: &Path) -> bool {
    word == Path::new("-")
}

fn many(words: &[&Path], options: &Options) -> Inputs {
    let mut inputs: Vec<Box<dyn Iterator<Item = Input> + Send>> = Vec::new();
    let mut total = Some(0);
    for &word in words {
        if is_standard_input(word) {
            inputs.push(Box::new(stream(BufReader::new(io::stdin()), options)));
            total = None;
        } else {
            let files = if is_folder(word) { files_in(word) } else { vec![Input::Word(word.to_owned())] };
            total = total.map(|count| count + files.len());
            inputs.push(Box::new(files.into_iter()));
        }
    }
    Inputs::Many { inputs: Box::new(inputs.into_iter().flatten()), total }
}

/// The files at any depth, by name. Hidden ones and rule files are left out.
fn files_in(folder: &Path) -> Vec<Input> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_pattern = |path: &Path| path.is_file() && path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("rule"));
    let input = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => match entry.path().metadata() {
            Ok(_) => is_pattern(entry.path()).then(|| Input::Word(entry.into_path())),
            // Such as a link that leads nowhere.
            Err(error) => Some(Input::Unreadable { name: entry.path().display().to_string(), error }),
        },
        Err(error) => {
            let name = error.path().unwrap_or(folder).display().to_string();
            Some(Input::Unreadable { name, error: error.into_io_error()? })
        }
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible).filter_map(input).collect()
}

fn stream<R: BufRead>(reader: R, options: &Options) -> impl Iterator<Item = Input> + use<R> {
    RleStream::new(reader, options.memory).zip(1_u64..).map(|(text, number)| {
        let name = format!("{STANDARD_INPUT} #{number}");
        match text {
            Ok(bytes) => Input::Text { name, bytes },
            Err(error) => Input::Unreadable { name, error },
        }
    })
}

/// A stream of RLEs, or else one pattern in any format.
fn standard_input(flags: &SourceArgs, options: &Options) -> Result<Inputs> {
    let mut lookahead = Recorder { reader: io::stdin().take(MAX_LOOKAHEAD), bytes: Vec::new() };
    let has_second = RleStream::new(BufReader::new(&mut lookahead), u64::MAX).has_two().context(STANDARD_INPUT)?;
    let whole = Cursor::new(lookahead.bytes).chain(io::stdin());
    if has_second {
        return Ok(Inputs::Many { inputs: Box::new(stream(BufReader::new(whole), options)), total: None });
    }
    let source = flags.loader(options)?.read(whole, STANDARD_INPUT)?;
    source.origin.warnings.iter().for_each(output::warn);
    Ok(Inputs::One(Box::new(source)))
}

/// Keeps what is read, so that it can be read again.
struct Recorder<R> {
    reader: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.bytes.extend(&buffer[..length]);
        Ok(length)
    }
}
