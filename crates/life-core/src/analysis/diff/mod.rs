//! Says whether two patterns are the same, perhaps after a wait, turn and move, and else where they differ.

mod picture;
mod placement;

use self::placement::Placer;
use crate::{Congruence, Control, Error, Int, Pattern, Progress, Resources, Snapshot, Universe};

/// Unless told otherwise, the search steps about this many cells, within this range of generations.
const CELLS_TO_STEP: u64 = 1 << 24;
const LEAST_WAIT: u64 = 4;
const MOST_WAIT: u64 = 1024;

/// How two patterns compare. Marks count only if both can have them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diff {
    /// The steps that make the patterns the same, if there are any.
    pub alignment: Option<Alignment>,
    /// The longest wait that was tried.
    pub wait_limit: u64,
    /// The cells that are live only in the first, as the patterns lie.
    pub only_first: Pattern,
    /// Those that are live only in the second.
    pub only_second: Pattern,
    /// Both of those, and the cells that are live in both in different states.
    pub differing: Pattern,
    /// Whether under B0 one is at an odd generation and the other at an even one, so that equal cells mean opposites.
    pub backgrounds_differ: bool,
    /// Whether the rules differ, so that only the cells were compared.
    pub rules_differ: bool,
    /// Why the patterns could not be run, if they could not. The `wait_limit` is then 0.
    pub not_run: Option<Error>,
    first: Pattern,
}

/// The [`Step`](crate::Step)s that make the first pattern the second: a wait, then a turn or flip, then a move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alignment {
    /// The generations for which the first pattern runs. A negative wait is the second's.
    pub wait: i64,
    /// The turn or flip, which is a symmetry of the rule and about the center of any grid, and the move.
    pub congruence: Congruence,
}

impl Diff {
    /// Compares two patterns, running either for up to `wait_limit` generations: by default 1,024, or fewer if they
    /// are large. `control` is told of [`Progress::Examined`].
    pub fn between(
        first: &Snapshot,
        second: &Snapshot,
        wait_limit: Option<u64>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self, Error> {
        let both_have_marks = first.rule.overlay().is_some() && second.rule.overlay().is_some();
        let [first, second] = [first, second].map(|it| if both_have_marks { it.clone() } else { it.without_marks() });
        let memory = resources.options().memory;
        let rules_differ = first.rule != second.rule;
        let rule =
            if first.rule.grid() == second.rule.grid() { first.rule.clone() } else { first.rule.with_grid(None) };
        let strobes = !rules_differ && rule.background_flashes();
        let backgrounds_differ = strobes && first.generation.is_odd() != second.generation.is_odd();
        let odd_wait = strobes.then_some(backgrounds_differ);
        let search = Search { placer: Placer::new(rule, memory), odd_wait, resources, control };

        let wait_limit = wait_limit.unwrap_or_else(|| usual_wait(&first.pattern, &second.pattern));
        let (alignment, wait_limit, not_run) = match search.align(&first, &second, wait_limit) {
            Err(error @ (Error::OutOfMemory { .. } | Error::MemoryRefused)) if wait_limit > 0 => {
                (search.align(&first, &second, 0)?, 0, Some(error))
            }
            alignment => (alignment?, wait_limit, None),
        };
        Ok(Self {
            alignment,
            wait_limit,
            only_first: first.pattern.difference(&second.pattern, memory)?,
            only_second: second.pattern.difference(&first.pattern, memory)?,
            differing: first.pattern.differing_cells(&second.pattern, memory)?,
            backgrounds_differ,
            rules_differ,
            not_run,
            first: first.pattern,
        })
    }

    /// Whether the patterns are the same as they lie.
    pub fn is_equal(&self) -> bool {
        self.differing.is_empty() && !self.backgrounds_differ
    }

    /// How many cells are live in both, in different states.
    pub fn changed(&self) -> Int {
        self.differing.population() - self.only_first.population() - self.only_second.population()
    }
}

fn usual_wait(first: &Pattern, second: &Pattern) -> u64 {
    let population = first.population().max(second.population()).to_u64().unwrap_or(u64::MAX);
    (CELLS_TO_STEP / population.max(1)).clamp(LEAST_WAIT, MOST_WAIT)
}

struct Search<'a> {
    placer: Placer,
    /// Where the background flashes, whether it takes an odd wait to make the backgrounds alike.
    odd_wait: Option<bool>,
    resources: &'a Resources,
    control: &'a Control<'a>,
}

impl Search<'_> {
    /// The alignment with the shortest wait of the first pattern, or failing that of the second.
    fn align(&self, first: &Snapshot, second: &Snapshot, limit: u64) -> Result<Option<Alignment>, Error> {
        let forward = self.run(first, &second.pattern, limit, |phase| self.placer.place(phase, &second.pattern))?;
        if forward.is_some() {
            return Ok(forward);
        }
        let backward = self.run(second, &first.pattern, limit, |phase| self.placer.place(&first.pattern, phase))?;
        Ok(backward.map(|found| Alignment { wait: -found.wait, ..found }))
    }

    /// The first generation from `start` on that passes the test, of those with the target's population.
    fn run(
        &self,
        start: &Snapshot,
        target: &Pattern,
        limit: u64,
        test: impl Fn(&Pattern) -> Result<Option<Congruence>, Error>,
    ) -> Result<Option<Alignment>, Error> {
        let mut universe = Universe::new(start.clone(), self.resources);
        let population = target.population();
        for wait in 0..=i64::try_from(limit).unwrap_or(i64::MAX) {
            self.control.check(Progress::Examined(wait.unsigned_abs()))?;
            universe.advance(&wait.min(1).into(), self.control)?;
            let has_same_background = self.odd_wait.is_none_or(|odd_wait| odd_wait == (wait % 2 == 1));
            if has_same_background
                && universe.population() == population
                && let Some(congruence) = test(&universe.pattern())?
            {
                return Ok(Some(Alignment { wait, congruence }));
            }
        }
        Ok(None)
    }
}
