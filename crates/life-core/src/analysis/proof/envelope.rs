//! Guesses at the objects in a crowd of oscillators from their envelope: all the cells that are ever occupied.
//!
//! A part of an oscillator often lies nearer to the next oscillator than to the rest of its own. Joining by distance
//! then makes a cluster whose period is the product of theirs.

use ahash::HashMap;

use crate::analysis::simulation::{Cluster, Simulator, StateCell, clusters, pattern_of};
use crate::{Cell, Error};

/// By then nearly every oscillator has linked up its parts.
const MAX_GENERATIONS: u64 = 512;

/// Groups the cells whose envelopes touch within `generations`, unless the envelope has too many cells to list.
pub(super) fn groups(
    simulator: &mut Simulator,
    cells: &[StateCell],
    generations: u64,
) -> Result<Option<Vec<Cluster>>, Error> {
    let mut envelope = pattern_of(cells);
    let mut universe = simulator.universe(envelope.clone(), 0);
    for _ in 0..generations.min(MAX_GENERATIONS) {
        simulator.advance(&mut universe, 1)?;
        envelope = envelope.union(&universe.pattern(), simulator.memory())?;
    }
    let Ok(envelope) = simulator.list(&envelope) else { return Ok(None) };
    let present: HashMap<Cell, StateCell> = cells.iter().map(|&cell| (cell.place, cell)).collect();
    let present_in =
        |region: Cluster| region.cells.iter().filter_map(|cell| present.get(&cell.place).copied()).collect::<Vec<_>>();
    let groups = clusters(simulator, &envelope)?.into_iter().map(present_in).filter(|cells| !cells.is_empty());
    Ok(Some(groups.map(Cluster::new).collect()))
}
