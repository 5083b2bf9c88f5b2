//! Finds the one code that an object has in all its phases and orientations.

use crate::Error;
use crate::analysis::Isometry;
use crate::analysis::simulation::{Cycle, Simulator, StateCell, rect_around};
use crate::pattern::apgcode;

/// Past these, a code would be too long to be of use, or too slow to find.
const MAX_EXTENT: i64 = 10_000;
pub(super) const MAX_CELLS_IN_ALL_PHASES: u64 = 2_000_000;

/// The shortest code over all phases and isometries, with ties going to the first in ASCII order.
/// Under a Life-like rule on the plane, that is the apgcode.
pub(crate) fn canonical(
    simulator: &mut Simulator,
    isometries: &[Isometry],
    cells: &[StateCell],
    cycle: &Cycle,
) -> Result<Option<String>, Error> {
    if cycle.period.saturating_mul(cells.len() as u64) > MAX_CELLS_IN_ALL_PHASES {
        return Ok(None);
    }
    let (mut best, mut phase) = (None, cells.to_vec());
    for time in 0..cycle.period {
        if rect_around(&phase).extent() > MAX_EXTENT {
            return Ok(None);
        }
        // A code is read as generation 0, so under a flashing background only even generations will do.
        if (time + u64::from(simulator.space.starts_odd)).is_multiple_of(simulator.space.background_period()) {
            let codes = isometries.iter().map(|isometry| layers(&isometry.image(&phase)));
            best = codes.map(|code| (code.len(), code)).chain(best).min();
        }
        phase = simulator.step(&phase, time)?;
    }
    let prefix = match (cycle.period, cycle.dx, cycle.dy) {
        (1, 0, 0) => format!("xs{}", cells.len()),
        (period, 0, 0) => format!("xp{period}"),
        (period, ..) => format!("xq{period}"),
    };
    Ok(best.map(|(_, code)| format!("{prefix}_{code}")))
}

/// The strips for each bit of the states, from the lowest, with `_` between.
fn layers(cells: &[StateCell]) -> String {
    let rect = rect_around(cells);
    let all_bits = cells.iter().fold(1, |bits, cell| bits | cell.state);
    let layer = |bit| apgcode::encode(rect, cells.iter().filter(|it| it.state >> bit & 1 == 1).map(|it| it.place));
    (0..=all_bits.ilog2()).map(layer).collect::<Vec<_>>().join("_")
}
