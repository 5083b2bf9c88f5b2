//! Reads Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one `x y` line per cell), and writes the latter.
//!
//! Their lines cannot be mistaken for one another, so one reader takes both, whichever the first line names.

use std::io::Write;

use life_core::{Document, Error, Int};

use super::canvas::Canvas;
use super::{Reading, coordinates, life_tags, writing};
use crate::error::{Cause, Fault};
use crate::text;

const LIVE: &str = "*OoXx";

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let mut canvas = reading.canvas();
    // Where the next row of the current block begins.
    let (mut left, mut down) = (0, 0i128);
    for line in text::lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        if line.starts_with(['`', '[']) && text::is_fence(line) {
            reading.pass_over(text::after_part(text, line));
            break;
        }
        let locate = |(part, cause)| reading.fault(part, cause);
        let upward = |down: i128| i64::try_from(-down).map_err(|_| reading.fault(line, Error::OutOfRange));
        if let Some(corner) = block_corner(line) {
            let (x, y) = if corner.is_empty() { (0, 0) } else { coordinates::pair(corner).map_err(locate)? };
            (left, down) = (x, y.into());
        } else if line.starts_with('#') {
            read_tag(reading, line)?;
        } else if line.starts_with(|character| character == '.' || LIVE.contains(character)) {
            add_row(&mut canvas, left, upward(down)?, line).map_err(locate)?;
            down += 1;
        } else {
            let (x, y) = coordinates::pair(line).map_err(locate)?;
            canvas.add_run(x, upward(y.into())?, 1)?;
        }
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(())
}

/// Adds a row of a block. An error comes with the part of the row that caused it.
fn add_row<'a>(canvas: &mut Canvas, left: i64, y: i64, row: &'a str) -> Result<(), (&'a str, Cause)> {
    let mut rest = row.trim_start_matches('.');
    while !rest.is_empty() {
        let (live, after) = text::split_while(rest, |character| LIVE.contains(character));
        if live.is_empty() {
            let expected = "'.' for a dead cell, or '*' for a live one";
            return Err((rest, Cause::unexpected(text::first_character(rest), expected)));
        }
        let last_column = row.len() - after.len() - 1;
        let right = left.checked_add(last_column as i64).ok_or((live, Error::OutOfRange.into()))?;
        let x = right - (live.len() as i64 - 1);
        canvas.add_run(x, y, live.len() as u64).map_err(|error| (live, error.into()))?;
        rest = after.trim_start_matches('.');
    }
    Ok(())
}

fn block_corner(line: &str) -> Option<&str> {
    text::after("#P", line).filter(|corner| !corner.starts_with(char::is_alphabetic)).map(str::trim)
}

fn is_signature(line: &str) -> bool {
    text::after("#Life", line).is_some_and(|version| matches!(version.trim(), "1.05" | "1.06"))
}

fn read_tag(reading: &mut Reading, line: &str) -> Result<(), Fault> {
    if let Some(rule) = text::tagged("#R", line).filter(|rule| coordinates::pair(rule).is_err()) {
        reading.set_rule(rule)?;
    } else if let Some(remark) = text::tagged("#N", line) {
        // It stands for "normal rules", which hold unless `#R` says otherwise.
        if !remark.is_empty() {
            reading.add_comment(remark);
        }
    } else if let Some(comment) = text::after("#D", line).or_else(|| text::after("#C", line)) {
        reading.add_labeled_comment(comment);
    } else if !is_signature(line) {
        life_tags::read_any(reading, line);
    }
    Ok(())
}

pub(crate) fn write(out: &mut impl Write, document: &Document) -> Result<(), Cause> {
    let pattern = writing::placed_for_golly(document)?;
    let runs = writing::flat_runs(&pattern)?;
    if pattern.bounds().is_some_and(|bounds| bounds.bottom == Int::from(i64::MIN)) {
        return Err(Cause::TooFarForFlatFormat);
    }
    writing::check_list_size(&pattern, 0)?;
    writeln!(out, "#Life 1.06")?;
    for run in runs {
        writing::columns(&run).try_for_each(|x| writeln!(out, "{x} {}", -run.y))?;
    }
    Ok(())
}
