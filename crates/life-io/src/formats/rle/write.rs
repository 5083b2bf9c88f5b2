//! Writes RLE as Golly does, with the position and generation on a `#CXRLE` line, and any rule file below the data.

use std::io::{self, Write};

use life_core::{Bounds, Document, Int, Run};

use crate::error::Cause;
use crate::formats::writing::{self, Tags};

const LINE_WIDTH: usize = 70;

pub(crate) fn write(out: &mut impl Write, document: &Document) -> Result<(), Cause> {
    let pattern = writing::placed_for_golly(document)?;
    let bounds = pattern.bounds();
    // Runs are relative to the corner, so a small pattern can be written however far away it is.
    let (pattern, corner) = writing::within_reach(&pattern)?;
    if document.snapshot.rule.states() > 2 {
        let runs = writing::flat_state_runs(&pattern)?;
        write_preamble(out, document, bounds.as_ref())?;
        write_runs(out, runs.map(|(run, state)| (run, Letters::of(state))), b'.', corner)?;
    } else {
        let runs = writing::flat_runs(&pattern)?;
        write_preamble(out, document, bounds.as_ref())?;
        write_runs(out, runs.map(|run| (run, Letters::single(b'o'))), b'b', corner)?;
    }
    Ok(out.write_all(document.snapshot.rule.rule_file().unwrap_or_default().as_bytes())?)
}

fn write_preamble(out: &mut impl Write, document: &Document, bounds: Option<&Bounds>) -> io::Result<()> {
    let (left, down) = bounds.map(|bounds| (bounds.left.clone(), -&bounds.top)).unwrap_or_default();
    let is_placed = !left.is_zero() || !down.is_zero() || document.snapshot.rule.grid().is_some();
    if !document.snapshot.generation.is_zero() {
        writeln!(out, "#CXRLE Pos={left},{down} Gen={}", document.snapshot.generation)?;
    } else if is_placed {
        writeln!(out, "#CXRLE Pos={left},{down}")?;
    }
    writing::write_notes(out, document, Tags { name: "#N ", author: "#O ", comment: "#C " })?;
    let (width, height): (Int, Int) = bounds.map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
    writeln!(out, "x = {width}, y = {height}, rule = {}", document.snapshot.rule)
}

/// What follows a count.
#[derive(Clone, Copy)]
struct Letters {
    prefix: Option<u8>,
    last: u8,
}

impl Letters {
    fn single(last: u8) -> Self {
        Self { prefix: None, last }
    }

    /// `A` to `X` are the states 1 to 24, and each prefix from `p` on adds 24 more.
    fn of(state: u8) -> Self {
        let (group, place) = ((state - 1) / 24, (state - 1) % 24);
        Self { prefix: (group > 0).then(|| b'p' + group - 1), last: b'A' + place }
    }
}

fn write_runs(
    out: &mut impl Write,
    runs: impl Iterator<Item = (Run, Letters)>,
    dead: u8,
    (left, top): (i64, i64),
) -> io::Result<()> {
    let mut line = Line { out, bytes: Vec::new() };
    let (mut x, mut y) = (left, top);
    for (run, letters) in runs {
        if run.y != y {
            line.push(y.abs_diff(run.y), Letters::single(b'$'))?;
            (x, y) = (left, run.y);
        }
        if run.x != x {
            line.push(run.x.abs_diff(x), Letters::single(dead))?;
        }
        line.push(run.length, letters)?;
        x = run.x.wrapping_add_unsigned(run.length);
    }
    line.push(1, Letters::single(b'!'))?;
    line.end(line.bytes.len())
}

/// The line of data that is being filled.
struct Line<'a, W> {
    out: &'a mut W,
    bytes: Vec<u8>,
}

impl<W: Write> Line<'_, W> {
    /// Adds an item, on a new line if it does not fit on this one.
    #[inline(always)]
    fn push(&mut self, count: u64, letters: Letters) -> io::Result<()> {
        let start = self.bytes.len();
        if count < 10 {
            // A count of 1 is left out. Taking it back is faster than a branch that cannot be predicted.
            self.bytes.push(b'0' + count as u8);
            self.bytes.truncate(start + usize::from(count > 1));
        } else {
            self.bytes.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        }
        if let Some(prefix) = letters.prefix {
            self.bytes.push(prefix);
        }
        self.bytes.push(letters.last);
        if self.bytes.len() > LINE_WIDTH { self.end(start) } else { Ok(()) }
    }

    /// Writes the first `length` bytes as a line.
    fn end(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.bytes[..length])?;
        self.bytes.drain(..length);
        self.out.write_all(b"\n")
    }
}
