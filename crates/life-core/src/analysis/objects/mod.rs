//! Turns repeating cells into [`Object`]s, and counts them by kind.

mod boundary;
mod code;
mod counting;
mod near;
mod positions;
mod separate;
mod statistics;
mod unwrap;

use std::cmp::Reverse;

use ahash::HashMap;

use self::code::MAX_CELLS_IN_ALL_PHASES;
pub(super) use self::code::canonical;
pub(super) use self::near::near;
pub use self::positions::{Form, Pose, Position};
pub(super) use self::positions::{Placed, positions};
use self::separate::separate;
pub(super) use self::statistics::statistics;
pub use self::statistics::{RuleRange, Statistics, Volatility};
use self::unwrap::on_plane;
use super::simulation::{
    Cycle, MAX_COORDINATE, Part, Simulator, StateCell, all_shifted, list, listable_rect, pattern_of,
};
use super::{Direction, Object};
use crate::rule::Family;
use crate::{Cell, Error, Pattern};

/// A part, and the offsets at which it lies.
type Repeated = (Part, Vec<Cell>);

/// The objects that have the same cells, but for where they lie.
struct Copies {
    object: Object,
    cells: Vec<StateCell>,
    offsets: Vec<Cell>,
    /// Whether they depend on the edges of the grid. If not, the cells are on the plane.
    needs_edges: bool,
}

/// The whole pattern as one object. It has an apgcode if it can, but never a shape.
pub(super) fn whole(simulator: &mut Simulator, pattern: &Pattern, cycle: &Cycle) -> Result<Object, Error> {
    let has_few_cells = has_few_cells_in_all_phases(pattern, cycle.period);
    if simulator.space.has_boundary() {
        let live = simulator.space.live_cells(pattern);
        let live_cycle = cycle.without_cells(&(pattern.population() - live.population()));
        if !has_few_cells || boundary::acts(simulator, &list(pattern)?, cycle.period)? {
            return Ok(unnamed(&live_cycle));
        }
        return simulator.without_boundary(|simulator| whole(simulator, &live, &live_cycle));
    }
    if !has_few_cells {
        return Ok(unnamed(cycle));
    }
    let Some((cells, cycle)) = on_plane(simulator, &list(pattern)?, cycle)? else { return Ok(unnamed(cycle)) };
    Ok(Object { shape: None, ..simulator.unbounded(|simulator| named(simulator, &(cells, cycle)))? })
}

/// Which way the part would go on the plane, unless it stays or depends on the edges of the grid.
pub(super) fn direction(simulator: &mut Simulator, (cells, cycle): &Part) -> Result<Option<Direction>, Error> {
    Ok(on_plane(simulator, cells, cycle)?.and_then(|(_, own)| unnamed(&own).motion().direction()))
}

/// Whether every phase of the pattern can be listed in about a second.
pub(super) fn has_few_cells_in_all_phases(pattern: &Pattern, period: u64) -> bool {
    pattern.population() * period <= MAX_CELLS_IN_ALL_PHASES.into() && listable_rect(pattern).is_some()
}

/// The objects in all of `parts`, each kind with its count, the most common first.
pub(super) fn tally(
    simulator: &mut Simulator,
    parts: impl IntoIterator<Item = Part>,
) -> Result<Vec<(Object, u64)>, Error> {
    let shapes = shapes_of_objects(simulator, parts.into_iter().map(in_place))?;
    let counted = |copies: Copies| (undirected(copies.object), copies.offsets.len() as u64);
    Ok(merged(named_copies(simulator, shapes)?.into_iter().map(counted)))
}

/// The objects in all of `parts`, as they are at `time`, which may be negative.
pub(super) fn place(
    simulator: &mut Simulator,
    parts: impl IntoIterator<Item = Part>,
    time: i64,
) -> Result<Vec<Placed>, Error> {
    let mut shapes = shapes_of_objects(simulator, parts.into_iter().map(in_place))?;
    for ((cells, cycle), _) in &mut shapes {
        *cells = cells_at(simulator, cells, cycle, time)?;
    }
    simulator.at_time(time, |simulator| {
        let copies = named_copies(simulator, shapes)?;
        positions::placed(simulator, copies)
    })
}

/// What [`tally`] gives for objects that have been placed, whatever their offsets.
pub(super) fn kinds(all: &[(&Placed, Cell)]) -> Vec<(Object, u64)> {
    merged(all.iter().map(|(placed, _)| (placed.kind.clone(), placed.corners.len() as u64)))
}

fn in_place(part: Part) -> Repeated {
    (part, vec![Cell::new(0, 0)])
}

fn cells_at(simulator: &mut Simulator, cells: &[StateCell], cycle: &Cycle, time: i64) -> Result<Vec<StateCell>, Error> {
    let (laps, phase) = (time.div_euclid(cycle.period as i64), time.rem_euclid(cycle.period as i64));
    let cells = all_shifted(cells, laps * cycle.dx, laps * cycle.dy);
    if phase == 0 {
        return Ok(cells);
    }
    let mut universe = simulator.universe(pattern_of(&cells), 0);
    simulator.advance(&mut universe, phase as u64)?;
    list(&universe.pattern())
}

/// Names separate objects, as they would be on the plane unless they depend on the edges of the grid.
fn named_copies(simulator: &mut Simulator, mut shapes: Vec<Repeated>) -> Result<Vec<Copies>, Error> {
    let mut all = Vec::new();
    if simulator.space.rule.grid().is_some() {
        let mut unwrapped = Vec::new();
        for (part, offsets) in shapes {
            if let Some(part) = on_plane(simulator, &part.0, &part.1)? {
                unwrapped.push((part, offsets));
            } else {
                let object = named(simulator, &part)?;
                all.push(Copies { object, cells: part.0, offsets, needs_edges: true });
            }
        }
        // Ships that circle a torus in one lane take each other's places, and so have passed for one object until now.
        shapes = simulator.unbounded(|simulator| shapes_of_objects(simulator, unwrapped))?;
    }
    for (part, offsets) in shapes {
        let object = simulator.unbounded(|simulator| named(simulator, &part))?;
        all.push(Copies { object, cells: part.0, offsets, needs_edges: false });
    }
    Ok(all)
}

/// Separates the parts, and finds each object's own cycle. The work is done once for each shape.
fn shapes_of_objects(
    simulator: &mut Simulator,
    parts: impl IntoIterator<Item = Repeated>,
) -> Result<Vec<Repeated>, Error> {
    let mut objects = Vec::new();
    for ((cells, cycle), offsets) in by_shape(simulator, parts) {
        let separate = separate(simulator, &cells, &cycle)?;
        objects.extend(separate.into_iter().map(|cells| ((cells, cycle.clone()), offsets.clone())));
    }
    let shapes = by_shape(simulator, objects);
    let with_own_cycle = |((cells, cycle), offsets): Repeated| {
        // An object repeats whenever its part does, and perhaps sooner.
        let own = Cycle::of(simulator, &cells, cycle.period, MAX_COORDINATE)?;
        Ok(((cells, own.unwrap_or(cycle)), offsets))
    };
    shapes.into_iter().map(with_own_cycle).collect()
}

fn by_shape(simulator: &Simulator, parts: impl IntoIterator<Item = Repeated>) -> Vec<Repeated> {
    let mut shapes = HashMap::<Part, Vec<Cell>>::default();
    for ((cells, cycle), offsets) in parts {
        let (shape, corner) = simulator.space.normalized(&cells);
        shapes.entry((shape, cycle)).or_default().extend(offsets.iter().map(|it| it.shifted(corner.x, corner.y)));
    }
    shapes.into_iter().collect()
}

fn unnamed(cycle: &Cycle) -> Object {
    let Cycle { period, dx, dy, population } = cycle.clone();
    Object { period, dx, dy, population, apgcode: None, shape: None }
}

/// The object with its code, which is an apgcode if the cells repeat on the plane and depend on no boundary cell.
fn named(simulator: &mut Simulator, (cells, cycle): &Part) -> Result<Object, Error> {
    let boundary_cells = cells.iter().filter(|cell| simulator.space.is_boundary(cell.state)).count();
    let object = unnamed(&cycle.without_cells(&boundary_cells.into()));
    let code = canonical(simulator, cells, cycle)?;
    let rule = simulator.space.base_rule();
    let has_apgcodes = !matches!(rule.family(), Family::Investigator { .. });
    let is_apgcode = has_apgcodes && rule.grid().is_none() && boundary_cells == 0;
    Ok(if is_apgcode { Object { apgcode: code, ..object } } else { Object { shape: code, ..object } })
}

fn undirected(object: Object) -> Object {
    let (dx, dy) = (object.dx.abs(), object.dy.abs());
    Object { dx: dx.max(dy), dy: dx.min(dy), ..object }
}

/// One entry for each kind, the most common first.
pub(super) fn merged(counts: impl IntoIterator<Item = (Object, u64)>) -> Vec<(Object, u64)> {
    let mut kinds: Vec<_> = counts.into_iter().collect();
    kinds.sort_by(|(first, _), (second, _)| rank(first).cmp(&rank(second)));
    kinds.dedup_by(|(object, count), (kept, total)| {
        let is_same = object.is_same_kind(kept);
        *total += if is_same { *count } else { 0 };
        is_same
    });
    kinds.sort_by_key(|(_, count)| Reverse(*count));
    kinds
}

/// Orders the kinds that are equally common.
fn rank(object: &Object) -> impl Ord {
    let population = object.population.as_ref().map(|range| (range.start(), range.end()));
    (&object.apgcode, object.period, population, &object.shape, object.dx, object.dy)
}
