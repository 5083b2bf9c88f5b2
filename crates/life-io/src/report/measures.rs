//! The measures of a periodic object or a gun, as `life identify` gives them.

use life_core::Bounds;
use life_core::analysis::{Fate, Motion, Object, RuleRange, Statistics, Volatility};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::analysis::write_some;
use super::extent;

#[derive(Serialize)]
struct Rules {
    min: String,
    max: String,
}

pub(super) fn write<M: SerializeMap>(map: &mut M, statistics: &Statistics) -> Result<(), M::Error> {
    let rules = |RuleRange { min, max }: &RuleRange| Rules { min: min.to_string(), max: max.to_string() };
    map.serialize_entry("heat", &statistics.heat)?;
    write_some(map, "volatility", statistics.volatility.map(Volatility::ordinary))?;
    if let Some(volatility) = statistics.volatility.filter(|volatility| volatility.rotor > 0) {
        map.serialize_entry("strict_volatility", &volatility.strict())?;
        map.serialize_entry("rotor", &volatility.rotor)?;
        map.serialize_entry("stator", &volatility.stator)?;
    }
    map.serialize_entry("symmetry", &statistics.symmetry)?;
    map.serialize_entry("mod", &statistics.mod_period)?;
    write_some(map, "rules", statistics.rules.as_ref().map(rules))?;
    write_some(map, "isotropic_rules", statistics.isotropic_rules.as_ref().map(rules))
}

/// The measures of a pattern with this fate, each with its label. It leaves out what is the same for every still life,
/// and a pseudo-period that is just the period.
pub fn measures_in_words(
    fate: &Fate,
    bounds: Option<&Bounds>,
    statistics: Option<&Statistics>,
) -> Vec<(&'static str, String)> {
    let mut measures = Vec::new();
    if let Some(Motion { dx, dy, .. }) = fate.motion().filter(|motion| motion.speed().is_some()) {
        measures.push(("moves", format!("dx {dx}, dy {dy}")));
    }
    if let Fate::Periodic(Object { population: Some(population), .. }) = fate {
        let (least, greatest) = (population.start(), population.end());
        measures
            .push(("population", if least == greatest { least.to_string() } else { format!("{least} to {greatest}") }));
    }
    measures.extend(bounds.map(|bounds| ("bounds", extent(bounds))));
    if let Fate::Emits(gun) = fate
        && let Some(spacing) = gun.pseudo_period.filter(|&spacing| spacing != gun.motion.period)
    {
        measures.push(("stream", format!("pseudo-period {spacing}")));
    }
    let Some(statistics) = statistics else { return measures };
    if statistics.heat > 0.0 {
        measures.push(("heat", rounded(statistics.heat).to_string()));
        if let Some(volatility) = statistics.volatility {
            let shares = format!("{}, strictly {}", rounded(volatility.ordinary()), rounded(volatility.strict()));
            measures.push(("volatility", shares));
            measures.push(("rotor", volatility.rotor.to_string()));
            measures.push(("stator", volatility.stator.to_string()));
        }
        measures.push(("mod", statistics.mod_period.to_string()));
    }
    measures.push(("symmetry", statistics.symmetry.clone()));
    for (label, range) in [("rules", &statistics.rules), ("isotropic", &statistics.isotropic_rules)] {
        measures.extend(range.as_ref().map(|RuleRange { min, max }| (label, format!("{min} to {max}"))));
    }
    measures
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
