//! A universe at rest, as a plain value.

use crate::{Int, Pattern, Rule};

/// A pattern with its rule and generation: all that a universe needs to go on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The live cells.
    pub pattern: Pattern,
    /// The rule that they follow.
    pub rule: Rule,
    /// The generation that they are at.
    pub generation: Int,
}

/// At generation 0 under Conway's rule.
impl From<Pattern> for Snapshot {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }
}

impl Snapshot {
    /// Under History or Super, the live cells in state 1 and the base rule. Under any other rule, the same snapshot.
    #[must_use]
    pub fn without_overlay(&self) -> Self {
        if self.rule.overlay().is_none() {
            return self.clone();
        }
        Self { pattern: self.pattern.map_states(|state| state % 2), rule: self.rule.base(), ..self.clone() }
    }
}
