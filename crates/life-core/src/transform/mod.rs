//! Crops, turns, moves, advances, rewinds and combines patterns, minding their rule and its grid.

mod combine;
#[cfg(test)]
mod tests;

pub use self::combine::{CombineError, SetOperation};
use crate::analysis::{RewindError, isometry};
use crate::{
    Bounds, Congruence, Control, Document, Error, Int, Orientation, Pattern, Resources, Rule, Snapshot, Universe,
};

/// One change to a pattern. Cells that it takes over a joined edge of the grid come in at the other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// Keeps only these cells.
    Crop(Bounds),
    /// Turns or flips about the cell (0,0), or about the center of a bounded grid.
    Orient(Orientation),
    /// Moves right and up.
    Move {
        /// How far to the right.
        dx: Int,
        /// How far up.
        dy: Int,
    },
    /// Runs for this many generations.
    Advance(Int),
    /// Takes each object back this many generations along its own cycle, as [`Snapshot::rewound`] does.
    Rewind(Int),
    /// Puts in another pattern's cells where they lie, over any that are there.
    Add(Snapshot),
}

/// Why steps were not taken. `force` overrides all but [`Irreversible`](Self::Irreversible) and [`Failed`](Self::Failed).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// The step takes cells off a bounded grid.
    #[error("live cells would fall off the bounded grid: {0}; keep them on it, or crop first")]
    DropsCells(Int),
    /// The rule or its grid looks different after the step.
    #[error(
        "{rule} is not symmetric under this {step}, as far as can be proved, so the cells could evolve differently; choose another step"
    )]
    Asymmetric {
        /// The rule, with its grid.
        rule: Box<Rule>,
        /// `turn or flip`, or `move`.
        step: &'static str,
    },
    /// The added pattern is made for another rule.
    #[error("the added pattern has the rule {added}, and would evolve differently under {own}; give both one rule")]
    OtherRule {
        /// The rule of the added pattern.
        added: Box<Rule>,
        /// The rule of the pattern that it is added to.
        own: Box<Rule>,
    },
    /// Under B0, one pattern is at an odd generation and the other at an even one.
    #[error("the background is live in only one of the patterns; advance one of them by a generation")]
    OtherBackground,
    /// No rewound pattern was found that gives this one back.
    #[error(transparent)]
    Irreversible(#[from] RewindError),
    /// The work passed a limit, or was told to stop.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl Document {
    /// The document after these steps. A crop or an addition turns its name and author into a comment.
    ///
    /// # Errors
    /// Without `force`, if a step would drop cells or change how they evolve. With it or without, if a rewind fails.
    pub fn transformed(
        mut self,
        steps: &[Step],
        force: bool,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self, StepError> {
        if !force {
            check(steps, &self.snapshot)?;
        }
        for step in steps {
            if let (Step::Move { dx, dy }, false) = (step, force) {
                check_move(&self.snapshot, dx, dy)?;
            }
            let mut next = step.applied(&self.snapshot, resources, control)?;
            if let Some(inside) = next.rule.grid().and_then(|grid| grid.clip(&next.pattern)) {
                if !force {
                    return Err(StepError::DropsCells(next.pattern.population() - inside.population()));
                }
                next.pattern = inside;
            }
            if matches!(step, Step::Crop(_) | Step::Add(_)) && next != self.snapshot {
                self.about.demote_to_comment();
            }
            self.snapshot = next;
        }
        Ok(Self { camera: None, ..self })
    }
}

/// Finds the refusals that do not depend on the cells, before any step runs long.
fn check(steps: &[Step], start: &Snapshot) -> Result<(), StepError> {
    let (rule, mut generation) = (&start.rule, start.generation.clone());
    let asymmetric = |step| Err(StepError::Asymmetric { rule: rule.clone().into(), step });
    for step in steps {
        match step {
            Step::Orient(orientation) if !isometry::allows_turn(rule, *orientation) => {
                return asymmetric("turn or flip");
            }
            Step::Add(added) => check_addition(added, rule, &generation)?,
            Step::Advance(generations) => generation += generations,
            Step::Rewind(generations) => generation -= generations,
            _ => {}
        }
    }
    Ok(())
}

fn check_move(Snapshot { pattern, rule, .. }: &Snapshot, dx: &Int, dy: &Int) -> Result<(), StepError> {
    let is_on_plain_squares = rule.grid().is_none() && !rule.is_triangular();
    if is_on_plain_squares || pattern.bounds().is_none_or(|bounds| isometry::allows_move(rule, &bounds, dx, dy)) {
        return Ok(());
    }
    Err(StepError::Asymmetric { rule: rule.clone().into(), step: "move" })
}

fn check_addition(added: &Snapshot, rule: &Rule, generation: &Int) -> Result<(), StepError> {
    let (own, theirs) = (rule.base().with_grid(None), added.rule.base().with_grid(None));
    // Conway's is also the rule of a pattern that names none.
    let is_foreign = theirs != own && theirs != Rule::LIFE;
    if is_foreign || !added.losses_under(rule).states.is_zero() {
        return Err(StepError::OtherRule { added: added.rule.clone().into(), own: rule.clone().into() });
    }
    if rule.background_flashes() && generation.is_odd() != added.generation.is_odd() {
        return Err(StepError::OtherBackground);
    }
    Ok(())
}

impl Step {
    /// The result may have cells off the grid.
    fn applied(&self, before: &Snapshot, resources: &Resources, control: &Control) -> Result<Snapshot, StepError> {
        let Snapshot { pattern, rule, generation } = before;
        let memory = resources.options().memory;
        let pattern = match self {
            Self::Crop(bounds) => pattern.clipped(bounds),
            Self::Orient(orientation) => turned(pattern, rule, *orientation, memory)?,
            Self::Move { dx, dy } => wrapped(pattern.translated(dx, dy, memory)?, rule, memory)?,
            Self::Add(added) => {
                let cells = rule.convert_states(&added.rule, &added.pattern);
                pattern.union(&wrapped(cells, rule, memory)?, memory)?
            }
            Self::Advance(generations) => {
                let mut universe = Universe::new(before.clone(), resources);
                universe.advance(generations, control)?;
                return Ok(universe.snapshot());
            }
            Self::Rewind(generations) => return before.rewound(generations, resources, control),
        };
        Ok(Snapshot { pattern, rule: rule.clone(), generation: generation.clone() })
    }
}

/// The pattern as [`Step::Orient`] leaves it.
pub(crate) fn turned(pattern: &Pattern, rule: &Rule, orientation: Orientation, memory: u64) -> Result<Pattern, Error> {
    let Congruence { dx, dy, .. } = isometry::about_center(rule, orientation);
    pattern.oriented(orientation, memory)?.translated(&dx, &dy, memory)
}

/// Brings cells that are off a bounded grid in across its edges, where the grid allows that.
pub(crate) fn wrapped(pattern: Pattern, rule: &Rule, memory: u64) -> Result<Pattern, Error> {
    let Some(grid) = rule.grid() else { return Ok(pattern) };
    Ok(grid.wrap(&pattern, memory)?.unwrap_or(pattern))
}
