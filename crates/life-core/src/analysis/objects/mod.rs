//! Turns repeating cells into [`Object`]s, and counts them by kind.

mod boundary;
mod code;
mod examples;
mod near;
mod separate;
mod statistics;
mod unwrap;

use std::cmp::Reverse;

use ahash::HashMap;

use self::code::MAX_CELLS_IN_ALL_PHASES;
pub(super) use self::examples::examples;
pub(super) use self::near::near;
use self::separate::separate;
pub(super) use self::statistics::statistics;
pub use self::statistics::{RuleRange, Statistics};
use self::unwrap::on_plane;
use super::simulation::{Cycle, MAX_COORDINATE, Part, Simulator, list, listable_rect};
use super::{Direction, Isometry, Object};
use crate::{Error, Pattern};

/// The whole pattern as one object. It has an apgcode if it can, but never a shape.
pub(super) fn whole(simulator: &mut Simulator, pattern: &Pattern, cycle: &Cycle) -> Result<Object, Error> {
    let has_few_cells = has_few_cells_in_all_phases(simulator, pattern, cycle.period);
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
    if !simulator.space.rule.is_life_like() {
        return Ok(unnamed(&cycle));
    }
    let isometries = Isometry::of_rule(&simulator.space.rule);
    simulator.unbounded(|simulator| named(simulator, &isometries, &(cells, cycle)))
}

/// Which way the part would go on the plane, unless it stays or depends on the edges of the grid.
pub(super) fn direction(simulator: &mut Simulator, (cells, cycle): &Part) -> Result<Option<Direction>, Error> {
    Ok(on_plane(simulator, cells, cycle)?.and_then(|(_, own)| unnamed(&own).motion().direction()))
}

/// Whether the plain step can take the pattern through `period` in about a second.
pub(super) fn has_few_cells_in_all_phases(simulator: &Simulator, pattern: &Pattern, period: u64) -> bool {
    let work = pattern.population() * period * simulator.space.range.unsigned_abs().pow(2);
    work <= MAX_CELLS_IN_ALL_PHASES.into() && listable_rect(pattern).is_some()
}

/// The objects in all of `parts`, each kind with its count, the most common first.
pub(super) fn tally(
    simulator: &mut Simulator,
    parts: impl IntoIterator<Item = Part>,
) -> Result<Vec<(Object, u64)>, Error> {
    tally_with(simulator, &Isometry::of_rule(simulator.space.base_rule()), parts)
}

/// The same, for a caller that has worked out the rule's isometries.
pub(super) fn tally_with(
    simulator: &mut Simulator,
    isometries: &[Isometry],
    parts: impl IntoIterator<Item = Part>,
) -> Result<Vec<(Object, u64)>, Error> {
    let mut shapes = shapes_of_objects(simulator, parts.into_iter().map(|part| (part, 1)))?;
    let mut kinds = Vec::new();
    if simulator.space.rule.grid().is_some() {
        let mut unwrapped = Vec::new();
        for (part, count) in shapes {
            match on_plane(simulator, &part.0, &part.1)? {
                Some(part) => unwrapped.push((part, count)),
                None => kinds.push((undirected(named(simulator, isometries, &part)?), count)),
            }
        }
        // Ships that circle a torus in one lane take each other's places, and so have passed for one object until now.
        shapes = simulator.unbounded(|simulator| shapes_of_objects(simulator, unwrapped))?;
    }
    for (part, count) in shapes {
        let object = simulator.unbounded(|simulator| named(simulator, isometries, &part))?;
        kinds.push((undirected(object), count));
    }
    Ok(merged(kinds))
}

/// Separates the counted parts, and finds each object's own cycle. The work is done once for each shape.
fn shapes_of_objects(
    simulator: &mut Simulator,
    parts: impl IntoIterator<Item = (Part, u64)>,
) -> Result<Vec<(Part, u64)>, Error> {
    let mut objects = Vec::new();
    for ((cells, cycle), count) in by_shape(simulator, parts) {
        objects.extend(separate(simulator, &cells, &cycle)?.into_iter().map(|cells| ((cells, cycle.clone()), count)));
    }
    let shapes = by_shape(simulator, objects);
    let with_own_cycle = |((cells, cycle), count): (Part, u64)| {
        // An object repeats whenever its part does, and perhaps sooner.
        let own = Cycle::of(simulator, &cells, cycle.period, MAX_COORDINATE)?;
        Ok(((cells, own.unwrap_or(cycle)), count))
    };
    shapes.into_iter().map(with_own_cycle).collect()
}

fn by_shape(simulator: &Simulator, parts: impl IntoIterator<Item = (Part, u64)>) -> Vec<(Part, u64)> {
    let mut shapes = HashMap::default();
    for ((cells, cycle), count) in parts {
        *shapes.entry((simulator.space.normalized(&cells).0, cycle)).or_default() += count;
    }
    shapes.into_iter().collect()
}

fn unnamed(cycle: &Cycle) -> Object {
    let Cycle { period, dx, dy, population } = cycle.clone();
    Object { period, dx, dy, population, apgcode: None, shape: None }
}

/// The object with its code, which is an apgcode if the cells repeat on the plane under a Life-like rule alone.
fn named(simulator: &mut Simulator, isometries: &[Isometry], (cells, cycle): &Part) -> Result<Object, Error> {
    let boundary_cells = cells.iter().filter(|cell| simulator.space.is_boundary(cell.state)).count();
    let object = unnamed(&cycle.without_cells(&boundary_cells.into()));
    let code = code::canonical(simulator, isometries, cells, cycle)?;
    let rule = simulator.space.base_rule();
    let is_apgcode = rule.is_life_like() && rule.grid().is_none() && boundary_cells == 0;
    Ok(if is_apgcode { Object { apgcode: code, ..object } } else { Object { shape: code, ..object } })
}

fn undirected(object: Object) -> Object {
    let (dx, dy) = (object.dx.abs(), object.dy.abs());
    Object { dx: dx.max(dy), dy: dx.min(dy), ..object }
}

/// One entry for each kind, the most common first.
pub(super) fn merged(counts: impl IntoIterator<Item = (Object, u64)>) -> Vec<(Object, u64)> {
    let mut kinds: Vec<_> = counts.into_iter().collect();
    kinds.sort_by_cached_key(|(object, _)| {
        let population = object.population.clone().map(|range| range.into_inner());
        (object.apgcode.clone(), object.period, population, object.shape.clone(), object.dx, object.dy)
    });
    kinds.dedup_by(|(object, count), (kept, total)| {
        let is_same = object.is_same_kind(kept);
        *total += if is_same { *count } else { 0 };
        is_same
    });
    kinds.sort_by_key(|(_, count)| Reverse(*count));
    kinds
}
