//! Reads David Bell's format: `!` comments, a line of cursor moves such as `2k@!`, and rows with counts, as in `21.OO`.

use super::canvas::Canvas;
use super::{Reading, life_tags};
use crate::error::{Cause, Fault};
use crate::{limits, text};

const LIVE: [char; 3] = ['O', 'o', '*'];

/// Whether the text is in this format, and is not plaintext, which has neither moves nor counts.
pub(crate) fn is_dblife(text: &str) -> bool {
    let is_commented = text.trim_start().starts_with('!');
    let mut lines = text::filled_lines(text).filter(|line| !is_comment(line));
    if lines.clone().next().is_some_and(is_moves) {
        return true;
    }
    // A fold has no early exit, so it is vectorized.
    let has_digit = |line: &str| line.bytes().fold(false, |found, byte| found | byte.is_ascii_digit());
    is_commented
        && lines.clone().any(has_digit)
        && lines.clone().any(|line| line.contains(LIVE))
        && lines.all(|line| is_moves(line) || is_row(line))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['!', '#'])
}

/// The letters move the cursor as in vi.
fn is_moves(line: &str) -> bool {
    let Some(moves) = line.strip_suffix("@!").or_else(|| line.strip_suffix('@')) else { return false };
    let is_move = |character: char| character.is_ascii_digit() || "hjklyubn".contains(character);
    let has_move = moves.ends_with(char::is_alphabetic) && moves.contains(|c: char| c.is_ascii_digit());
    moves.chars().all(is_move) && (has_move || line.ends_with('!'))
}

fn is_row(line: &str) -> bool {
    let is_cell = |character: char| character == '.' || LIVE.contains(&character);
    line.ends_with(is_cell) && line.split(is_cell).all(|count| count.is_empty() || parse_count(count).is_some())
}

fn parse_count(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.starts_with(|first| matches!(first, '1'..='9')))
}

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let (mut canvas, mut y, mut population) = (reading.canvas(), 0, 0);
    for line in text::lines(text).map(str::trim).filter(|line| !text::is_fence(line)) {
        if is_comment(line) {
            life_tags::read_any(reading, line);
            continue;
        }
        if is_moves(line) {
            // Golly takes the line for an empty row, and positions must agree with Golly's.
            reading.pass_over(line);
        } else {
            population += add_row(reading, &mut canvas, line, y)?;
        }
        if population > limits::FLAT_CELLS {
            return Err(reading.fault(line, Cause::TooManyCells));
        }
        y -= 1;
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(())
}

/// Gives the number of live cells in the row.
fn add_row(reading: &Reading, canvas: &mut Canvas, mut row: &str, y: i64) -> Result<u64, Fault> {
    let (mut x, mut population) = (0_i64, 0);
    while !row.is_empty() {
        let (digits, rest) = text::split_while(row, |character| character.is_ascii_digit());
        let count = if digits.is_empty() { Some(1) } else { parse_count(digits) };
        let count = count.ok_or_else(|| reading.unexpected(digits, "a count from 1 to 2^32 - 1"))?;
        let cell = text::first_character(rest);
        if cell.starts_with(LIVE) {
            canvas.add_run(x, y, count.into())?;
            population += u64::from(count);
        } else if cell != "." {
            return Err(reading.unexpected(cell, "a digit, '.' or 'O'"));
        }
        x += i64::from(count);
        row = &rest[cell.len()..];
    }
    Ok(population)
}
