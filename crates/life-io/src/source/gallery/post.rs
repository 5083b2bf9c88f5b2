//! The gallery of a text that holds several patterns, such as a forum post.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use life_core::script::Script;
use life_core::{Document, budget, printable};

use super::{Contents, Entry, Gallery, Kind, MOST_PATTERNS, short};
use crate::formats::rle;
use crate::input::Text;
use crate::report::haul::{counted, grouped, shortened};
use crate::source::several::{self, RuleFiles, numbered};
use crate::{Error, Expect, Reader, text};

/// A longer pattern is not read just to be listed, and nor are those that come after this much time.
const LONGEST_PREVIEWED: usize = 1 << 20;
const PREVIEW_TIME: Duration = Duration::from_secs(2);
const LONGEST_DESCRIPTION: usize = 2000;

pub(super) struct Post {
    text: Text,
    parts: Vec<Range<usize>>,
    rule_files: RuleFiles,
    name: String,
    file: Option<PathBuf>,
    reader: Reader,
}

pub(super) fn gallery(text: Text, name: &str, file: Option<&Path>, reader: &Reader) -> Gallery {
    let whole = text.as_str();
    let range_of = |part: &str| {
        let start = text::split_at_part(whole, part).0.len();
        start..start + part.len()
    };
    let mut ranges = several::parts(whole).map(range_of);
    let parts: Vec<_> = ranges.by_ref().take(MOST_PATTERNS).collect();
    let listed = match ranges.count() {
        0 => counted(parts.len() as u64, "pattern"),
        more => format!("{}, and {} unlisted", counted(parts.len() as u64, "pattern"), grouped(more as u64)),
    };
    let (title, rule_files) = (format!("{}: {listed}", short(name)), RuleFiles::of(whole));
    let post =
        Post { text, parts, rule_files, name: name.to_owned(), file: file.map(Path::to_owned), reader: reader.clone() };
    Gallery { title, entries: post.entries(), first: 0, contents: Contents(Kind::Post(post)) }
}

impl Post {
    pub(super) fn open(&self, index: usize) -> Result<Document, Error> {
        self.read(&self.text.as_str()[self.parts[index].clone()], index, &self.reader)
    }

    fn read(&self, part: &str, index: usize, reader: &Reader) -> Result<Document, Error> {
        let name = numbered(&self.name, index + 1);
        let mut document =
            reader.open_part(&self.rule_files.complete(part), &name, self.file.as_deref(), Expect::Any)?;
        document.origin.is_partial = true;
        Ok(document)
    }

    /// The pictures share the memory of one job.
    fn entries(&self) -> Vec<Entry> {
        let (whole, start) = (self.text.as_str(), Instant::now());
        let mut reader = Reader { memory: budget::JOB.of(self.reader.memory), threads: 1, ..self.reader.clone() };
        let entry = |(index, range): (usize, &Range<usize>)| {
            let part = &whole[range.clone()];
            let unread = Entry { name: format!("pattern {}", index + 1), ..Entry::default() };
            if part.len() > LONGEST_PREVIEWED || start.elapsed() > PREVIEW_TIME {
                return Entry { kind: "not read yet".to_owned(), ..unread };
            }
            match self.read(part, index, &reader) {
                Ok(document) => {
                    reader.memory = reader.memory.saturating_sub(document.snapshot.pattern.bytes());
                    described(document, part, unread.name)
                }
                Err(error) if error.is_out_of_memory() => Entry { kind: "not read yet".to_owned(), ..unread },
                Err(error) => Entry { kind: "cannot be opened".to_owned(), description: error.to_string(), ..unread },
            }
        };
        self.parts.iter().enumerate().map(entry).collect()
    }
}

fn described(document: Document, part: &str, unnamed: String) -> Entry {
    let Document { snapshot, about, .. } = &document;
    let population = snapshot.without_overlay().pattern.population();
    let cells = population.to_u64().map_or_else(|| "countless cells".to_owned(), |cells| counted(cells, "cell"));
    let prose = Script::of(&about.comments).prose;
    let words: Vec<&str> = words_above(part).chain(prose.iter().map(|line| line.trim())).collect();
    Entry {
        name: about.name.clone().unwrap_or(unnamed),
        kind: format!("{cells}, {}", snapshot.rule),
        count: None,
        credit: about.author.clone().unwrap_or_default(),
        description: printable(shortened(&words.join(" "), LONGEST_DESCRIPTION)),
        picture: Some(document),
    }
}

/// What a post says above an RLE, which is no part of the pattern.
fn words_above(part: &str) -> impl Iterator<Item = &str> {
    let header = text::filled_lines(part).position(|line| rle::Header::parse(line).is_some());
    text::filled_lines(part).take(header.unwrap_or(0)).filter(|line| !line.starts_with('#'))
}
