//! Cuts the text of a rule file into sections and numbered lines.

use super::error::{Cause, Excerpt, RuleFileError};
use crate::is_printable;

const MAX_NAME_BYTES: usize = 200;

/// Whether a rule from a file can be called `text`.
pub(in crate::rule) fn is_name(text: &str) -> bool {
    let is_allowed = |c: char| c != ':' && !c.is_whitespace() && is_printable(c);
    (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_allowed)
}

/// The same lines, each ending in a line feed, with a blank for whatever cannot be printed and none at the end.
pub(super) fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len() + 1);
    for line in text.lines().flat_map(|line| line.split('\r')) {
        tidied += line.replace(|c| c != '\t' && !is_printable(c), " ").trim_end();
        tidied.push('\n');
    }
    tidied.truncate(tidied.trim_end().len());
    tidied + "\n"
}

/// Tidy text that starts with `@RULE name`, in place of any such line that it started with.
pub(super) fn with_name(text: &str, name: &str) -> String {
    let starts_with_name = |(first, _): &(&str, &str)| Section::starting(first, 1).is_some_and(|it| it.is("@RULE"));
    let rest = text.trim_start().split_once('\n').filter(starts_with_name).map_or(text, |(_, rest)| rest);
    format!("@RULE {name}\n{rest}")
}

/// The name that is `given`, or else the one on the `@RULE` line.
pub(super) fn name<'a>(section: Option<&Section<'a>>, given: Option<&'a str>) -> Result<&'a str, RuleFileError> {
    let line = section.map_or(1, |section| section.line);
    match given.or_else(|| section?.heading.split_whitespace().nth(1)) {
        Some(name) if is_name(name) => Ok(name),
        Some(name) => Err(Cause::Name(Excerpt::of(name)).at(line)),
        None => Err(Cause::NoName.at(line)),
    }
}

/// A line that starts with `@`, and the lines up to the next such.
pub(super) struct Section<'a> {
    heading: &'a str,
    /// The number of the heading's line, from 1.
    pub(super) line: usize,
    body: &'a str,
}

impl<'a> Section<'a> {
    fn starting(heading: &'a str, line: usize) -> Option<Self> {
        heading.trim_start().starts_with('@').then_some(Self { heading, line, body: "" })
    }

    pub(super) fn is(&self, title: &str) -> bool {
        let first_word = self.heading.trim_start().split(|c: char| c.is_whitespace() || c == '#').next();
        first_word.is_some_and(|word| word.eq_ignore_ascii_case(title))
    }

    /// The trimmed lines that are not empty, with their numbers.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.line + 1..).zip(self.body.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// The same, without what follows a `#`.
    pub(super) fn lines_without_comments(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let code = |line: &'a str| line.split_once('#').map_or(line, |(code, _)| code.trim_end());
        self.lines().map(move |(number, line)| (number, code(line))).filter(|(_, line)| !line.is_empty())
    }
}

pub(super) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let (mut body_start, mut end) = (0, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        end += line.len();
        if let Some(section) = Section::starting(line, number) {
            sections.push(section);
            body_start = end;
        } else if let Some(section) = sections.last_mut() {
            section.body = &text[body_start..end];
        }
    }
    sections
}
