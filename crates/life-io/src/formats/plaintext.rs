//! Writes plaintext (`.cells`): `!` comments, then rows of `.` and `O`. `picture` reads it.

use std::io::Write;

use life_core::{Document, Int, Pattern, Run};

use super::writing::{self, Tags};
use crate::error::Cause;
use crate::limits;

pub(crate) fn write(out: &mut impl Write, document: &Document) -> Result<(), Cause> {
    let limit = Int::from(limits::INPUT_BYTES);
    let side = document.snapshot.pattern.bounds().map(|bounds| bounds.width().max(bounds.height())).unwrap_or_default();
    if side.max(document.snapshot.pattern.population()) > limit {
        return Err(Cause::TooLargeForPlaintext);
    }
    let (pattern, corner) = writing::within_reach(&document.snapshot.pattern)?;
    if bytes(&pattern, corner)? > limits::INPUT_BYTES {
        return Err(Cause::TooLargeForPlaintext);
    }
    writing::write_notes(out, document, Tags { name: "!Name: ", author: "!Author: ", comment: "! " })?;
    let (mut column, mut row) = (0, 0);
    for run in writing::flat_runs(&pattern)? {
        let (run_column, run_row) = place(&run, corner);
        if run_row != row {
            // Golly skips an empty line, so an empty row gets one dead cell.
            (row + 1..run_row).try_for_each(|_| out.write_all(b"\n."))?;
            writeln!(out)?;
            (column, row) = (0, run_row);
        }
        writing::repeat(out, b'.', run_column - column)?;
        writing::repeat(out, b'O', run.length)?;
        column = run_column + run.length;
    }
    Ok(writeln!(out, "{}", if pattern.is_empty() { "." } else { "" })?)
}

/// The column and row at which a run begins.
fn place(run: &Run, (left, top): (i64, i64)) -> (u64, u64) {
    (run.x.abs_diff(left), run.y.abs_diff(top))
}

/// The most bytes that the rows can take.
fn bytes(pattern: &Pattern, corner: (i64, i64)) -> Result<u64, Cause> {
    let (mut cells, mut rows) = (0, 0);
    let mut runs = writing::flat_runs(pattern)?.peekable();
    while let Some(run) = runs.next() {
        if runs.peek().is_none_or(|next| next.y != run.y) {
            let (column, row) = place(&run, corner);
            cells += column + run.length;
            rows = row + 1;
        }
    }
    Ok(cells + 2 * rows)
}
