//! The versioned lines that only `life` reads: the camera, where a `--wrap` torus lies, and the rule's file.
//!
//! A state and a macrocell hold the same lines, each behind its own comment mark. Version 2 adds states and the rule's
//! file, and is written only where one of them is needed.

use std::io::{self, Write};

use life_core::{Camera, Document, Grid};

use super::Reading;
use super::rule_line::Enclosed;
use crate::error::{Cause, Fault};
use crate::limits;
use crate::text::{self, Excerpt};

const SIGNATURE: &str = "life-state";
/// Its value is a line of the rule's file between two `|`, which keep its blanks. A line too long for Golly is cut
/// into pieces, and each piece but the last ends with `+` in place of the second `|`.
const RULE_FILE: &str = "rule-file";

/// The version that a comment declares, if it is the signature.
pub(crate) fn version(comment: &str) -> Option<&str> {
    text::tagged(SIGNATURE, comment).filter(|version| version.starts_with(|c: char| c.is_ascii_digit()))
}

/// The tags that a file has given so far.
#[derive(Default)]
pub(super) struct StateTags {
    /// Until the signature, every comment is only a comment.
    pub(super) declared: bool,
    /// Whether a list's lines have a third number.
    pub(super) has_states: bool,
    lowered: bool,
}

impl StateTags {
    /// Takes in a comment, and says whether it was a tag.
    pub(super) fn read(&mut self, reading: &mut Reading, comment: &str) -> Result<bool, Fault> {
        if let Some(version) = version(comment) {
            if !matches!(version, "1" | "2") {
                return Err(reading.fault(version, Cause::FutureVersion(Excerpt::of(version))));
            }
            self.declared = true;
            self.has_states = version == "2";
        } else if !self.declared {
            return Ok(false);
        } else if let Some(camera) = text::tagged("camera", comment) {
            reading.document.camera = Some(read_camera(reading, camera)?);
        } else if text::tagged("torus", comment).is_some_and(|place| place.eq_ignore_ascii_case("lowered")) {
            self.lowered = true;
        } else if !(self.has_states && text::tagged(RULE_FILE, comment).is_some()) {
            return Ok(false);
        }
        Ok(true)
    }

    /// Moves the rule's torus down a row if the file said so, and says whether it did.
    pub(super) fn lower_torus(&self, document: &mut Document) -> bool {
        let lowered = document.snapshot.rule.grid().filter(|_| self.lowered).and_then(|grid| {
            let is_square_torus = Grid::torus(grid.width(), grid.width()).is_ok_and(|torus| torus == grid);
            Grid::wrapped_square(grid.width()).ok().filter(|wrapped| is_square_torus && wrapped.is_lowered())
        });
        if lowered.is_some() {
            document.snapshot.rule = document.snapshot.rule.with_grid(lowered);
        }
        lowered.is_some()
    }
}

fn read_camera(reading: &Reading, camera: &str) -> Result<Camera, Fault> {
    let malformed = || reading.unexpected(camera, "a camera such as '3,-4 zoom 0'");
    let mut words = camera.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    let mut word = || words.next().ok_or_else(malformed);
    let (x, y) = (reading.integer(word()?)?, reading.integer(word()?)?);
    if !word()?.eq_ignore_ascii_case("zoom") {
        return Err(malformed());
    }
    Ok(Camera { x, y, zoom: word()?.parse().map_err(|_| malformed())? })
}

/// The rule file in the comments at the top of a text.
pub(super) fn rule_file<'a>(text: &'a str, mark: &str) -> Option<Enclosed<'a>> {
    let comments = text::filled_lines(text).take_while(|line| line.starts_with(['#', '[']));
    let piece = |line| text::tagged(RULE_FILE, text::after(mark, line)?.trim_start())?.strip_prefix('|');
    let mut pieces = comments.filter_map(piece).peekable();
    let place = text::split_at_part(text, pieces.peek()?).1;
    let mut file = String::new();
    for piece in pieces {
        match piece.strip_suffix('+') {
            Some(start) => file += start,
            None => file.extend([piece.strip_suffix('|').unwrap_or(piece), "\n"]),
        }
    }
    Some(Enclosed { text: file.into(), place })
}

pub(super) fn needs_version_2(document: &Document) -> bool {
    document.snapshot.rule.states() > 2 || document.snapshot.rule.rule_file().is_some()
}

pub(super) fn any_in(document: &Document) -> bool {
    document.camera.is_some() || is_lowered(document) || document.snapshot.rule.rule_file().is_some()
}

pub(super) fn write_signature(out: &mut impl Write, mark: &str, document: &Document) -> io::Result<()> {
    writeln!(out, "{mark} {SIGNATURE} {}", if needs_version_2(document) { 2 } else { 1 })
}

pub(super) fn write(out: &mut impl Write, mark: &str, document: &Document) -> io::Result<()> {
    if is_lowered(document) {
        writeln!(out, "{mark} torus lowered")?;
    }
    if let Some(Camera { x, y, zoom }) = &document.camera {
        writeln!(out, "{mark} camera {x},{y} zoom {zoom}")?;
    }
    for mut line in document.snapshot.rule.rule_file().unwrap_or_default().lines() {
        while let Some((piece, rest)) =
            (limits::GOLLY_LINE_BYTES..line.len()).find_map(|end| line.split_at_checked(end))
        {
            writeln!(out, "{mark} {RULE_FILE} |{piece}+")?;
            line = rest;
        }
        writeln!(out, "{mark} {RULE_FILE} |{line}|")?;
    }
    Ok(())
}

fn is_lowered(document: &Document) -> bool {
    document.snapshot.rule.grid().is_some_and(|grid| grid.is_lowered())
}
