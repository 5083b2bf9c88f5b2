//! Puts a pattern under a rule, or on a torus, that it was not made for.

use life_core::{Document, Grid, Int, Losses, Pattern, Rule, Snapshot};

use super::SourceFault;
use crate::Error;
use crate::error::Cause;

/// The side of the square to fill or wrap, where none is given.
pub const DEFAULT_SIDE: u64 = 10;

/// The rule and the grid that patterns get in place of their own. The default changes nothing.
#[derive(Debug, Clone, Default)]
pub struct RuleChange {
    /// It replaces the pattern's rule, bounded grid included.
    pub rule: Option<Rule>,
    /// It replaces the bounded grid.
    pub wrap: Option<Wrap>,
    /// Whether cells may be dropped, or lose their states. That gives a warning in place of an error.
    pub force: bool,
}

/// The torus to put a pattern on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    /// This one.
    On(Grid),
    /// A square of [`DEFAULT_SIDE`], or of twice the pattern's longer side if it does not fit in that.
    LargeEnough,
}

impl RuleChange {
    /// A pattern that sticks out of its new grid is moved to the middle. Under another rule, it loses its name.
    ///
    /// # Errors
    /// If cells would be dropped or act differently, or the moved copy takes more than `memory` bytes.
    pub fn apply(&self, mut document: Document, memory: u64) -> Result<Document, Error> {
        match self.change(&mut document, memory) {
            Ok(()) => Ok(document),
            Err(cause) => Err(Error::new(&document.origin.name, cause)),
        }
    }

    fn change(&self, Document { snapshot, about, origin, .. }: &mut Document, memory: u64) -> Result<(), Cause> {
        let rule = self.rule_of(snapshot)?;
        if rule == snapshot.rule {
            return Ok(());
        }
        let mut warn = |warning: &str| origin.warnings.push(format!("{}: {warning}", origin.name));
        if let Some(grid) = rule.grid()
            && let Some(centered) = grid.centered(&snapshot.pattern, memory)?
        {
            snapshot.pattern = centered;
            warn("the pattern was moved to the middle of the grid, to fit in it");
        }
        let Losses { outside, states, marks } = snapshot.losses_under(&rule);
        if let Some((grid, live)) = rule.grid().zip(snapshot.pattern.bounds()).filter(|_| !outside.is_zero()) {
            if !self.force {
                let size = format!("{}x{}", live.width(), live.height());
                return Err(SourceFault::CellsOutside { size, grid: grid.into(), cells: outside }.into());
            }
            warn(&format!("cells outside the grid were dropped: {outside}"));
        }
        if !states.is_zero() {
            if !self.force {
                return Err(SourceFault::StatesLacking { rule: rule.into(), cells: states }.into());
            }
            warn(&format!("cells in states that {rule} lacks were changed: {states}"));
        }
        let loses_rule_file = snapshot.rule.rule_file().is_some_and(|file| Some(file) != rule.rule_file());
        origin.is_partial |= loses_rule_file || !marks.is_zero();
        if rule.base().with_grid(None) != snapshot.rule.base().with_grid(None) {
            about.demote_to_comment();
        }
        *snapshot = snapshot.under(&rule);
        Ok(())
    }

    fn rule_of(&self, snapshot: &Snapshot) -> Result<Rule, Cause> {
        let rule = self.rule.as_ref().unwrap_or(&snapshot.rule);
        let torus = match self.wrap {
            None => return Ok(rule.clone()),
            Some(Wrap::On(torus)) => torus,
            Some(Wrap::LargeEnough) => Grid::wrapped_square(side_for(&snapshot.pattern))?,
        };
        Ok(rule.try_with_grid(Some(torus))?)
    }
}

/// On a torus of just its own size, a pattern would touch itself across the edges.
fn side_for(pattern: &Pattern) -> u64 {
    let longer = pattern.bounds().map(|live| live.width().max(live.height())).unwrap_or_default();
    if longer <= Int::from(DEFAULT_SIDE) { DEFAULT_SIDE } else { (longer << 1).to_u64().unwrap_or(u64::MAX) }
}
