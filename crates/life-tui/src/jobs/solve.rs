//! The jobs that complete a selection to a still life, and find its parent.

use life_core::analysis::Motion;
use life_core::{Bounds, Error, Snapshot};
use life_solve::{Event, Goal, SolveError};

use super::analysis::Analysis;
use super::census::capitalized;
use super::{Outcome, Solution};
use crate::keymap::Solve;
use crate::view::Stamp;

impl Analysis<'_> {
    /// The selected cells are taken as if they were alone.
    pub(super) fn solve(&self, wanted: Solve, selection: &Bounds, whole: &Snapshot) -> Result<Outcome, Error> {
        let (id, selected) = (self.id, Snapshot { pattern: whole.pattern.clipped(selection), ..whole.clone() });
        let goal = match wanted {
            Solve::StillLife => {
                Goal::Completion { known: selected.clone(), motion: Motion { period: 1, dx: 0, dy: 0 }, margin: None }
            }
            Solve::Parent => Goal::Parent { child: selected.clone(), generations: 1, margin: None },
        };
        let report = |event: Event| {
            if let Event::Trying { scope, .. } = event {
                (self.report)(Outcome::Relabeled { id, label: format!("{} in {scope}", wanted.label()) });
            }
        };
        let outcome = match life_solve::solve(&goal.into(), &self.resources, &self.control(), report) {
            Ok(outcome) => outcome,
            Err(SolveError::TooLarge { limit }) => return Err(Error::OutOfMemory { limit }),
            Err(refusal) => return Ok(Outcome::Failed { id, cause: capitalized(refusal.to_string()) }),
        };
        let stamp = match (outcome.patterns.into_iter().next(), outcome.stopped) {
            (None, Some(stop)) => return Err(stop),
            (pattern, _) => pattern.map(|pattern| Stamp::lift(pattern, whole.rule.base())),
        };
        let Snapshot { pattern, rule, generation } = selected.without_overlay();
        let solution = Solution { wanted, stamp, selected: Stamp::lift(pattern, rule), generation };
        Ok(Outcome::Solved { id, solution: Box::new(solution) })
    }
}
