//! What several writers share: comment lines, Golly's placement, and the limits of flat formats.

use std::io::{self, Write};

use life_core::{Bounds, Document, Error, Int, Pattern, Run, printable};

use super::state_tags;
use crate::error::Cause;
use crate::{limits, text};

/// How a format begins the lines of a document's name, author and comments.
pub(super) struct Tags {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

pub(super) fn write_notes(out: &mut impl Write, document: &Document, tags: Tags) -> io::Result<()> {
    let name = document.about.name.iter().map(|name| (tags.name, name));
    let author = document.about.author.iter().map(|author| (tags.author, author));
    let comments = document.about.comments.iter().map(|comment| (tags.comment, comment));
    for (tag, note) in name.chain(author).chain(comments) {
        for line in text::lines(note).chain(note.is_empty().then_some("")) {
            // In a macrocell, a comment that reads like the signature of a state would be taken for it.
            let is_signature = state_tags::version(line.trim_start()).is_some();
            // Plaintext has no field for the rule, so there a comment would give it.
            let gives_rule = tag.starts_with('!') && super::rule_note::given_by(&format!("{tag}{line}")).is_some();
            let quote = if is_signature || gives_rule { "\"" } else { "" };
            write_note(out, tag, &format!("{quote}{}{quote}", printable(line)))?;
        }
    }
    Ok(())
}

fn write_note(out: &mut impl Write, tag: &str, mut note: &str) -> io::Result<()> {
    while let Some((line, rest)) = (limits::GOLLY_LINE_BYTES..note.len()).find_map(|end| note.split_at_checked(end)) {
        writeln!(out, "{tag}{line}")?;
        note = rest;
    }
    writeln!(out, "{}", format!("{tag}{note}").trim_end())
}

/// The pattern where Golly needs it. An even `--wrap` torus lies one row below Golly's torus of the same size.
pub(super) fn placed_for_golly(document: &Document) -> Result<Pattern, Cause> {
    if document.snapshot.rule.grid().is_some_and(|grid| grid.is_lowered()) {
        moved(&document.snapshot.pattern, &Int::from(0), &Int::from(1))
    } else {
        Ok(document.snapshot.pattern.clone())
    }
}

/// A pattern whose runs can be listed, and its top-left corner. One beyond 64-bit coordinates is moved to the origin.
pub(super) fn within_reach(pattern: &Pattern) -> Result<(Pattern, (i64, i64)), Cause> {
    let Some(Bounds { left, top, .. }) = pattern.bounds() else { return Ok((Pattern::default(), (0, 0))) };
    match left.to_i64().zip(top.to_i64()) {
        Some(corner) if pattern.runs().is_ok() => Ok((pattern.clone(), corner)),
        _ => Ok((moved(pattern, &-left, &-top)?, (0, 0))),
    }
}

/// A move can undo the sharing of a quadtree's nodes, so the copy is held to a multiple of the original's size.
fn moved(pattern: &Pattern, dx: &Int, dy: &Int) -> Result<Pattern, Cause> {
    let memory = limits::MOVED_COPY_FACTOR * pattern.bytes() + limits::MOVED_COPY_BYTES;
    pattern.translated(dx, dy, memory).map_err(|error| match error {
        Error::OutOfMemory { .. } => Cause::TooLargeToMove,
        other => other.into(),
    })
}

/// The runs of a pattern, if a flat format can hold them.
pub(super) fn flat_runs(pattern: &Pattern) -> Result<impl Iterator<Item = Run>, Cause> {
    check_population(pattern)?;
    pattern.runs().map_err(|_| Cause::TooFarForFlatFormat)
}

/// As [`flat_runs`], with the state of each.
pub(super) fn flat_state_runs(pattern: &Pattern) -> Result<impl Iterator<Item = (Run, u8)>, Cause> {
    check_population(pattern)?;
    pattern.state_runs().map_err(|_| Cause::TooFarForFlatFormat)
}

fn check_population(pattern: &Pattern) -> Result<(), Cause> {
    if pattern.population() > Int::from(limits::FLAT_CELLS) { Err(Cause::TooManyCells) } else { Ok(()) }
}

/// Refuses a list that might be too long to read back. Each line has two coordinates and `extra_bytes`.
pub(super) fn check_list_size(pattern: &Pattern, extra_bytes: usize) -> Result<(), Cause> {
    let Some(Bounds { left, right, bottom, top }) = pattern.bounds() else { return Ok(()) };
    let longest = |low: Int, high: Int| low.to_string().len().max(high.to_string().len());
    let line_bytes = longest(left, right) + longest(bottom, top) + ",\n".len() + extra_bytes;
    let fits = pattern.population() * line_bytes as u64 <= Int::from(limits::INPUT_BYTES);
    if fits { Ok(()) } else { Err(Cause::TooLargeForList) }
}

/// The x of each cell of a run.
pub(super) fn columns(run: &Run) -> impl Iterator<Item = i64> {
    (0..run.length).map(|offset| run.x.wrapping_add_unsigned(offset))
}

/// Writes `count` copies of a byte.
pub(super) fn repeat(out: &mut impl Write, byte: u8, mut count: u64) -> io::Result<()> {
    let bytes = [byte; 64];
    while count > 0 {
        let length = count.min(bytes.len() as u64);
        out.write_all(&bytes[..length as usize])?;
        count -= length;
    }
    Ok(())
}
