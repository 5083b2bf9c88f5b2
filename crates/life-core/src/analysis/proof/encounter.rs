//! Decides whether components of different velocities ever disturb each other.
//!
//! Two such components are near each other for one stretch of time at most, which follows from their rectangles. Within
//! it they are stepped together and compared with how they would go alone, so a near miss is told from a hit.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::component::{Component, Velocity};
use crate::Error;
use crate::analysis::simulation::{MAX_COORDINATE, RectTree, Simulator, sorted};
use crate::geometry::Rect;

/// Nothing is stepped at a later time, since a ship's coordinates might not fit.
const MAX_TIME: i64 = MAX_COORDINATE;

/// Two components, by index, that cannot be shown to leave each other alone at `time`.
pub(super) struct Collision {
    pub components: [usize; 2],
    pub time: i64,
}

/// A component, by index, and the times at which it is near some ship.
struct Encounter {
    other: usize,
    times: RangeInclusive<i64>,
}

/// Some collision at time `from` or later, if there is one. Components of equal velocity must have separate zones.
pub(super) fn collision(
    simulator: &mut Simulator,
    components: &[Component],
    from: i64,
) -> Result<Option<Collision>, Error> {
    let trees = trees_by_velocity(components);
    for (index, ship) in components.iter().enumerate().filter(|(_, component)| component.moves()) {
        simulator.poll()?;
        let encounters = encounters(ship, components, &trees, from);
        for Encounter { other, times } in &encounters {
            for time in times.clone() {
                let present = encounters.iter().filter(|encounter| encounter.times.contains(&time));
                let company = present.map(|encounter| &components[encounter.other]).chain([ship]);
                let collides = time >= MAX_TIME
                    || (touches(simulator, ship, &components[*other], time)? && disturbed(simulator, company, time)?);
                if collides {
                    return Ok(Some(Collision { components: [index, *other], time }));
                }
            }
        }
    }
    Ok(None)
}

/// Components of one velocity keep their places in a tree that moves with them.
fn trees_by_velocity(components: &[Component]) -> Vec<(Velocity, RectTree)> {
    let mut rects = BTreeMap::<Velocity, Vec<_>>::new();
    for (index, component) in components.iter().enumerate() {
        rects.entry(component.velocity()).or_default().push((index, component.zone_rect()));
    }
    rects.into_iter().filter_map(|(velocity, mut rects)| Some((velocity, RectTree::new(&mut rects)?))).collect()
}

fn encounters(ship: &Component, components: &[Component], trees: &[(Velocity, RectTree)], from: i64) -> Vec<Encounter> {
    let mut encounters = Vec::new();
    for (velocity, tree) in trees.iter().filter(|(velocity, _)| *velocity != ship.velocity()) {
        let times_near = |rect| overlap(ship, rect, *velocity, from);
        for other in tree.search(|rect| times_near(rect).is_some()) {
            encounters.extend(times_near(components[other].zone_rect()).map(|times| Encounter { other, times }));
        }
    }
    encounters
}

/// The times from `from` on at which the ship's zone may overlap a moving rectangle, capped at [`MAX_TIME`].
fn overlap(ship: &Component, rect: Rect, velocity: Velocity, from: i64) -> Option<RangeInclusive<i64>> {
    // The margin allows for drifts being rounded.
    let own = ship.zone_rect().grown(1);
    let own_velocity = ship.velocity();
    let (own_period, period) = (i128::from(own_velocity.period), i128::from(velocity.period));
    let (mut first, mut last) = (i128::from(from), i128::MAX);
    for (own_speed, speed, least_gap, greatest_gap) in [
        (own_velocity.dx, velocity.dx, rect.low.x - own.high.x, rect.high.x - own.low.x),
        (own_velocity.dy, velocity.dy, rect.low.y - own.high.y, rect.high.y - own.low.y),
    ] {
        // Solves least_gap <= (own_speed / own_period - speed / period) * time <= greatest_gap.
        let closing = i128::from(own_speed) * period - i128::from(speed) * own_period;
        let scaled = |gap: i64| i128::from(gap).saturating_mul(own_period * period);
        if closing != 0 {
            let (one_end, other_end) = (scaled(least_gap) / closing, scaled(greatest_gap) / closing);
            first = first.max(one_end.min(other_end));
            last = last.min(one_end.max(other_end));
        } else if least_gap > 0 || greatest_gap < 0 {
            return None;
        }
    }
    let capped = |time: i128| time.min(MAX_TIME.into()) as i64;
    (first <= last).then(|| capped(first)..=capped(last))
}

/// Whether the zones of the two may overlap at `time`.
fn touches(simulator: &mut Simulator, first: &Component, second: &Component, time: i64) -> Result<bool, Error> {
    simulator.poll()?;
    let is_smaller = first.cluster.cells.len() <= second.cluster.cells.len();
    let (smaller, larger) = if is_smaller { (first, second) } else { (second, first) };
    let cells = smaller.cells_at(simulator, time)?;
    Ok(cells.iter().flat_map(|cell| simulator.space.zone(cell.place)).any(|place| larger.may_affect(place, time)))
}

/// Whether the components, stepped together, do anything but what each does alone.
pub(super) fn disturbed<'a>(
    simulator: &mut Simulator,
    components: impl Iterator<Item = &'a Component>,
    time: i64,
) -> Result<bool, Error> {
    let (mut now, mut next) = (Vec::new(), Vec::new());
    for component in components {
        now.extend(component.cells_at(simulator, time)?);
        next.extend(component.cells_at(simulator, time + 1)?);
    }
    let now = sorted(now);
    let share_a_cell = now.windows(2).any(|pair| pair[0].place == pair[1].place);
    Ok(share_a_cell || simulator.step(&now, time.rem_euclid(2) as u64)? != sorted(next))
}
