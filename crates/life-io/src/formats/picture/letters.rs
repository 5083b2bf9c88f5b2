//! Reads a picture whose letters are the states of its rule, as in RLE: `.` is 0, and `A` to `X` are 1 to 24.

use super::line::Line;
use crate::error::Fault;
use crate::formats::Reading;
use crate::text;

/// Reads the text if it is such a picture, and says whether it was.
pub(super) fn read(reading: &mut Reading, text: &str) -> Result<bool, Fault> {
    let highest = reading.highest_state();
    let state = |letter: u8| match letter {
        b'.' => Some(0),
        b'A'..=b'X' => Some(letter - b'A' + 1).filter(|&state| state <= highest),
        _ => None,
    };
    let is_comment = |line: &str| line.starts_with(['#', '!']) && Line::of(line) == Line::Comment;
    let rows = text::lines(text).map(str::trim).filter(|line| !is_comment(line)).skip_while(|line| line.is_empty());
    if highest == 1 || !rows.clone().flat_map(str::bytes).all(|letter| state(letter).is_some()) {
        return Ok(false);
    }
    let mut canvas = reading.canvas();
    for (down, row) in (0_i64..).zip(rows) {
        for (x, state) in (0..).zip(row.bytes().filter_map(state)) {
            canvas.add_state_run(x, -down, 1, state)?;
        }
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(true)
}
