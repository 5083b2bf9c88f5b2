//! Reads apgcodes, such as `xq4_153`: a kind of object, then its cells in strips five rows high.

use std::collections::BTreeMap;

use life_core::{Cell, Pattern};

use super::{Reading, life_tags};
use crate::error::{Cause, Fault};
use crate::text::{self, Excerpt};

/// Whether the text is an apgcode, such as `xs4_33`, for [`Reader::parse`](crate::Reader::parse) to read.
///
/// Codes that only classify an object count too, so that `parse` can say why they hold no cells.
pub fn is_apgcode(text: &str) -> bool {
    let code = text.trim();
    let is_word = code.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    let classifies = ["ov_", "zz_", "PATHOLOGICAL"].iter().any(|kind| text::after(kind, code).is_some());
    is_word && (classifies || ["xs", "xp", "xq", "yl"].iter().any(|kind| split(kind, code).is_some()))
}

/// The cells of an object's apgcode, or of its [shape](life_core::analysis::Object::shape), which has states too.
pub fn cells_of_code(code: &str) -> Option<Pattern> {
    let mut states = BTreeMap::<Cell, u8>::new();
    for (bit, strips) in (0..u8::BITS).zip(code.split('_').skip(1)).filter(|(_, strips)| !strips.is_empty()) {
        for cell in life_core::apgcode::decode(strips) {
            *states.entry(cell.ok()?).or_default() |= 1 << bit;
        }
    }
    Some(Pattern::from_states(states))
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

fn read_strips(reading: &mut Reading, strips: &str) -> Result<(), Fault> {
    let mut canvas = reading.canvas();
    for cell in life_core::apgcode::decode(strips) {
        let cell = cell.map_err(|error| {
            let found = text::first_character(&strips[error.index..]);
            reading.unexpected(found, "a digit or a letter of a two-state apgcode")
        })?;
        canvas.add_run(cell.x, cell.y, 1)?;
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(())
}
