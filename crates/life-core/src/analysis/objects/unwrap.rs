//! Takes an object off a bounded grid, so that it can be named as it would be on the plane.

use ahash::HashMap;

use crate::analysis::simulation::{Cycle, MAX_COORDINATE, Simulator, StateCell, rect_around, sorted};
use crate::geometry::Rect;
use crate::{Cell, Error, Grid};

/// The widest object that is mended across a twisted edge.
const MAX_REACH: u64 = 64;

/// The same object on the unbounded plane, unless it depends on the edges of the grid.
pub(super) fn on_plane(
    simulator: &mut Simulator,
    cells: &[StateCell],
    cycle: &Cycle,
) -> Result<Option<(Vec<StateCell>, Cycle)>, Error> {
    let Some(grid) = simulator.space.rule.grid() else { return Ok(Some((cells.to_vec(), cycle.clone()))) };
    if simulator.space.rule.fills_empty_space() {
        return Ok(None);
    }
    let mended = if grid.is_torus() { Some(unwrapped(&grid, cells)) } else { seen_from_first(&grid, cells) };
    for candidate in mended.into_iter().chain([cells.to_vec()]) {
        let own = simulator.unbounded(|simulator| Cycle::of(simulator, &candidate, cycle.period, MAX_COORDINATE))?;
        if let Some(own) = own.filter(|own| cycle.period.is_multiple_of(own.period))
            && evolve_alike(simulator, &grid, cells, &candidate, cycle.period)?
        {
            return Ok(Some((candidate, own)));
        }
    }
    Ok(None)
}

/// Puts each cell of a torus at its image nearest to the first cell, which mends an object cut by an edge.
fn unwrapped(grid: &Grid, cells: &[StateCell]) -> Vec<StateCell> {
    let anchor = cells[0].place;
    // The shift that leads from a cell to its image once around the torus.
    let around = |dx: u64, dy: u64| {
        let beyond = anchor.shifted(dx as i64, dy as i64);
        grid.source(beyond).map_or(Cell::new(0, 0), |source| beyond.shifted(-source.x, -source.y))
    };
    let (across, up) = (around(grid.width(), 0), around(0, grid.height()));
    let nearest = |&cell: &StateCell| {
        let image = |i: i64, j: i64| cell.shifted(i * across.x + j * up.x, i * across.y + j * up.y);
        let images = (-2..=2).flat_map(|i| (-2..=2).map(move |j| image(i, j)));
        images.min_by_key(|image| (image.place.x - anchor.x).abs() + (image.place.y - anchor.y).abs()).unwrap_or(cell)
    };
    cells.iter().map(nearest).collect()
}

/// The cells as they are seen from the first of them, if some are nearer across an edge and each is seen once.
fn seen_from_first(grid: &Grid, cells: &[StateCell]) -> Option<Vec<StateCell>> {
    let reach = (grid.width().min(grid.height()).saturating_sub(1) / 2).min(MAX_REACH) as i64;
    let view = Rect::at(cells[0].place).grown(reach);
    if view.encloses(rect_around(cells)) {
        return None;
    }
    let states: HashMap<Cell, u8> = cells.iter().map(|cell| (cell.place, cell.state)).collect();
    let places = (view.low.x..=view.high.x).flat_map(|x| (view.low.y..=view.high.y).map(move |y| Cell::new(x, y)));
    let cell_at = |place| Some(StateCell { place, state: *states.get(&grid.source(place)?)? });
    let seen: Vec<StateCell> = places.filter_map(cell_at).collect();
    (seen.len() == cells.len()).then_some(seen)
}

/// Whether the cells on the plane, wrapped onto the grid, are the cells on the grid at each of `generations`.
fn evolve_alike(
    simulator: &mut Simulator,
    grid: &Grid,
    on_grid: &[StateCell],
    on_plane: &[StateCell],
    generations: u64,
) -> Result<bool, Error> {
    let (mut on_grid, mut on_plane) = (on_grid.to_vec(), on_plane.to_vec());
    let wrapped = |&cell: &StateCell| {
        let place = grid.source(cell.place).unwrap_or(cell.place);
        StateCell { place, ..cell }
    };
    for time in 0..generations {
        on_grid = simulator.step(&on_grid, time)?;
        on_plane = simulator.unbounded(|simulator| simulator.step(&on_plane, time))?;
        if sorted(on_plane.iter().map(wrapped)) != on_grid {
            return Ok(false);
        }
    }
    Ok(true)
}
