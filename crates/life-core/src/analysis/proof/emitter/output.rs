//! Counts what leaves each node in a period, and so tells the emitters from the nodes that only ride along.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::layout::{Layout, Stream};
use super::ring::Contents;
use super::{Shift, dot, left_of, times, translated};
use crate::analysis::proof::component::{Orbits, Velocity};
use crate::analysis::simulation::Simulator;
use crate::analysis::{self, Emitter, Motion, Object, objects};
use crate::{Cell, Error};

const AT_REST: Shift = Cell::new(0, 0);

/// So many of one kind of thing, all with one velocity.
#[derive(Clone)]
struct Flow {
    /// `None` stands for the cells of a wick.
    object: Option<Object>,
    velocity: Velocity,
    /// Negative for what a node takes in.
    count: i64,
}

/// The fastest emitter, with any others. `None` if a stream cannot be taken apart, or if a node does more to one than
/// an [`Emitter`] can tell.
pub(super) fn emitter(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    layout: &Layout,
    streams: &[Stream],
) -> Result<Option<Emitter>, Error> {
    let Some(nodes) = flows_by_node(simulator, orbits, streams, layout.period)? else { return Ok(None) };
    // Ships that run close beside a wick are taken for part of it, and would seem to start where it ends.
    let has_wick = nodes.values().flatten().any(|flow| flow.object.is_none());
    if has_wick && nodes.contains_key(&AT_REST) {
        return Ok(None);
    }
    let (mut emitters, mut fuses) = (Vec::new(), Vec::new());
    for (shift, flows) in nodes {
        if flows.iter().all(|flow| flow.count > 0) {
            emitters.push((shift, flows));
        } else if flows.iter().all(|flow| flow.count < 0 && flow.velocity == Velocity::STILL) {
            fuses.push(Motion { period: layout.period, dx: shift.x, dy: shift.y });
        } else {
            return Ok(None);
        }
    }
    emitters.sort_by_key(|&(shift, _)| Reverse(dot(shift, shift)));
    let described = emitters.into_iter().map(|(shift, flows)| described(simulator, layout, shift, flows));
    let mut others = described.collect::<Result<Vec<_>, _>>()?;
    Ok(match (others.len(), &fuses[..]) {
        (1.., []) => Some(Emitter { others: others.split_off(1), ..others.remove(0) }),
        (1, &[fuse]) => Some(Emitter { fuse: Some(fuse), ..others.remove(0) }),
        _ => None,
    })
}

/// What leaves the nodes of each shift in a period, less what enters them. Those that make no difference are left out.
fn flows_by_node(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    streams: &[Stream],
    period: u64,
) -> Result<Option<BTreeMap<Shift, Vec<Flow>>>, Error> {
    let mut nodes = BTreeMap::<Shift, Vec<Flow>>::new();
    for stream in streams {
        let Some(flows) = flows_in_one_step(simulator, orbits, stream, period)? else { return Ok(None) };
        let [first, last] = stream.ends;
        for flow in flows {
            let Some(from_first) = leaving_first_end(stream, &flow, period) else { return Ok(None) };
            // The stream gains one step in a period, and what does not come from one end comes from the other.
            add(nodes.entry(last).or_default(), Flow { count: flow.count - from_first, ..flow.clone() });
            add(nodes.entry(first).or_default(), Flow { count: from_first, ..flow });
        }
    }
    nodes.values_mut().for_each(|flows| flows.retain(|flow| flow.count != 0));
    nodes.retain(|_, flows| !flows.is_empty());
    Ok(Some(nodes))
}

fn flows_in_one_step(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    Stream { ring, .. }: &Stream,
    period: u64,
) -> Result<Option<Vec<Flow>>, Error> {
    let mut flows = Vec::new();
    match ring.contents(simulator, orbits, period)? {
        None => return Ok(None),
        Some(Contents::Wick) => {
            flows.push(Flow { object: None, velocity: Velocity::STILL, count: ring.population() as i64 });
        }
        Some(Contents::Objects(ash)) => {
            for (velocity, ash) in ash.split_by_velocity() {
                let flow = |(object, count)| Flow { object: Some(object), velocity, count: count as i64 };
                flows.extend(objects::tally(simulator, ash.parts())?.into_iter().map(flow));
            }
        }
    }
    Ok(Some(flows))
}

/// How many leave the stream's first end in a period, given how many one step of it holds. `None` unless they move along
/// the stream, and the count is whole.
fn leaving_first_end(stream: &Stream, &Flow { velocity, count, .. }: &Flow, period: u64) -> Option<i64> {
    // How far they get from that end along `axis` in a period, times the period of their velocity.
    let progress = |axis| {
        let own = dot(Cell::new(velocity.dx, velocity.dy), axis) * i128::from(period);
        own - dot(stream.ends[0], axis) * i128::from(velocity.period)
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
    match flows.iter_mut().find(|known| known.velocity == flow.velocity && is_same_object(known)) {
        Some(known) => known.count += flow.count,
        None => flows.push(flow),
    }
}

/// The emitter with this shift, over its own least period.
fn described(simulator: &mut Simulator, layout: &Layout, shift: Shift, flows: Vec<Flow>) -> Result<Emitter, Error> {
    let repeats = repeats_within_period(simulator, layout, shift, &flows)?;
    let motion = Motion { period: layout.period / repeats as u64, dx: shift.x / repeats, dy: shift.y / repeats };
    let (mut leaves, mut fires, mut wick) = (Vec::new(), Vec::new(), None);
    for Flow { object, velocity, count } in flows {
        let count = (count / repeats) as u64;
        let direction = Motion { period: velocity.period as u64, dx: velocity.dx, dy: velocity.dy }.direction();
        match (object, direction) {
            (Some(ship), Some(direction)) => fires.push(analysis::Stream { ship, count, direction }),
            (Some(object), None) => leaves.push((object, count)),
            (None, _) => wick = Some(count),
        }
    }
    fires.sort_by_key(|stream| stream.direction);
    Ok(Emitter { motion, leaves: objects::merged(leaves), fires, wick, fuse: None, others: Vec::new() })
}

/// How often the nodes with this shift repeat in the period of the layout, which has to suit all the others too.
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
        let has_changed = changed.cells()?.any(|place| layout.node_at(place) == Some(shift));
        if !has_changed && simulator.space.is_alike_at(own_shift.x, own_shift.y) {
            return Ok(repeats);
        }
    }
    Ok(1)
}
