//! Names cells that the caller knows to repeat, without looking for their fate.

use super::simulation::{Cycle, MAX_COORDINATE, Simulator, Space, StateCell};
use super::{Isometry, Limits, Object, objects};
use crate::{Cell, Control, Error, Resources, Rule};

/// Works under a rule of two states on the plane, at even generations.
pub(crate) struct Namer {
    space: Space,
    resources: Resources,
    isometries: Vec<Isometry>,
}

impl Namer {
    pub fn new(rule: Rule, resources: &Resources) -> Self {
        Self { isometries: Isometry::of_rule(&rule), space: Space::new(rule, false), resources: resources.clone() }
    }

    /// The objects in cells that repeat within `max_period` generations, as a census lists them.
    pub fn objects(&self, cells: &[Cell], max_period: u64, control: &Control) -> Result<Vec<(Object, u64)>, Error> {
        let simulator = &mut Simulator::new(self.space.clone(), &self.resources, Limits::default(), control);
        let cells: Vec<StateCell> = cells.iter().map(|&place| StateCell { place, state: 1 }).collect();
        // The background may take longer to come back than the cells do.
        let max_period = max_period * self.space.background_period();
        let cycle = Cycle::of(simulator, &cells, max_period, MAX_COORDINATE)?.expect("the cells repeat");
        objects::tally_with(simulator, &self.isometries, [(cells, cycle)])
    }
}
