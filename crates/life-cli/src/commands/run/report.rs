//! What `life run` prints about a generation.

use std::collections::BTreeMap;
use std::io;

use life_core::{Bounds, Int, Rule, Snapshot, Universe};
use serde::Serialize;
use serde_json::Number;

use crate::output::{self, JsonBounds};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Prose,
    Csv,
    Json,
}

#[derive(Serialize)]
struct Json<'a> {
    generation: Number,
    population: Number,
    rule: &'a str,
    bounds: Option<JsonBounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overlay: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, Number>>,
}

/// Prints a series of generations of one universe.
pub struct Report {
    style: Style,
    rule: Rule,
    /// Spelled once, because that takes longer than a generation of a small pattern.
    base_rule: String,
    has_begun: bool,
}

/// What is reported of a generation. Under History or Super, marks count only in `states`.
struct Measures {
    population: Int,
    bounds: Option<Bounds>,
    /// The cells in each state, under a rule that has more than two.
    states: Option<BTreeMap<u8, Int>>,
}

impl Report {
    pub fn new(style: Style, universe: &Universe) -> Self {
        let rule = universe.rule().clone();
        Self { style, rule: rule.clone(), base_rule: rule.base().to_string(), has_begun: false }
    }

    pub fn print(&mut self, universe: &Universe) -> io::Result<()> {
        if !self.has_begun && self.style == Style::Csv {
            output::line("generation,population,left,right,bottom,top")?;
        }
        self.has_begun = true;
        let generation = universe.generation();
        let Measures { population, bounds, states } = self.measure(universe);
        match self.style {
            Style::Prose => {
                let bounds = bounds.map_or("no live cells".to_owned(), |it| format!("bounds {}", output::extent(&it)));
                output::line(format_args!("generation {generation}, population {population}"))?;
                output::line(format_args!("rule {}, {bounds}", self.base_rule))?;
                if self.rule.overlay().is_some() {
                    output::line(format_args!("with the marks of {}:", self.rule))?;
                }
                states.iter().flatten().try_for_each(|(&state, count)| self.print_state(state, count))
            }
            Style::Csv => output::line(match bounds {
                Some(Bounds { left, right, bottom, top }) => {
                    format!("{generation},{population},{left},{right},{bottom},{top}")
                }
                None => format!("{generation},{population},,,,"),
            }),
            Style::Json => output::json(&Json {
                generation: output::number(&generation),
                population: output::number(&population),
                rule: &self.base_rule,
                bounds: bounds.as_ref().map(JsonBounds::from),
                overlay: self.rule.overlay().map(|overlay| overlay.to_string()),
                states: states
                    .map(|counts| counts.iter().map(|(&state, count)| (state, output::number(count))).collect()),
            }),
        }
    }

    /// Copies the pattern out of the engine only if its states are needed.
    fn measure(&self, universe: &Universe) -> Measures {
        let shows_states = self.rule.states() > 2 && self.style != Style::Csv;
        if !shows_states && self.rule.overlay().is_none() {
            return Measures { population: universe.population(), bounds: universe.bounds(), states: None };
        }
        let snapshot = universe.snapshot();
        let Snapshot { pattern: live, .. } = snapshot.without_overlay();
        let states = shows_states.then(|| snapshot.pattern.state_counts());
        Measures { population: live.population(), bounds: live.bounds(), states }
    }

    fn print_state(&self, state: u8, count: &Int) -> io::Result<()> {
        let name = self.rule.state_name(state).map(|name| format!(" ({})", life_core::printable(name)));
        output::line(format_args!("  state {state}{}: {count}", name.unwrap_or_default()))
    }
}
