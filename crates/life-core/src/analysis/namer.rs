//! Names cells that the caller knows to repeat, without looking for their fate.

use super::Object;
use super::objects::{self, Symmetry};
use super::simulation::{Cycle, LiveCell, MAX_COORDINATE, Simulator};
use crate::{Cell, Control, Error, Resources, Rule, Snapshot};

/// Works under a rule of two states on the plane, at even generations.
pub(crate) struct Namer {
    start: Snapshot,
    resources: Resources,
    symmetries: Vec<Symmetry>,
}

impl Namer {
    pub fn new(rule: Rule, resources: &Resources) -> Self {
        let start = Snapshot { rule: rule.clone(), ..Snapshot::default() };
        Self { start, resources: resources.clone(), symmetries: Symmetry::of_rule(&rule) }
    }

    /// The objects in cells that repeat within `max_period` generations, as a census lists them.
    pub fn objects(&self, cells: &[Cell], max_period: u64, control: &Control) -> Result<Vec<(Object, u64)>, Error> {
        let simulator = &mut Simulator::new(&self.start, &self.resources, control);
        let cells: Vec<LiveCell> = cells.iter().map(|&place| LiveCell { place, state: 1 }).collect();
        let cycle = Cycle::of(simulator, &cells, max_period, MAX_COORDINATE)?.expect("the cells repeat");
        objects::tally_with(simulator, &self.symmetries, [(cells, cycle)])
    }
}
