//! What every reader works with: the text, the memory allowed, and the document so far.

use life_core::{Document, Int, Snapshot};

use super::canvas::{self, Canvas};
use super::rule_note;
use crate::error::{Cause, Fault};
use crate::text::{self, Excerpt};
use crate::warning::Concern;
use crate::{Reader, limits};

const LEAST_TEXT_FOR_TWO_THREADS: usize = 1 << 20;
/// The queue between two threads takes a few megabytes.
const LEAST_MEMORY_FOR_TWO_THREADS: u64 = 64 << 20;

/// One text on its way to becoming a document. Every `&str` that its methods take is a slice of that text.
pub(crate) struct Reading<'a> {
    text: &'a str,
    pub(super) reader: &'a Reader,
    note_bytes: usize,
    concerns: Vec<Concern>,
    /// Whether the text has given a rule.
    pub(super) has_rule: bool,
    /// The comment that gave the rule and says nothing else. If kept, it would be wrong after a change of rule.
    pub(super) rule_note: Option<&'a str>,
    pub(super) document: Document,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(text: &'a str, reader: &'a Reader) -> Self {
        let mut document = Document::default();
        document.snapshot.rule = reader.assumed_rule.clone().unwrap_or_default().with_grid(None);
        Self { text, reader, note_bytes: 0, concerns: Vec::new(), has_rule: false, rule_note: None, document }
    }

    /// A second reading of the same text, whose warnings and notes go nowhere.
    pub(super) fn scratch(&self) -> Self {
        Self::new(self.text, self.reader)
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    /// The document, without any cells outside its bounded grid.
    pub(crate) fn finish(mut self) -> (Document, Vec<Concern>) {
        let pattern = &self.document.snapshot.pattern;
        if let Some(inside) = self.document.snapshot.rule.grid().and_then(|grid| grid.clip(pattern)) {
            self.warn(Concern::OutsideGrid(pattern.population() - inside.population()));
            self.document.snapshot.pattern = inside;
        }
        if !self.has_rule && self.reader.assumed_rule.is_none() {
            self.concerns.extend(rule_note::mentioned(&self.document.about).map(Concern::RuleMentioned));
        }
        (self.document, self.concerns)
    }

    pub(crate) fn warn(&mut self, concern: Concern) {
        self.document.origin.is_partial |= concern.is_loss();
        if !self.concerns.contains(&concern) {
            self.concerns.push(concern);
        }
    }

    /// Notes that the document will not hold this part of the text.
    pub(crate) fn pass_over(&mut self, part: &str) {
        self.document.origin.is_partial |= text::filled_lines(part).next().is_some();
    }

    /// The number of the line on which `part` begins.
    pub(crate) fn line_of(&self, part: &str) -> usize {
        text::place(self.text, part).0
    }

    pub(super) fn fault(&self, part: &str, cause: impl Into<Cause>) -> Fault {
        Fault::at(self.text, part, cause)
    }

    pub(super) fn unexpected(&self, part: &str, expected: &'static str) -> Fault {
        self.fault(part, Cause::unexpected(part, expected))
    }

    /// The bytes that are left beside the text.
    pub(super) fn spare_memory(&self) -> u64 {
        self.reader.memory.saturating_sub(self.text.len() as u64)
    }

    pub(super) fn out_of_memory(&self) -> life_core::Error {
        life_core::Error::OutOfMemory { limit: self.reader.memory }
    }

    pub(super) fn canvas(&self) -> Canvas {
        let is_large = self.text.len() >= LEAST_TEXT_FOR_TWO_THREADS && self.highest_state() == 1;
        let may_share = self.reader.threads != 1 && self.spare_memory() >= LEAST_MEMORY_FOR_TWO_THREADS;
        Canvas::new(self.spare_memory(), self.out_of_memory(), is_large && may_share)
    }

    /// Moves the document's pattern `dx` to the right and `dy` up.
    pub(super) fn move_pattern(&mut self, dx: &Int, dy: &Int) -> Result<(), Fault> {
        let memory = self.spare_memory().saturating_sub(self.document.snapshot.pattern.bytes());
        let moved = self.document.snapshot.pattern.translated(dx, dy, memory);
        self.document.snapshot.pattern = moved.map_err(|error| canvas::restate(error, self.out_of_memory()))?;
        Ok(())
    }

    /// Centers the pattern on its bounded grid, if it fits only there.
    pub(crate) fn move_into_grid(&mut self) -> Result<(), Fault> {
        let Snapshot { pattern, rule, .. } = &self.document.snapshot;
        let Some(grid) = rule.grid() else { return Ok(()) };
        let centered = grid.centered(pattern, self.spare_memory().saturating_sub(pattern.bytes()));
        if let Some(centered) = centered.map_err(|error| canvas::restate(error, self.out_of_memory()))? {
            self.document.snapshot.pattern = centered;
        }
        Ok(())
    }

    /// A signed decimal of any size.
    pub(super) fn integer(&self, digits: &str) -> Result<Int, Fault> {
        if digits.len() > limits::DIGITS {
            return Err(self.fault(digits, Cause::TooManyDigits));
        }
        digits.parse().map_err(|_| self.unexpected(digits, "a whole number"))
    }

    pub(super) fn set_generation(&mut self, digits: &str) -> Result<(), Fault> {
        self.document.snapshot.generation = self.integer(digits)?;
        if self.document.snapshot.generation.is_negative() {
            return Err(self.unexpected(digits, "a generation of 0 or more"));
        }
        Ok(())
    }

    /// The highest state that the file's cells may have.
    pub(super) fn highest_state(&self) -> u8 {
        (self.document.snapshot.rule.states() - 1) as u8
    }

    /// The state of a cell that is written as `found`, if the rule has it.
    pub(super) fn state(&self, state: u64, found: &str) -> Result<u8, Fault> {
        let highest = self.highest_state();
        let known = u8::try_from(state).ok().filter(|&state| state <= highest);
        known.ok_or_else(|| self.fault(found, Cause::State { found: Excerpt::of(found), state, highest }))
    }

    /// A second name or author becomes a comment.
    pub(super) fn set_name(&mut self, name: &str) {
        match self.document.about.name {
            None => self.document.about.name = self.note(name.trim()).filter(|name| !name.is_empty()),
            Some(_) => self.add_comment(name),
        }
    }

    pub(super) fn set_author(&mut self, author: &str) {
        match self.document.about.author {
            None => self.document.about.author = self.note(author.trim()).filter(|author| !author.is_empty()),
            Some(_) => self.add_comment(author),
        }
    }

    /// Keeps a comment's indentation, but for the one blank that parts it from its tag.
    pub(super) fn add_comment(&mut self, comment: &str) {
        let comment = self.note(comment.strip_prefix(' ').unwrap_or(comment).trim_end());
        self.document.about.comments.extend(comment);
    }

    /// A comment in a format that gives the name and the author as `Name: ...` and `Author: ...`.
    pub(super) fn add_labeled_comment(&mut self, comment: &str) {
        let label = |label| text::after(label, comment.trim_start());
        match (label("Name:"), label("Author:")) {
            (Some(name), _) if self.document.about.name.is_none() => self.set_name(name),
            (_, Some(author)) if self.document.about.author.is_none() => self.set_author(author),
            _ => self.add_comment(comment),
        }
    }

    fn note(&mut self, note: &str) -> Option<String> {
        if self.rule_note.is_some_and(|line| line.as_bytes().as_ptr_range().contains(&note.as_ptr())) {
            return None;
        }
        self.note_bytes = self.note_bytes.saturating_add(note.len() + size_of::<String>());
        if self.note_bytes > limits::NOTE_BYTES {
            self.warn(Concern::LongComments);
            return None;
        }
        let note = life_core::printable(note);
        self.document.origin.is_partial |= note.contains(char::REPLACEMENT_CHARACTER);
        Some(note)
    }
}
