//! The measures of a periodic object, as `life identify` gives them.

use life_core::analysis::{RuleRange, Statistics};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::analysis::write_some;
use super::labeled;

#[derive(Serialize)]
struct Rules {
    min: String,
    max: String,
}

pub(super) fn write<M: SerializeMap>(map: &mut M, statistics: &Statistics) -> Result<(), M::Error> {
    let rules = |RuleRange { min, max }: &RuleRange| Rules { min: min.to_string(), max: max.to_string() };
    map.serialize_entry("heat", &statistics.heat)?;
    write_some(map, "volatility", statistics.volatility)?;
    map.serialize_entry("symmetry", &statistics.symmetry)?;
    map.serialize_entry("mod", &statistics.mod_period)?;
    write_some(map, "rules", statistics.rules.as_ref().map(rules))?;
    write_some(map, "isotropic_rules", statistics.isotropic_rules.as_ref().map(rules))
}

/// Leaves out what is the same for every still life, and the long isotropic range where there is a short one.
pub(super) fn lines(statistics: &Statistics) -> Vec<String> {
    let changes = statistics.heat > 0.0;
    let rounded = |number: f64| ((number * 100.0).round() / 100.0).to_string();
    let rules = statistics.rules.as_ref().or(statistics.isotropic_rules.as_ref());
    labeled([
        ("heat", changes.then(|| rounded(statistics.heat))),
        ("volatility", statistics.volatility.filter(|_| changes).map(rounded)),
        ("mod", changes.then(|| statistics.mod_period.to_string())),
        ("symmetry", Some(statistics.symmetry.clone())),
        ("rules", rules.map(|RuleRange { min, max }| format!("{min} to {max}"))),
    ])
}
