//! What a run says about a generation.

use std::collections::BTreeMap;

use life_core::{Bounds, Int, Universe};
use serde::Serialize;

/// The measures of a universe at one generation. Under History or Super, marks count only in `states`.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Generation {
    /// Which generation it is.
    #[serde(serialize_with = "super::integer")]
    pub generation: Int,
    /// How many cells are live.
    #[serde(serialize_with = "super::integer")]
    pub population: Int,
    /// The rule, without its overlay.
    pub rule: String,
    /// The smallest rectangle around the live cells.
    #[serde(serialize_with = "super::bounds")]
    pub bounds: Option<Bounds>,
    /// `History` or `Super`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlay: Option<String>,
    /// The cells in each state, under a rule that has more than two.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "super::state_counts")]
    pub states: Option<BTreeMap<u8, Int>>,
}

impl Generation {
    /// The universe's present generation.
    pub fn of(universe: &Universe) -> Self {
        let rule = universe.rule();
        let mut measures = Self {
            rule: rule.base().to_string(),
            overlay: rule.overlay().map(|overlay| overlay.to_string()),
            states: (rule.states() > 2).then(BTreeMap::new),
            ..Self::default()
        };
        measures.update(universe);
        measures
    }

    /// Measures the same universe again. It saves spelling the rule, which takes longer than a small generation, and
    /// counting the states if `states` is `None`.
    pub fn update(&mut self, universe: &Universe) {
        self.generation = universe.generation();
        if self.states.is_none() && self.overlay.is_none() {
            (self.population, self.bounds) = (universe.population(), universe.bounds());
            return;
        }
        let snapshot = universe.snapshot();
        let live = snapshot.without_overlay().pattern;
        (self.population, self.bounds) = (live.population(), live.bounds());
        if let Some(states) = &mut self.states {
            *states = snapshot.pattern.state_counts();
        }
    }
}
