//! Finds one object of each kind that a census counts.

use ahash::HashSet;

use super::{separate, tally_with};
use crate::analysis::simulation::{Cluster, Orbits, Part, Simulator, pattern_of};
use crate::analysis::{Isometry, Object};
use crate::{Error, Pattern};

/// Each kind in `parts`, with the cells that the first such object has at `time`.
pub(crate) fn examples(simulator: &mut Simulator, parts: &[Part], time: i64) -> Result<Vec<(Object, Pattern)>, Error> {
    let isometries = Isometry::of_rule(simulator.space.base_rule());
    let mut orbits = Orbits::new(simulator.memory());
    let (mut seen_parts, mut seen_objects) = (HashSet::default(), HashSet::default());
    let mut examples: Vec<(Object, Pattern)> = Vec::new();
    for (part, cycle) in parts {
        if !seen_parts.insert(simulator.space.normalized(part).0) {
            continue;
        }
        for cells in separate(simulator, part, cycle)? {
            if !seen_objects.insert(simulator.space.normalized(&cells).0) {
                continue;
            }
            for (kind, _) in tally_with(simulator, &isometries, [(cells.clone(), cycle.clone())])? {
                if examples.iter().any(|(known, _)| known.is_same_kind(&kind)) {
                    continue;
                }
                if time == 0 {
                    examples.push((kind, pattern_of(&cells)));
                } else if let Some(object) = orbits.component(simulator, &Cluster::new(cells.clone()), cycle.period)? {
                    examples.push((kind, pattern_of(&object.cells_at(simulator, time)?)));
                }
            }
        }
    }
    Ok(examples)
}
