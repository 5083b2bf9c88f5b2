//! Counts what leaves each body in a period, and so tells the emitters from the bodies that only ride along.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::layout::{Body, GrowingStream, Layout};
use super::ring::Contents;
use super::{Shift, dot, left_of, times, translated};
use crate::analysis::simulation::{Component, Orbits, Part, Simulator, Velocity};
use crate::analysis::{Direction, Emitter, Motion, Object, Stream, objects};
use crate::{Cell, Error};

const AT_REST: Shift = Cell::new(0, 0);

/// So many of one kind of thing, all with one velocity.
#[derive(Clone)]
struct Flow {
    /// `None` stands for the cells of a wick.
    object: Option<Object>,
    velocity: Velocity,
    /// That of a ship. On a tube, its velocity is only the part of its motion that is along the tube.
    direction: Option<Direction>,
    /// Negative for what a body takes in.
    count: i64,
}

/// The fastest emitter, with any others. `None` if a stream cannot be taken apart, or if a body does more to one than
/// an [`Emitter`] can tell.
pub(super) fn emitter(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    layout: &Layout,
    streams: &[GrowingStream],
) -> Result<Option<Emitter>, Error> {
    let Some(bodies) = flows_by_body(simulator, orbits, streams, layout.period)? else { return Ok(None) };
    let bodies = by_shift(bodies);
    // Ships that run close beside a wick are taken for part of it, and would seem to start where it ends.
    let has_wick = bodies.values().flatten().any(|flow| flow.object.is_none());
    if has_wick && bodies.contains_key(&AT_REST) {
        return Ok(None);
    }
    let (mut emitters, mut fuses) = (Vec::new(), Vec::new());
    for (shift, flows) in bodies {
        if flows.iter().all(|flow| flow.count > 0) {
            emitters.push((shift, flows));
        } else if flows.iter().all(|flow| flow.count < 0 && flow.velocity == Velocity::STILL) {
            fuses.push(Motion { period: layout.period, dx: shift.x, dy: shift.y });
        } else {
            return Ok(None);
        }
    }
    emitters.sort_by_key(|&(shift, _)| Reverse((shift.x.abs().max(shift.y.abs()), dot(shift, shift))));
    let described = emitters.into_iter().map(|(shift, flows)| {
        let emitter = described(simulator, layout, shift, flows)?;
        let pseudo_period =
            (shift == AT_REST).then(|| pseudo_period(simulator, orbits, layout, streams)).transpose()?;
        Ok::<_, Error>(Emitter { pseudo_period, ..emitter })
    });
    let mut described = described.collect::<Result<Vec<_>, _>>()?.into_iter();
    let Some(fastest) = described.next() else { return Ok(None) };
    let others: Vec<Emitter> = described.collect();
    Ok(match fuses[..] {
        [] => Some(Emitter { others, ..fastest }),
        [fuse] if others.is_empty() => Some(Emitter { fuse: Some(fuse), ..fastest }),
        _ => None,
    })
}

/// What leaves each body in a period, less what enters it.
fn flows_by_body(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    streams: &[GrowingStream],
    period: u64,
) -> Result<Option<BTreeMap<Body, Vec<Flow>>>, Error> {
    let mut bodies = BTreeMap::<Body, Vec<Flow>>::new();
    for stream in streams {
        let Some(flows) = flows_in_one_step(simulator, orbits, stream, period)? else { return Ok(None) };
        let [first, last] = stream.ends;
        for flow in flows {
            let Some(from_first) = leaving_first_end(stream, &flow, period) else { return Ok(None) };
            // The stream gains one step in a period, and what does not come from one end comes from the other.
            add(bodies.entry(last).or_default(), Flow { count: flow.count - from_first, ..flow.clone() });
            add(bodies.entry(first).or_default(), Flow { count: from_first, ..flow });
        }
    }
    Ok(Some(bodies))
}

/// Adds up the bodies of each shift, and leaves out those that make no difference. What one body takes in does not
/// cancel what another sends out.
fn by_shift(bodies: BTreeMap<Body, Vec<Flow>>) -> BTreeMap<Shift, Vec<Flow>> {
    let mut by_sign = BTreeMap::<(Shift, i64), Vec<Flow>>::new();
    for (body, flows) in bodies {
        for flow in flows.into_iter().filter(|flow| flow.count != 0) {
            add(by_sign.entry((body.shift, flow.count.signum())).or_default(), flow);
        }
    }
    let mut by_shift = BTreeMap::<Shift, Vec<Flow>>::new();
    for ((shift, _), flows) in by_sign {
        by_shift.entry(shift).or_default().extend(flows);
    }
    by_shift
}

fn flows_in_one_step(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    GrowingStream { ring, .. }: &GrowingStream,
    period: u64,
) -> Result<Option<Vec<Flow>>, Error> {
    let mut flows = Vec::new();
    match ring.contents(simulator, orbits, period)? {
        None => return Ok(None),
        Some(Contents::Wick) => {
            let count = ring.population() as i64;
            flows.push(Flow { object: None, velocity: Velocity::STILL, direction: None, count });
        }
        Some(Contents::Objects(components)) => {
            for ((velocity, direction), parts) in by_course(simulator, components)? {
                let flow = |(object, count)| Flow { object: Some(object), velocity, direction, count: count as i64 };
                flows.extend(objects::tally(simulator, parts)?.into_iter().map(flow));
            }
        }
    }
    Ok(Some(flows))
}

/// A velocity on the grid, and the direction of a ship that has it.
type Course = (Velocity, Option<Direction>);

fn by_course(simulator: &mut Simulator, components: Vec<Component>) -> Result<BTreeMap<Course, Vec<Part>>, Error> {
    let mut parts = BTreeMap::<Course, Vec<Part>>::new();
    for component in components {
        let (velocity, part) = (component.velocity(), component.into_part());
        let mut direction = Motion { period: velocity.period as u64, dx: velocity.dx, dy: velocity.dy }.direction();
        if direction.is_some() {
            direction = objects::direction(simulator, &part)?.or(direction);
        }
        parts.entry((velocity, direction)).or_default().push(part);
    }
    Ok(parts)
}

/// How many leave the stream's first end in a period, given how many one step of it holds. `None` unless they move along
/// the stream, and the count is whole.
fn leaving_first_end(stream: &GrowingStream, &Flow { velocity, count, .. }: &Flow, period: u64) -> Option<i64> {
    // How far they get from that end along `axis` in a period, times the period of their velocity.
    let progress = |axis| {
        let own = dot(Cell::new(velocity.dx, velocity.dy), axis) * i128::from(period);
        own - dot(stream.ends[0].shift, axis) * i128::from(velocity.period)
    };
    let step = stream.ring.step;
    let (leaving, rest) =
        (progress(step) * i128::from(count)).div_rem(&(dot(step, step) * i128::from(velocity.period)));
    (progress(left_of(step)) == 0 && rest == 0).then_some(leaving as i64)
}

fn add(flows: &mut Vec<Flow>, flow: Flow) {
    let is_same_object = |known: &Flow| match (&known.object, &flow.object) {
        (Some(known), Some(new)) => known.is_same_kind(new),
        (known, new) => known == new,
    };
    let has_same_course = |known: &Flow| (known.velocity, known.direction) == (flow.velocity, flow.direction);
    match flows.iter_mut().find(|known| has_same_course(known) && is_same_object(known)) {
        Some(known) => known.count += flow.count,
        None => flows.push(flow),
    }
}

/// The emitter with this shift, over its own least period.
fn described(simulator: &mut Simulator, layout: &Layout, shift: Shift, flows: Vec<Flow>) -> Result<Emitter, Error> {
    let repeats = repeats_within_period(simulator, layout, shift, &flows)?;
    let motion = Motion { period: layout.period / repeats as u64, dx: shift.x / repeats, dy: shift.y / repeats };
    let (mut leaves, mut fires, mut wick) = (Vec::new(), Vec::new(), None);
    for Flow { object, direction, count, .. } in flows {
        // Exact for objects. A wick that oscillates may gain more in some periods than in others.
        let count = (count as u64).div_ceil(repeats as u64);
        match (object, direction) {
            (Some(ship), Some(direction)) => fires.push(Stream { ship, count, direction }),
            (Some(object), None) => leaves.push((object, count)),
            (None, _) => wick = Some(count),
        }
    }
    fires.sort_by_key(|stream| stream.direction);
    Ok(Emitter {
        motion,
        leaves: objects::merged(leaves),
        fires,
        pseudo_period: None,
        wick,
        fuse: None,
        others: Vec::new(),
    })
}

/// The least time in which all the streams that leave a body at rest repeat.
fn pseudo_period(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    layout: &Layout,
    streams: &[GrowingStream],
) -> Result<u64, Error> {
    let mut fired = streams.iter().filter(|stream| stream.ends.iter().any(|end| end.shift == AT_REST));
    fired.try_fold(1, |common: u64, stream| {
        Ok(common.lcm(&stream.ring.spacing_of_ships(simulator, orbits, layout.period)?))
    })
}

/// How often the bodies with this shift repeat in the period of the layout, which has to suit all the others too.
fn repeats_within_period(
    simulator: &mut Simulator,
    layout: &Layout,
    shift: Shift,
    flows: &[Flow],
) -> Result<i64, Error> {
    let steps = (layout.period / simulator.space.background_period()) as i64;
    let counts = flows.iter().filter(|flow| flow.object.is_some()).map(|flow| flow.count);
    let most = counts.chain([shift.x, shift.y]).fold(steps, |common, number| common.gcd(&number));
    let mut universe = simulator.universe(layout.pattern.clone(), 0);
    let mut time = 0;
    for repeats in (2..=most).rev().filter(|repeats| most % repeats == 0) {
        let own_period = layout.period / repeats as u64;
        simulator.advance(&mut universe, own_period - time)?;
        time = own_period;
        let own_shift = Cell::new(shift.x / repeats, shift.y / repeats);
        let moved_back = translated(&universe.pattern(), times(own_shift, -1))?;
        let changed = simulator.differing_cells(&layout.pattern, &moved_back)?;
        let has_changed = changed.cells()?.any(|place| layout.shift_at(place) == Some(shift));
        if !has_changed && simulator.space.is_alike_at(own_shift.x, own_shift.y) {
            return Ok(repeats);
        }
    }
    Ok(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_eater_does_not_cancel_a_gun_of_its_velocity() {
        let flow = |count| vec![Flow { object: None, velocity: Velocity::STILL, direction: None, count }];
        let bodies =
            [2, -3, 0, 1].into_iter().enumerate().map(|(id, count)| (Body { shift: AT_REST, id }, flow(count)));
        let counts: Vec<i64> = by_shift(bodies.collect())[&AT_REST].iter().map(|flow| flow.count).collect();
        assert_eq!(counts, [-3, 3]);
    }
}
