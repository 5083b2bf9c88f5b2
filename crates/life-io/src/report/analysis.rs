//! What the answers of `identify` and `census` have in common.

use std::collections::BTreeMap;

use life_core::analysis::{Analyzer, Growth, Limit};
use life_core::{Control, Error, Rule, Snapshot};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::Number;

/// The finished answer to a question about one pattern. It serializes as the JSON that the manual describes.
pub trait Analysis: Serialize + Send + Sized {
    /// Asks the question.
    ///
    /// # Errors
    /// As for an [`Analyzer`].
    fn of(snapshot: &Snapshot, analyzer: &Analyzer, control: &Control) -> Result<Self, Error>;

    /// The answer in one line.
    fn headline(&self) -> String;

    /// The lines that go below the headline.
    fn details(&self) -> Vec<String>;

    /// The limit that left the question open, if one did, and how the pattern was growing then.
    fn limit(&self) -> Option<(Limit, Option<Growth>)>;
}

/// Leaves out a field that has no value.
pub(super) fn write_some<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

/// The limit is an object like `{"generations": 100000}`.
pub(super) fn write_limit<M: SerializeMap>(map: &mut M, answer: &impl Analysis) -> Result<(), M::Error> {
    let Some((limit, growth)) = answer.limit() else { return Ok(()) };
    let amount = match limit {
        Limit::Generations(count) | Limit::Population(count) | Limit::Memory(count) | Limit::ObjectExtent(count) => {
            Some(Number::from(count))
        }
        Limit::Extent => Some(Number::from(1_u64 << 61)),
        Limit::Range(range) => Some(range.into()),
        Limit::Time(time) if time.subsec_nanos() == 0 => Some(time.as_secs().into()),
        Limit::Time(time) => Number::from_f64(time.as_secs_f64()),
    };
    map.serialize_entry("limit", &BTreeMap::from([(limit.name(), amount)]))?;
    write_some(map, "growth", growth.map(|growth| growth.to_string()))
}

pub(super) fn write_overlay<M: SerializeMap>(map: &mut M, rule: &Rule) -> Result<(), M::Error> {
    write_some(map, "overlay", rule.overlay().map(|overlay| overlay.to_string()))
}
