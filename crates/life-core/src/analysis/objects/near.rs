//! Picks out the object at a point of a pattern of any size.

use super::separate::separate;
use crate::analysis::simulation::{CycleSearch, Simulator, StateCell, clusters, max_spread, pattern_of};
use crate::{Bounds, Cell, Error, Int, Pattern};

/// How far from its first cell an object may extend.
const MAX_DISTANCE: u32 = 256;
/// The widest gap within an object, unless the object is over four times as large.
const MAX_GAP: i64 = 16;
const MAX_PERIOD: u64 = 512;

/// If the limits forbid taking the cells around apart, they are all the answer.
pub(crate) fn near(
    simulator: &mut Simulator,
    pattern: &Pattern,
    x: &Int,
    y: &Int,
    radius: u32,
) -> Result<Option<Pattern>, Error> {
    let Some((x, y)) = nearest_cell(&simulator.space.live_cells(pattern), x, y, radius, simulator.memory())? else {
        return Ok(None);
    };
    let surroundings = surroundings(simulator, pattern, &x, &y)?;
    let [dx, dy] = simulator.space.shift_to_origin(x.clone(), y.clone());
    let (seed_x, seed_y) = (x + &dx).to_i64().zip((y + &dy).to_i64()).ok_or(Error::OutOfRange)?;
    let Ok(cells) = simulator.list(&surroundings.translated(&dx, &dy, simulator.memory())?) else {
        return Ok(Some(surroundings));
    };
    let object = object_at(simulator, &cells, Cell::new(seed_x, seed_y), MAX_PERIOD.min(simulator.limits.generations))?;
    pattern_of(&object).translated(&-dx, &-dy, simulator.memory()).map(Some)
}

fn square(x: &Int, y: &Int, radius: u32) -> Bounds {
    Bounds::new(x - radius, x + radius, y - radius, y + radius)
}

fn nearest_cell(pattern: &Pattern, x: &Int, y: &Int, radius: u32, memory: u64) -> Result<Option<(Int, Int)>, Error> {
    let within = |radius| pattern.clipped(&square(x, y, radius));
    if within(radius).is_empty() {
        return Ok(None);
    }
    // The smallest square that holds a cell has them all on its edge, so there are few to list.
    let (mut least, mut enough) = (0, radius);
    while least < enough {
        let middle = least.midpoint(enough);
        if within(middle).is_empty() {
            least = middle + 1;
        } else {
            enough = middle;
        }
    }
    let nearest = within(enough).translated(&-x, &-y, memory)?.cells()?.min_by_key(|cell| cell.x.abs() + cell.y.abs());
    Ok(nearest.map(|cell| (x + cell.x, y + cell.y)))
}

/// The cells near a point, with those that are near it across the edges of a torus.
fn surroundings(simulator: &Simulator, pattern: &Pattern, x: &Int, y: &Int) -> Result<Pattern, Error> {
    let (width, height) =
        simulator.space.rule.grid().map_or((0, 0), |grid| (grid.width() as i64, grid.height() as i64));
    let mut images = [-width, 0, width].into_iter().flat_map(|dx| [-height, 0, height].map(|dy| (x + dx, y + dy)));
    images.try_fold(Pattern::default(), |near, (x, y)| {
        near.union(&pattern.clipped(&square(&x, &y, MAX_DISTANCE)), simulator.memory())
    })
}

/// Widens the cluster at `seed` until it repeats, or nothing more is near.
fn object_at(
    simulator: &mut Simulator,
    cells: &[StateCell],
    seed: Cell,
    max_period: u64,
) -> Result<Vec<StateCell>, Error> {
    let has_seed = |cells: &[StateCell]| cells.iter().any(|cell| cell.place == seed);
    let mut others = clusters(simulator, cells)?;
    let Some(mut cluster) = others.extract_if(.., |cluster| has_seed(&cluster.cells)).next() else {
        return Ok(Vec::new());
    };
    loop {
        let search = CycleSearch::new(simulator, pattern_of(&cluster.cells), max_spread(cluster.rect).into());
        if let Some(cycle) = search.around_torus(simulator).resume(simulator, max_period)? {
            let own = separate(simulator, &cluster.cells, &cycle)?.into_iter().find(|object| has_seed(object));
            return Ok(own.unwrap_or(cluster.cells));
        }
        let rect = cluster.rect;
        let max_gap = (MAX_GAP * simulator.space.range).max(rect.extent() / 4);
        let gap = cluster.next_distance(others.iter().map(|other| other.rect));
        let Some(gap) = gap.filter(|&gap| gap <= max_gap) else { return Ok(cluster.cells) };
        others.extract_if(.., |other| rect.distance(other.rect) <= gap).for_each(|other| cluster.absorb(other));
    }
}
