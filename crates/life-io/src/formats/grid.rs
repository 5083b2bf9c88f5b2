//! Reads and writes `#` grids: up to 100 equal rows of up to 100 characters, centered on the origin.

use std::io::Write;

use life_core::{Bounds, Int, Pattern};

use super::Reading;
use crate::error::{Cause, Fault};
use crate::limits::GRID_SIDE;
use crate::text;
use crate::warning::Concern;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let rows = rows(text);
    let width = rows.clone().next().map_or(0, |row| row.chars().count());
    let height = rows.clone().take(GRID_SIDE).count();
    let (left, top) = (-(width.min(GRID_SIDE) as i64 / 2), height.div_ceil(2) as i64 - 1);
    let (mut canvas, mut dropped) = (reading.canvas(), 0);
    for (index, row) in rows.clone().enumerate() {
        let found = row.chars().count();
        if index < GRID_SIDE && found != width {
            return Err(reading.fault(row, Cause::UnevenRows { first: width, found }));
        }
        for (column, _) in row.chars().enumerate().filter(|&(_, character)| character == '#') {
            if index < GRID_SIDE && column < GRID_SIDE {
                canvas.add_run(left + column as i64, top - index as i64, 1)?;
            } else {
                dropped += 1;
            }
        }
    }
    reading.document.snapshot.pattern = canvas.build()?;
    reading.document.origin.is_partial |= text.contains(|c: char| !(c.is_whitespace() || c == '#' || c == '.'));
    if dropped > 0 {
        reading.warn(Concern::PastGridSide(dropped));
    } else if reading.document.snapshot.pattern.is_empty() {
        reading.warn(Concern::BlankGrid);
    }
    if let Some(separator) = separator(rows.take(GRID_SIDE)) {
        reading.warn(Concern::SeparatorColumns(separator));
    }
    Ok(())
}

/// What a spreadsheet or a typist seems to have put between cells: it fills every second column, and no other.
fn separator<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let separator = rows.clone().next()?.chars().nth(1).filter(|&character| ",; \t".contains(character))?;
    let mut characters = rows.flat_map(|row| row.chars().take(GRID_SIDE).enumerate());
    let has_dead_cells = characters.clone().any(|(_, character)| character != '#' && character != separator);
    let alternates = characters.all(|(column, character)| (character == separator) == (column % 2 == 1));
    (has_dead_cells && alternates).then_some(separator)
}

/// The lines, without the blank ones above and below. Spaces are dead cells, so a blank line of full width is a row.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text::lines(text).filter(|line| !text::is_fence(line));
    // Where the rest is an even grid of dots, spaces after it are strays.
    let mut widths = text::filled_lines(text).take(GRID_SIDE).map(|row| row.chars().count());
    let is_dotted = text.contains('.') && widths.next().is_some_and(|first| widths.all(|width| width == first));
    let is_flush = lines.clone().take(GRID_SIDE).all(|line| !line.trim_end().starts_with(char::is_whitespace));
    let lines = lines.map(move |line| if is_dotted && is_flush { line.trim_end() } else { line });
    let is_blank = |line: &str| line.trim().is_empty();
    let width = lines.clone().find(|line| !is_blank(line)).map_or(0, |row| row.chars().count());
    let is_row = move |line: &str| !is_blank(line) || line.chars().count() == width;
    let end = lines.clone().enumerate().filter(|(_, line)| is_row(line)).last().map_or(0, |(last, _)| last + 1);
    lines.take(end).skip_while(move |line| !is_row(line))
}

/// Pads the grid so that the pattern reads back in the same place, if it is near enough to the origin.
pub(crate) fn write(out: &mut impl Write, pattern: &Pattern) -> Result<(), Cause> {
    let bounds = pattern.bounds().unwrap_or_else(|| Bounds::square(1));
    let (Some(width), Some(height)) = (fits(bounds.width()), fits(bounds.height())) else {
        return Err(Cause::TooLargeForGrid { width: bounds.width(), height: bounds.height() });
    };
    let centered = centered_size(&bounds);
    let (left, top) = match centered {
        Some((width, height)) => (-Int::from(width / 2), Int::from(height.div_ceil(2)) - 1),
        None => (bounds.left, bounds.top),
    };
    let (width, height) = centered.unwrap_or((width, height));
    for row in 0..height {
        let cell = |column| if pattern.contains(&(&left + column), &(&top - row)) { '#' } else { '.' };
        writeln!(out, "{}", (0..width).map(cell).collect::<String>())?;
    }
    Ok(())
}

/// The width and height of the least grid that has these cells in their places, if there is one.
pub(crate) fn centered_size(bounds: &Bounds) -> Option<(u64, u64)> {
    let side = |low: &Int, high: &Int| fits((-low * 2).max(high * 2 + 1));
    side(&bounds.left, &bounds.right).zip(side(&bounds.bottom, &bounds.top))
}

fn fits(side: Int) -> Option<u64> {
    side.to_u64().filter(|&side| side <= GRID_SIDE as u64)
}
