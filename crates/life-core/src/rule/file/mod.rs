//! Golly's `.rule` files: transitions as a `@TABLE` or a `@TREE`, with `@COLORS` and `@NAMES` for the states.

mod colors;
mod compile;
mod error;
mod ring;
mod sieve;
mod symmetry;
mod table;
mod table_text;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

pub(super) use colors::{Color, gradient};
use error::Cause;
pub use error::RuleFileError;
pub(crate) use sieve::SievedTable;
use table::Table;
use text::Section;
pub(super) use text::is_name;

use super::diagram::StateDiagram;

const MAX_BYTES: usize = 16 << 20;
const MAX_STATE_NAME_CHARS: usize = 40;
const WIREWORLD: &str = include_str!("WireWorld.rule");

pub(crate) struct RuleFile {
    name: String,
    /// Everything else follows from this, so it alone tells rule files apart.
    text: String,
    transitions: Transitions,
    colors: Vec<(u8, Color)>,
    state_names: BTreeMap<u8, String>,
}

enum Transitions {
    /// The diagram is made when the rule first runs, and is `None` if that would take too long.
    Table(Arc<Table>, OnceLock<Option<StateDiagram>>),
    Tree(StateDiagram),
}

impl Transitions {
    fn states(&self) -> u16 {
        match self {
            Self::Table(table, _) => table.states,
            Self::Tree(tree) => tree.states,
        }
    }
}

impl RuleFile {
    /// `name` takes the place of the one in the text.
    pub(super) fn parse(text: &str, name: Option<&str>) -> Result<Arc<Self>, RuleFileError> {
        if text.len() > MAX_BYTES {
            return Err(Cause::TooLong { limit: MAX_BYTES }.at(1));
        }
        let text = text::tidy(text);
        let sections = text::sections(&text);
        let first = |titles: &[&str]| sections.iter().find(|section| titles.iter().any(|title| section.is(title)));

        let name = text::name(first(&["@RULE"]), name)?;
        let definition = first(&["@TABLE", "@TREE"]).ok_or(Cause::NoTransitions.at(1))?;
        let transitions = if definition.is("@TABLE") {
            Transitions::Table(Arc::new(table_text::parse(definition)?), OnceLock::new())
        } else {
            Transitions::Tree(tree::parse(definition)?)
        };
        let file = Self {
            name: name.to_owned(),
            text: text::with_name(&text, name),
            colors: first(&["@COLORS"]).map(|section| colors::parse(section, transitions.states())).unwrap_or_default(),
            state_names: first(&["@NAMES"]).map(parse_state_names).unwrap_or_default(),
            transitions,
        };
        Ok(Arc::new(file))
    }

    pub(super) fn wireworld() -> Arc<Self> {
        static FILE: LazyLock<Arc<RuleFile>> =
            LazyLock::new(|| RuleFile::parse(WIREWORLD, None).expect("the built-in table is sound"));
        Arc::clone(&FILE)
    }

    pub(super) fn is_built_in(&self) -> bool {
        *self == *Self::wireworld()
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn states(&self) -> u16 {
        self.transitions.states()
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(&self.transitions, Transitions::Table(table, _) if table.ring.is_hexagonal())
    }

    /// The `defaults`, with the file's own colors in their place.
    pub(super) fn colors_over(&self, mut defaults: Vec<Color>) -> Vec<Color> {
        for &(state, color) in &self.colors {
            defaults[usize::from(state)] = color;
        }
        defaults
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.state_names.get(&state).map(String::as_str)
    }

    pub(super) fn next_state(&self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        match &self.transitions {
            Transitions::Table(table, _) => table.next_state(seen),
            Transitions::Tree(tree) => tree.next_state(seen),
        }
    }

    /// The transitions in the fastest form that they have.
    pub(crate) fn compiled(&self) -> Compiled<'_> {
        match &self.transitions {
            Transitions::Tree(tree) => Compiled::Diagram(tree),
            Transitions::Table(table, diagram) => match diagram.get_or_init(|| compile::compile(table)) {
                Some(diagram) => Compiled::Diagram(diagram),
                None => Compiled::Sieved(SievedTable::new(Arc::clone(table))),
            },
        }
    }
}

pub(crate) enum Compiled<'a> {
    Diagram(&'a StateDiagram),
    /// A table whose diagram would be too large.
    Sieved(SievedTable),
}

/// Each line is a state and its name. Others are skipped.
fn parse_state_names(section: &Section) -> BTreeMap<u8, String> {
    let parse = |line: &str| {
        let (state, name) = line.split_once(char::is_whitespace)?;
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Some((state.parse().ok()?, name.chars().take(MAX_STATE_NAME_CHARS).collect()))
    };
    section.lines().filter_map(|(_, line)| parse(line)).collect()
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
