//! Picks one pattern from a text that may hold several.

use std::borrow::Cow;
use std::iter;
use std::num::NonZeroUsize;

use life_core::Document;

use super::SourceFault;
use super::splitter::Splitter;
use crate::formats::rle;
use crate::{Error, Expect, Reader, text};

/// How many of the other patterns a warning names.
const MOST_NAMED: usize = 3;
/// A longer pattern is not read just for its name.
const LONGEST_NAMED: usize = 64 << 10;

impl Reader {
    /// Reads the [`nth`](Self::nth) pattern of the text, or else the first.
    pub(crate) fn pick(&self, text: &str, name: &str, expect: Expect) -> Result<Document, Error> {
        // In a grid, any character is a cell.
        let count = if expect == Expect::Grid { 1 } else { parts(text).count() };
        let nth = self.place_among(count, name)?;
        if count == 1 {
            return self.parse_as(text, name, expect);
        }
        let part = parts(text).nth(nth - 1).expect("the parts have been counted");
        let mut document = self.parse_as(&RuleFiles::of(text).complete(part), numbered(name, nth), expect)?;
        document.origin.is_partial = true;
        if self.nth.is_none() {
            let others = self.name_others(text, count);
            let warning = format!("{name}: read the first of {count} patterns; --nth N picks another: {others}");
            document.origin.warnings.push(warning);
        }
        Ok(document)
    }

    /// The only pattern of its source, unless a later one was asked for.
    pub(super) fn alone(&self, document: Document) -> Result<Document, Error> {
        self.place_among(1, &document.origin.name).map(|_| document)
    }

    /// Which of `count` patterns to read, from 1.
    pub(super) fn place_among(&self, count: usize, name: &str) -> Result<usize, Error> {
        let nth = self.nth.map_or(1, NonZeroUsize::get);
        if nth <= count { Ok(nth) } else { Err(Error::new(name, SourceFault::NoSuchPattern { nth, count })) }
    }

    fn name_others(&self, text: &str, count: usize) -> String {
        let describe = |(part, nth): (&str, usize)| {
            let read = (part.len() <= LONGEST_NAMED).then(|| self.parse_as(part, nth, Expect::Any));
            let name = read.and_then(|document| document.ok()?.about.name).map(|name| format!(" ({name})"));
            format!("#{nth}{} on line {}", name.unwrap_or_default(), text::place(text, part).0)
        };
        let mut others: Vec<_> = parts(text).zip(1..).skip(1).take(MOST_NAMED).map(describe).collect();
        if count > 1 + MOST_NAMED {
            others.push(format!("and {} more", count - 1 - MOST_NAMED));
        }
        others.join(", ")
    }
}

/// What messages call one of the patterns in `name`.
pub(super) fn numbered(name: &str, nth: usize) -> String {
    format!("{name} #{nth}")
}

pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let mut splitter = Splitter::default();
    iter::from_fn(move || Some(text[splitter.next_part(text)?].trim_start_matches('\u{feff}')))
}

/// The rule files in a text. A forum post gives its rule once, for all of its patterns.
pub(super) struct RuleFiles(Vec<String>);

impl RuleFiles {
    pub(super) fn of(text: &str) -> Self {
        let mut files: Vec<_> = parts(text).filter_map(rle::enclosed_rule_file).collect();
        files.dedup();
        Self(files.into_iter().map(str::to_owned).collect())
    }

    /// The part, with the file of its rule below it if that stands elsewhere in the text.
    pub(super) fn complete<'a>(&self, part: &'a str) -> Cow<'a, str> {
        let is_wanted = |file: &&String| {
            rle::missing_rule_name(part).is_some_and(|name| file.split_whitespace().nth(1) == Some(name))
        };
        self.0.iter().find(is_wanted).map_or(part.into(), |file| format!("{part}\n{file}").into())
    }
}
