//! Reads apgcodes, such as `xq4_153`: a kind of object, then its cells in strips five rows high.

use super::{Reading, life_tags};
use crate::error::{Cause, Fault};
use crate::text::{self, Excerpt};

const STRIP_ROWS: i64 = 5;

/// Whether the text is an apgcode, such as `xs4_33`, for [`parse`](crate::parse) to read.
///
/// Codes that only classify an object count too, so that `parse` can say why they hold no cells.
pub fn is_apgcode(text: &str) -> bool {
    let code = text.trim();
    let is_word = code.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    let classifies = ["ov_", "zz_", "PATHOLOGICAL"].iter().any(|kind| text::after(kind, code).is_some());
    is_word && (classifies || ["xs", "xp", "xq", "yl"].iter().any(|kind| split(kind, code).is_some()))
}

/// The number and the cells of a code of this kind.
fn split<'a>(kind: &str, code: &'a str) -> Option<(&'a str, &'a str)> {
    let (number, rest) = text::split_while(text::after(kind, code)?, |character| character.is_ascii_digit());
    Some((number, rest.strip_prefix('_')?)).filter(|_| !number.is_empty())
}

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let code = text::filled_lines(text).find(|line| is_apgcode(line)).ok_or(Cause::Unrecognized)?;
    let Some((_, cells)) = ["xs", "xp", "xq"].iter().find_map(|kind| split(kind, code)) else {
        return Err(reading.fault(code, Cause::CodeWithoutCells(Excerpt::of(code))));
    };
    read_strips(reading, cells)?;
    reading.set_name(code);
    let found = reading.document.snapshot.pattern.population();
    if let Some((stated, _)) = split("xs", code).filter(|(stated, _)| stated.parse::<u64>().ok() != found.to_u64()) {
        return Err(reading.fault(code, Cause::WrongPopulation { stated: stated.chars().take(20).collect(), found }));
    }
    for line in text::filled_lines(text).filter(|line| !is_apgcode(line)) {
        life_tags::read_any(reading, line);
    }
    Ok(())
}

fn read_strips(reading: &mut Reading, cells: &str) -> Result<(), Fault> {
    const W: u32 = 32;
    const X: u32 = 33;
    const Y: u32 = 34;
    let digit = |index: usize| {
        let rest = &cells[index..];
        let digit = rest.chars().next().and_then(|character| character.to_digit(36));
        digit.ok_or_else(|| {
            reading.unexpected(text::first_character(rest), "a digit or a letter of a two-state apgcode")
        })
    };
    digit(0)?;
    let (mut canvas, mut x, mut top, mut index) = (reading.canvas(), 0, 0, 0);
    while index < cells.len() {
        match digit(index)? {
            // Bit 0 is the strip's top row.
            column @ ..W => {
                for row in (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1) {
                    canvas.add_run(x, top - row, 1)?;
                }
                x += 1;
            }
            W => x += 2,
            X => x += 3,
            Y => {
                index += 1;
                x += 4 + i64::from(digit(index)?);
            }
            _ => (x, top) = (0, top - STRIP_ROWS),
        }
        index += 1;
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(())
}
