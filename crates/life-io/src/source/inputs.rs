//! Turns sources into all the patterns that they stand for, in a stable order.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::{iter, str};

use life_core::Document;

use super::several::{self, RuleFiles, numbered};
use super::splitter::Splitter;
use super::{Parts, STANDARD_INPUT, Source, folder, is_readable};
use crate::input::{self, Text};
use crate::{Error, Expect, Reader, read};

/// Standard input is read to its end first, unless a second pattern has begun within this many bytes.
const MOST_LOOKAHEAD: u64 = 16 << 20;

/// One pattern or more.
pub(super) enum Input {
    Source(Source),
    /// A pattern that is in memory already.
    Document(Box<Document>),
    /// A pattern of a longer text, which was read from `file` if it was from any.
    Part {
        name: String,
        text: String,
        file: Option<PathBuf>,
    },
    Unreadable {
        name: String,
        error: Error,
    },
}

impl Input {
    /// The same input, unless a second try could not go better.
    pub(super) fn copy(&self) -> Option<Self> {
        match self {
            Self::Unreadable { .. } | Self::Source(Source::StandardInput(_)) => None,
            Self::Document(document) => Some(Self::Document(document.clone())),
            Self::Source(source) => Some(Self::Source(source.clone())),
            Self::Part { name, text, file } => {
                Some(Self::Part { name: name.clone(), text: text.clone(), file: file.clone() })
            }
        }
    }
}

pub(super) type Inputs = Box<dyn Iterator<Item = Input> + Send>;

/// What one source holds, once it has been read.
pub(super) enum Contents {
    One(Box<Document>),
    Several(Inputs),
}

impl Reader {
    /// The inputs, and their number unless a stream is among them.
    pub(super) fn inputs(&self, sources: Vec<Source>) -> (Inputs, Option<usize>) {
        let mut all: Vec<Inputs> = Vec::new();
        let mut count = Some(0);
        for source in sources {
            if matches!(source, Source::StandardInput(_)) && self.nth.is_none() {
                let reader = self.clone();
                all.push(Box::new(iter::once_with(move || reader.standard_input_parts()).flatten()));
                count = None;
            } else {
                let inputs = source.folder().map_or_else(|| vec![Input::Source(source.clone())], files_in);
                count = count.map(|count| count + inputs.len());
                all.push(Box::new(inputs.into_iter()));
            }
        }
        (Box::new(all.into_iter().flatten()), count)
    }

    pub(super) fn contents(&self, source: &Source) -> Result<Contents, Error> {
        let opened = || self.open(source.clone()).map(|document| Contents::One(Box::new(document)));
        match source {
            _ if self.nth.is_some() => opened(),
            Source::StandardInput(expect) if *expect != Expect::Grid => match self.look_ahead()? {
                Ahead::Stream(inputs) => Ok(Contents::Several(inputs)),
                Ahead::Whole(text) => self.contents_of(text.as_str(), STANDARD_INPUT, None, *expect),
            },
            Source::Word(path) if is_readable(path) => self.contents_of_file(path, Expect::Any),
            Source::File(path, expect) if *expect != Expect::Grid => self.contents_of_file(path, *expect),
            Source::Word(word) => match word.to_str().filter(|word| crate::is_rle(word)) {
                Some(rle) => self.contents_of(rle, super::TYPED_RLE, None, Expect::Any),
                None => opened(),
            },
            _ => opened(),
        }
    }

    fn contents_of_file(&self, path: &Path, expect: Expect) -> Result<Contents, Error> {
        let text = read::text_of(path, self.memory)?;
        self.contents_of(text.as_str(), &path.display().to_string(), Some(path), expect)
    }

    fn contents_of(&self, text: &str, name: &str, file: Option<&Path>, expect: Expect) -> Result<Contents, Error> {
        if several::parts(text).nth(1).is_some() {
            return Ok(Contents::Several(split(text.to_owned(), name.to_owned(), file.map(Path::to_owned))));
        }
        self.open_part(text, name, file, expect).map(|document| Contents::One(Box::new(document)))
    }

    /// As [`open`](Self::open), for a text that is known to hold one pattern.
    pub(super) fn open_part(
        &self,
        text: &str,
        name: &str,
        file: Option<&Path>,
        expect: Expect,
    ) -> Result<Document, Error> {
        let reader = self.assuming_new_rule();
        let reader = file.map(|file| reader.beside(file)).unwrap_or(reader);
        let mut document = reader.parse_as(text.trim_start_matches('\u{feff}'), name, expect)?;
        document.origin.path = file.map(Path::to_owned);
        self.change.apply(document, self.memory)
    }

    /// Standard input among other sources, where even its only pattern is numbered.
    fn standard_input_parts(&self) -> Inputs {
        match self.look_ahead() {
            Ok(Ahead::Stream(inputs)) => inputs,
            Ok(Ahead::Whole(text)) => split(text.as_str().to_owned(), STANDARD_INPUT.to_owned(), None),
            Err(error) => Box::new(iter::once(Input::Unreadable { name: STANDARD_INPUT.to_owned(), error })),
        }
    }

    /// Reads standard input until it shows a second pattern, or else to its end.
    fn look_ahead(&self) -> Result<Ahead, Error> {
        let fail = |error: io::Error| Error::new(STANDARD_INPUT, error);
        let mut recorder = Recorder { input: io::stdin().take(MOST_LOOKAHEAD), bytes: Vec::new() };
        let is_stream = if io::stdin().is_terminal() {
            io::copy(&mut recorder, &mut io::sink()).map(|_| false)
        } else {
            has_second_pattern(BufReader::new(&mut recorder))
        };
        let is_stream = is_stream.map_err(fail)?;
        // A terminal reports the end of input only once.
        let rest = io::stdin().take(if io::stdin().is_terminal() { 0 } else { u64::MAX });
        let whole = Cursor::new(recorder.bytes).chain(rest);
        if is_stream {
            return Ok(Ahead::Stream(stream(BufReader::new(whole), self.memory)));
        }
        input::read_text(whole, 0, self.memory).map(Ahead::Whole).map_err(|cause| Error::new(STANDARD_INPUT, cause))
    }
}

enum Ahead {
    Stream(Inputs),
    Whole(Text),
}

/// Gzip and UTF-16 are not searched: they must be decoded first.
fn has_second_pattern(mut input: impl BufRead) -> io::Result<bool> {
    let start = input.fill_buf()?;
    let is_encoded = start.contains(&0) || str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    let mut parts = Parts::new(input, u64::MAX);
    Ok(!is_encoded && parts.next().transpose()?.is_some() && parts.has_more())
}

fn stream(input: impl BufRead + Send + 'static, memory: u64) -> Inputs {
    Box::new(Parts::new(input, memory).zip(1..).map(|(part, nth)| {
        let name = numbered(STANDARD_INPUT, nth);
        match part {
            Ok(part) => Input::Part { name, text: part.text, file: None },
            Err(error) => Input::Unreadable { error: Error::new(&name, error), name },
        }
    }))
}

fn split(text: String, name: String, file: Option<PathBuf>) -> Inputs {
    let (rule_files, mut splitter) = (RuleFiles::of(&text), Splitter::default());
    Box::new((1..).map_while(move |nth| {
        let text = rule_files.complete(&text[splitter.next_part(&text)?]).into_owned();
        Some(Input::Part { name: numbered(&name, nth), text, file: file.clone() })
    }))
}

fn files_in(folder: &Path) -> Vec<Input> {
    let input = |(path, error): (PathBuf, _)| match error {
        None => Input::Source(Source::Word(path)),
        Some(error) => Input::Unreadable { name: path.display().to_string(), error },
    };
    folder::files_in(folder).map(input).collect()
}

/// Keeps what is read, so that it can be read again.
struct Recorder<R> {
    input: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes.extend(&buffer[..length]);
        Ok(length)
    }
}
