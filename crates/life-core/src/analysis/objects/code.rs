//! Finds the one code that an object has in all its phases and orientations.

use crate::Error;
use crate::analysis::Isometry;
use crate::analysis::simulation::{Cycle, Simulator, StateCell, rect_around};
use crate::apgcode::Layers;

/// Past these, a code would be too long to be of use, or too slow to find.
const MAX_EXTENT: i64 = 10_000;
pub(super) const MAX_CELLS_IN_ALL_PHASES: u64 = 2_000_000;

/// The shortest code over all phases and symmetries, with ties going to the first in ASCII order. On the plane, that is
/// the apgcode.
pub(crate) fn canonical(
    simulator: &mut Simulator,
    cells: &[StateCell],
    cycle: &Cycle,
) -> Result<Option<String>, Error> {
    if cycle.period.saturating_mul(cells.len() as u64) > MAX_CELLS_IN_ALL_PHASES {
        return Ok(None);
    }
    let isometries = simulator.symmetries();
    let (mut best, mut phase) = (None, cells.to_vec());
    for time in 0..cycle.period {
        if rect_around(&phase).extent() > MAX_EXTENT {
            return Ok(None);
        }
        // A code is read as generation 0, so under a flashing background only even generations will do.
        if (time + u64::from(simulator.space.starts_odd)).is_multiple_of(simulator.space.background_period()) {
            let codes = isometries.iter().map(|&isometry| code_of_image(&phase, isometry, simulator));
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

fn code_of_image(cells: &[StateCell], isometry: Isometry, simulator: &Simulator) -> String {
    let rule = &simulator.space.rule;
    let turned = |&cell: &StateCell| StateCell { place: isometry.apply_under(rule, cell.place), ..cell };
    let image: Vec<StateCell> = cells.iter().map(turned).collect();
    let mut rect = rect_around(&image);
    // A code is read at the origin, where triangles must still point their way.
    if !simulator.is_coarse && !simulator.space.is_alike_at(rect.low.x, rect.high.y) {
        rect.low.x -= 1;
    }
    Layers::of(rule).encode(rect, &image)
}
