//! What is known of a pattern that has been proved to settle.

use super::ash::Ash;
use super::component::Orbits;
use crate::analysis::objects::Part;
use crate::analysis::simulation::{Cycle, CycleSearch, Simulator};
use crate::analysis::{Limit, Limits};
use crate::{Error, Int, Pattern};

/// A whole with so short a period is usually many copies of a few objects, and the proof of ash steps only one of each.
const MAX_PERIOD_OF_CROWD: u64 = 12;

pub(crate) struct Settled {
    /// The generations that it takes, and its population then.
    pub after: u64,
    pub population: Int,
    pub(super) remains: Remains,
    /// The time at which the proof was found, which is time 0 of the remains.
    pub(super) found_at: u64,
}

pub(super) enum Remains {
    /// They were seen to repeat as a whole.
    Whole(Pattern, Cycle),
    /// They were divided into components that never disturb each other.
    Ash(Ash),
}

pub(crate) enum Parts {
    Listed(Vec<Part>),
    /// This limit forbids listing them.
    Past(Limit),
}

impl Settled {
    /// When it settled, in the time of its remains.
    pub fn time_in_remains(&self) -> i64 {
        self.after as i64 - self.found_at as i64
    }

    /// The remains and their cycle, if they all repeat together. The cycle has the range of the population if the
    /// period is within the limit.
    pub fn as_whole(&self, simulator: &mut Simulator, limits: &Limits) -> Result<Option<(Pattern, Cycle)>, Error> {
        let ash = match &self.remains {
            Remains::Whole(pattern, cycle) => return Ok(Some((pattern.clone(), cycle.clone()))),
            Remains::Ash(ash) => ash,
        };
        let Some(mut cycle) = ash.common_cycle() else { return Ok(None) };
        let pattern = ash.pattern_at(simulator, 0)?;
        if cycle.period <= limits.generations {
            cycle = CycleSearch::of_whole(simulator, &pattern).resume(simulator, cycle.period)?.unwrap_or(cycle);
        }
        Ok(Some((pattern, cycle)))
    }

    /// The remains in groups of cells that repeat on their own.
    pub fn into_parts(self, simulator: &mut Simulator, limits: &Limits) -> Result<Parts, Error> {
        let (pattern, cycle) = match self.remains {
            Remains::Whole(pattern, cycle) => (pattern, cycle),
            Remains::Ash(ash) => return Ok(Parts::Listed(ash.parts().collect())),
        };
        let cells = match limits.list(&pattern, &simulator.space) {
            Ok(cells) => cells,
            Err(limit) => return Ok(Parts::Past(limit)),
        };
        // Only under a Life-like rule can a part be separated into objects later.
        if (cycle.period <= MAX_PERIOD_OF_CROWD || !simulator.space.rule.is_life_like())
            && let Some(ash) = Ash::of(simulator, &mut Orbits::new(limits.options.memory), &cells, cycle.period)?
        {
            return Ok(Parts::Listed(ash.parts().collect()));
        }
        Ok(Parts::Listed(vec![(cells, cycle)]))
    }
}
