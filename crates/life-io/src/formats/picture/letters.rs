//! Reads a picture whose letters are the states of its rule, as in RLE: `.` is 0, and `A` to `X` are 1 to 24.

use std::collections::BTreeSet;

use super::line::Line;
use crate::error::Fault;
use crate::formats::Reading;
use crate::text;

/// Reads the text if it is such a picture, and says whether it was.
pub(super) fn read(reading: &mut Reading, text: &str) -> Result<bool, Fault> {
    let rule_note = reading.rule_note;
    let is_note = |line: &str| {
        line.starts_with(['#', '!']) && Line::of(line) == Line::Comment
            || rule_note == Some(line)
            || text::is_fence(line)
    };
    let rows = text::lines(text).map(str::trim).filter(|line| !is_note(line)).skip_while(|line| line.is_empty());
    if reading.highest_state() == 1 || !has_states(rows.clone(), reading.highest_state()) {
        return Ok(false);
    }
    let mut canvas = reading.canvas();
    for (down, row) in (0_i64..).zip(rows) {
        for (column, letter) in row.char_indices() {
            let found = text::first_character(&row[column..]);
            let state = state(letter).ok_or_else(|| reading.unexpected(found, "'.', or a state from 'A' to 'X'"))?;
            canvas.add_state_run(column as i64, -down, 1, reading.state(state.into(), found)?)?;
        }
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(true)
}

fn state(letter: char) -> Option<u8> {
    match letter {
        '.' => Some(0),
        'A'..='X' => Some(letter as u8 - b'A' + 1),
        _ => None,
    }
}

/// Whether a row is drawn in letters of which one is a state. `O` or `X` alone is just a live cell.
fn has_states<'a>(rows: impl Iterator<Item = &'a str>, highest: u8) -> bool {
    let lettered = rows.filter(|row| row.bytes().all(|byte| byte == b'.' || byte.is_ascii_uppercase()));
    let letters: BTreeSet<char> = lettered.flat_map(|row| row.chars().filter(|&letter| letter != '.')).collect();
    let is_two_symbols = letters.len() == 1 && (letters.contains(&'O') || letters.contains(&'X'));
    !is_two_symbols && letters.into_iter().filter_map(state).any(|state| state <= highest)
}
