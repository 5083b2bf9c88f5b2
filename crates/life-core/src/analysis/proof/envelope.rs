//! Guesses at the objects in a crowd of oscillators from their envelope: all the cells that are ever live.
//!
//! A part of an oscillator often lies nearer to the next oscillator than to the rest of its own. Joining by distance
//! then makes a cluster whose period is the product of theirs.

use ahash::HashMap;

use crate::analysis::Limits;
use crate::analysis::simulation::{Cluster, LiveCell, Simulator, clusters, pattern_of};
use crate::{Cell, Error};

/// By then nearly every oscillator has linked up its parts.
const MAX_GENERATIONS: u64 = 512;

/// Groups the cells whose envelopes touch within `generations`, unless the envelope has too many cells to list.
pub(super) fn groups(
    simulator: &mut Simulator,
    cells: &[LiveCell],
    generations: u64,
    limits: &Limits,
) -> Result<Option<Vec<Cluster>>, Error> {
    let mut envelope = pattern_of(cells);
    let mut universe = simulator.universe(envelope.clone(), 0);
    for _ in 0..generations.min(MAX_GENERATIONS) {
        simulator.advance(&mut universe, 1)?;
        envelope = envelope.union(&universe.pattern(), simulator.memory())?;
    }
    let Ok(envelope) = limits.list(&envelope, &simulator.space) else { return Ok(None) };
    let live: HashMap<Cell, LiveCell> = cells.iter().map(|&cell| (cell.place, cell)).collect();
    let live_in =
        |region: Cluster| region.cells.iter().filter_map(|cell| live.get(&cell.place).copied()).collect::<Vec<_>>();
    let groups = clusters(simulator, &envelope)?.into_iter().map(live_in).filter(|cells| !cells.is_empty());
    Ok(Some(groups.map(Cluster::new).collect()))
}
