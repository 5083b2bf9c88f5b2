//! What is known of a pattern that has been proved to settle.

use super::ash::Ash;
use super::encounter::collision;
use crate::analysis::Limit;
use crate::analysis::simulation::{Cycle, CycleSearch, Orbits, Part, Simulator};
use crate::{Error, Int, Pattern};

/// A whole with so short a period is usually many copies of a few objects, and the proof of ash steps only one of each.
const MAX_PERIOD_OF_CROWD: u64 = 12;

pub(crate) struct Settled {
    /// The generations that it takes, and its live cells then.
    pub after: u64,
    pub population: Int,
    remains: Remains,
    /// The time at which the proof was found, which is time 0 of the remains.
    found_at: u64,
}

pub(super) enum Remains {
    /// They were seen to repeat as a whole.
    Whole(Pattern, Cycle),
    /// They were divided into components that never disturb each other.
    Ash(Ash),
}

impl Remains {
    /// Whether a pattern that stands `earlier` generations before them, at `time`, already goes on as they do.
    fn have_phase(&self, simulator: &mut Simulator, pattern: &Pattern, time: u64, earlier: u64) -> Result<bool, Error> {
        match self {
            Self::Whole(_, cycle) => {
                let mut universe = simulator.universe(pattern.clone(), time);
                simulator.advance(&mut universe, cycle.period)?;
                Ok(universe.pattern() == pattern.translated(&cycle.dx.into(), &cycle.dy.into(), simulator.memory())?)
            }
            Self::Ash(ash) => {
                let ash_time = -(earlier as i64);
                let is_sum = *pattern == ash.pattern_at(simulator, ash_time)?;
                Ok(is_sum && collision(simulator, &ash.components, ash_time)?.is_none())
            }
        }
    }
}

impl Settled {
    /// `start` has become `end` by `found_at`, and that is its `remains`. This bisects for the earliest time at which
    /// it was a phase of them.
    pub(super) fn new(
        simulator: &mut Simulator,
        start: &Pattern,
        end: &Pattern,
        found_at: u64,
        mut remains: Remains,
    ) -> Result<Self, Error> {
        let is_settled_at_start = found_at == 0 || remains.have_phase(simulator, start, 0, found_at)?;
        let (mut after, mut settled) = if is_settled_at_start { (0, start.clone()) } else { (found_at, end.clone()) };
        let (mut before, mut unsettled) = (0, start.clone());
        while before + 1 < after {
            let middle = before.midpoint(after);
            let mut universe = simulator.universe(unsettled.clone(), before);
            simulator.advance(&mut universe, middle - before)?;
            let pattern = universe.pattern();
            if remains.have_phase(simulator, &pattern, middle, found_at - middle)? {
                after = middle;
                settled = pattern;
            } else {
                before = middle;
                unsettled = pattern;
            }
        }
        if let Remains::Ash(ash) = &mut remains {
            // Boundary cells that nothing touches are no object, and do not keep a fleet from being one spaceship.
            ash.components.retain(|it| it.cluster.cells.iter().any(|cell| !simulator.space.is_boundary(cell.state)));
        }
        Ok(Self { after, population: simulator.space.live_cells(&settled).population(), remains, found_at })
    }

    /// When it settled, in the time of its remains.
    pub fn time_in_remains(&self) -> i64 {
        self.after as i64 - self.found_at as i64
    }

    /// The remains and their cycle, if they all repeat together. The cycle has the range of the population if the
    /// period is within the limit.
    pub fn as_whole(&self, simulator: &mut Simulator) -> Result<Option<(Pattern, Cycle)>, Error> {
        let ash = match &self.remains {
            Remains::Whole(pattern, cycle) => return Ok(Some((pattern.clone(), cycle.clone()))),
            Remains::Ash(ash) => ash,
        };
        let Some(mut cycle) = ash.common_cycle() else { return Ok(None) };
        let pattern = ash.pattern_at(simulator, 0)?;
        if cycle.period <= simulator.limits.generations {
            cycle = CycleSearch::of_whole(simulator, &pattern).resume(simulator, cycle.period)?.unwrap_or(cycle);
        }
        Ok(Some((pattern, cycle)))
    }

    /// The remains in groups of cells that repeat on their own, or the limit that forbids listing them.
    pub fn into_parts(self, simulator: &mut Simulator) -> Result<Result<Vec<Part>, Limit>, Error> {
        let (pattern, cycle) = match self.remains {
            Remains::Whole(pattern, cycle) => (pattern, cycle),
            Remains::Ash(ash) => return Ok(Ok(ash.parts().collect())),
        };
        let cells = match simulator.list(&pattern) {
            Ok(cells) => cells,
            Err(limit) => return Ok(Err(limit)),
        };
        // Under other rules than Life-like ones, separating a large part into objects is slow or impossible.
        if (cycle.period <= MAX_PERIOD_OF_CROWD || !simulator.space.rule.is_life_like())
            && let Some(ash) = Ash::of(simulator, &mut Orbits::new(simulator.memory()), &cells, cycle.period)?
        {
            return Ok(Ok(ash.parts().collect()));
        }
        Ok(Ok(vec![(cells, cycle)]))
    }
}
