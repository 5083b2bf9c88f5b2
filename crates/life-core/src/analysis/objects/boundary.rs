//! Tells the objects that boundary cells act on from those that only lie near them.

use ahash::{HashMap, HashSet};

use crate::analysis::simulation::{Simulator, StateCell, clusters, sorted};
use crate::{Cell, Error};

/// Whether the live ones among these cells would go otherwise, within `period`, if the boundary cells were not there.
pub(super) fn acts(simulator: &mut Simulator, cells: &[StateCell], period: u64) -> Result<bool, Error> {
    let (mut together, mut alone) = (cells.to_vec(), live(simulator, cells));
    if alone.len() == together.len() {
        return Ok(false);
    }
    for time in 0..period {
        together = simulator.step(&together, time)?;
        alone = simulator.step(&alone, time)?;
        if live(simulator, &together) != alone {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Divides cells that repeat into groups that are never near each other, though they may lie along one wall.
/// A group has the boundary cells next to it only if they act.
pub(super) fn groups(
    simulator: &mut Simulator,
    cells: &[StateCell],
    period: u64,
) -> Result<Vec<Vec<StateCell>>, Error> {
    if live(simulator, cells).len() == cells.len() {
        return Ok(vec![cells.to_vec()]);
    }
    let (mut envelope, mut phase) = (HashSet::default(), cells.to_vec());
    for time in 0..period {
        envelope.extend(live(simulator, &phase));
        phase = simulator.step(&phase, time)?;
    }
    let cell_at: HashMap<Cell, StateCell> = cells.iter().map(|&cell| (cell.place, cell)).collect();
    let mut groups = Vec::new();
    for region in clusters(simulator, &sorted(envelope))? {
        let zone: HashSet<Cell> = region.cells.iter().flat_map(|cell| simulator.space.zone(cell.place)).collect();
        let group = sorted(zone.iter().filter_map(|place| cell_at.get(place).copied()));
        groups.push(if acts(simulator, &group, period)? { group } else { live(simulator, &group) });
    }
    Ok(groups)
}

fn live(simulator: &Simulator, cells: &[StateCell]) -> Vec<StateCell> {
    cells.iter().copied().filter(|cell| !simulator.space.is_boundary(cell.state)).collect()
}
