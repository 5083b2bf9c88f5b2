//! Names cells that the caller knows or suspects to repeat, without looking for their fate.

use super::simulation::{Cycle, MAX_COORDINATE, Orbits, Simulator, Space};
use super::{Limits, Object, objects, proof};
use crate::{Control, Error, Pattern, Resources, Rule, StateCell};

/// The memory of which the orbits that are kept take their share.
const MEMORY_FOR_ORBITS: u64 = 32 << 20;

/// Cells that repeat on their own, and their period.
type Repeating = (Vec<StateCell>, u64);

/// Works on the plane, at even generations.
pub(crate) struct Namer {
    space: Space,
    resources: Resources,
    orbits: Orbits,
}

impl Namer {
    pub fn new(rule: Rule, resources: &Resources) -> Self {
        Self { space: Space::new(rule, false), resources: resources.clone(), orbits: Orbits::new(MEMORY_FOR_ORBITS) }
    }

    pub fn rule(&self) -> &Rule {
        &self.space.rule
    }

    /// The objects in cells that repeat within `max_period` generations, as a census lists them.
    pub fn objects(
        &self,
        cells: Vec<StateCell>,
        max_period: u64,
        control: &Control,
    ) -> Result<Vec<(Object, u64)>, Error> {
        let simulator = &mut self.simulator(control);
        // The background may take longer to come back than the cells do.
        let max_period = max_period * self.space.background_period();
        let cycle = Cycle::of(simulator, &cells, max_period, MAX_COORDINATE)?.expect("the cells repeat");
        objects::tally(simulator, [(cells, cycle)])
    }

    /// The parts of the pattern, if it can be shown to have settled with no period over `max_period`. While that stays
    /// the same, no answer depends on the patterns before.
    pub fn parts(
        &mut self,
        pattern: &Pattern,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<Vec<Repeating>>, Error> {
        let simulator = &mut self.simulator(control);
        let Ok(cells) = simulator.list(pattern) else { return Ok(None) };
        let parts = match proof::parts_of_ash(simulator, &mut self.orbits, &cells, max_period) {
            Err(Error::OutOfMemory { .. }) => None,
            parts => parts?,
        };
        Ok(parts.map(|parts| parts.into_iter().map(|(cells, cycle)| (cells, cycle.period)).collect()))
    }

    fn simulator<'a>(&self, control: &'a Control) -> Simulator<'a> {
        Simulator::new(self.space.clone(), &self.resources, Limits::default(), control)
    }
}
