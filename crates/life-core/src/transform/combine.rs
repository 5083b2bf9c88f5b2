//! Set operations on two patterns of one rule.

use crate::{Error, Pattern, Rule, Snapshot};

/// Which live cells of two patterns are kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetOperation {
    /// Those of either. Where both have a cell, its state is the second's.
    Union,
    /// Those of both, in the states of the first.
    Intersection,
    /// Those of just one.
    SymmetricDifference,
    /// Those of the first alone.
    Difference,
}

/// Why two patterns were not combined.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CombineError {
    /// A cell need not mean the same under both rules.
    #[error("the patterns have different rules, {0} and {1}; give both one rule")]
    OtherRule(Box<Rule>, Box<Rule>),
    /// Under B0, one pattern is at an odd generation and the other at an even one.
    #[error("the background is live in only one of the patterns; advance one of them by a generation")]
    OtherBackground,
    /// The work passed a limit.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl Snapshot {
    /// Whether the background is live at an odd generation only, and this is one.
    pub fn is_background_flipped(&self) -> bool {
        self.rule.background_flashes() && self.generation.is_odd()
    }

    /// The result at this pattern's generation. A mark of History or Super never replaces or removes a live cell.
    ///
    /// # Errors
    /// If the rules or the backgrounds differ, or the result takes more than `memory` bytes.
    pub fn combined(&self, operation: SetOperation, other: &Self, memory: u64) -> Result<Self, CombineError> {
        if self.rule != other.rule {
            return Err(CombineError::OtherRule(self.rule.clone().into(), other.rule.clone().into()));
        }
        if self.is_background_flipped() != other.is_background_flipped() {
            return Err(CombineError::OtherBackground);
        }
        let pattern = match operation {
            SetOperation::Union => self.union(other, memory)?,
            SetOperation::Intersection => self.pattern.intersection(&other.live_cells(), memory)?,
            SetOperation::Difference => self.pattern.difference(&other.live_cells(), memory)?,
            SetOperation::SymmetricDifference => {
                let common = self.live_cells().intersection(&other.live_cells(), memory)?;
                self.union(other, memory)?.difference(&common, memory)?
            }
        };
        Ok(Self { pattern, rule: self.rule.clone(), generation: self.generation.clone() })
    }

    fn union(&self, other: &Self, memory: u64) -> Result<Pattern, Error> {
        let all = self.pattern.union(&other.pattern, memory)?;
        if self.rule.overlay().is_none() {
            return Ok(all);
        }
        all.union(&self.live_cells(), memory)?.union(&other.live_cells(), memory)
    }

    /// The live cells, which keep their states.
    fn live_cells(&self) -> Pattern {
        match self.rule.overlay() {
            Some(_) => self.pattern.map_states(|state| if state % 2 == 1 { state } else { 0 }),
            None => self.pattern.clone(),
        }
    }
}
