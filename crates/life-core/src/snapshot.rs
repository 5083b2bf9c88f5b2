//! A universe at rest, as a plain value.

use crate::rule::BOUNDARY;
use crate::{Int, Pattern, Rule};

/// A pattern with its rule and generation: all that a universe needs to go on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The cells.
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
    /// Whether it has boundary cells: state 6 of History and Super, which kills the live cells next to it.
    pub fn has_boundary(&self) -> bool {
        self.rule.overlay().is_some()
            && self.pattern.has_state_above(BOUNDARY - 1)
            && self.pattern.state_counts().contains_key(&BOUNDARY)
    }

    /// As [`without_overlay`](Self::without_overlay), but if there are boundary cells, they and the rule stay.
    #[must_use]
    pub fn without_marks(&self) -> Self {
        if !self.has_boundary() {
            return self.without_overlay();
        }
        let pattern = self.pattern.map_states(|state| if state == BOUNDARY { state } else { state % 2 });
        Self { pattern, ..self.clone() }
    }

    /// Under History or Super, the live cells in state 1 and the base rule. Under any other rule, the same snapshot.
    #[must_use]
    pub fn without_overlay(&self) -> Self {
        if self.rule.overlay().is_none() {
            return self.clone();
        }
        Self { pattern: self.pattern.map_states(|state| state % 2), rule: self.rule.base(), ..self.clone() }
    }
}
