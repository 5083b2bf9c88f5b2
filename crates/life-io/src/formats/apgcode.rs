//! Reads apgcodes, such as `xq4_153`: a kind of object, then its cells in strips five rows high. The rule says
//! what states several layers of strips stand for.

use life_core::apgcode::{DecodeError, Layers};
use life_core::{Pattern, Rule, Snapshot, StateCell};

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

/// The cells of an object's apgcode or [shape](life_core::analysis::Object::shape), under its rule if that is at hand.
pub fn cells_of_code(code: &str, rule: Option<&Rule>) -> Option<Pattern> {
    let (_, cells) = ["xs", "xp", "xq"].iter().find_map(|kind| split(kind, code))?;
    // A shape may have boundary cells, which are no state of a Life-like rule.
    let layers = rule.filter(|rule| !rule.is_life_like()).map_or(Layers::BITS, Layers::of);
    let cells: Vec<StateCell> = layers.decode(cells).collect::<Result<_, _>>().ok()?;
    Some(Pattern::from_states(cells.into_iter().map(|cell| (cell.place, cell.state))))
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
    read_layers(reading, cells)?;
    reading.set_name(code);
    let found = reading.document.snapshot.pattern.population();
    if let Some((stated, _)) = split("xs", code).filter(|(stated, _)| stated.parse::<u64>().ok() != found.to_u64()) {
        return Err(reading.fault(code, Cause::WrongPopulation { stated: stated.chars().take(20).collect(), found }));
    }
    let Snapshot { pattern, rule, .. } = &reading.document.snapshot;
    if split("xs", code).is_some() && Layers::of(rule).is_dying(pattern.highest_state()) {
        return Err(reading.fault(code, Cause::DyingStillLife));
    }
    for line in text::filled_lines(text).filter(|line| !is_apgcode(line)) {
        life_tags::read_any(reading, line);
    }
    Ok(())
}

fn read_layers(reading: &mut Reading, layers: &str) -> Result<(), Fault> {
    let rule = &reading.document.snapshot.rule;
    let fault = |error| match error {
        DecodeError::Syntax(index) => {
            reading.unexpected(text::first_character(&layers[index..]), "a digit or a letter of an apgcode")
        }
        DecodeError::Layers(count) => {
            reading.fault(layers, Cause::TooManyLayers { layers: count, rule: rule.clone().into() })
        }
        DecodeError::State => reading.fault(layers, Cause::NoSuchLayering(rule.clone().into())),
    };
    let mut canvas = reading.canvas();
    for cell in Layers::of(rule).decode(layers) {
        match cell.map_err(fault)? {
            StateCell { place, state: 1 } => canvas.add_run(place.x, place.y, 1)?,
            StateCell { place, state } => canvas.add_state_run(place.x, place.y, 1, state)?,
        }
    }
    reading.document.snapshot.pattern = canvas.build()?;
    Ok(())
}
