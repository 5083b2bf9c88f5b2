//! Decides whether components of different velocities ever disturb each other.
//!
//! Two such components are near each other for one stretch of time at most, which follows from their rectangles. Within
//! it they are stepped together and compared with how they would go alone, so a near miss is told from a hit.
//!
//! When two convoys pass, each ship of one meets each of the other. But ships that follow each other in a lane meet in
//! the same ways, so only one from each lane is stepped.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ahash::HashSet;
use num_integer::Integer;

use crate::analysis::simulation::{Component, MAX_COORDINATE, RectTree, Simulator, Velocity, sorted};
use crate::geometry::Rect;
use crate::{Cell, Error};

/// Fewer components than this are not worth sorting into lanes.
const LEAST_CONVOY: usize = 8;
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

/// Components of one velocity, by index. They keep their places in a tree that moves with them.
struct Convoy {
    velocity: Velocity,
    members: Vec<usize>,
    tree: RectTree,
}

/// What is known of every pair from two convoys, at all times past and future.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    NeverNear,
    /// No pair disturbs each other, unless a component of a third velocity is there too.
    Harmless,
    Unknown,
}

/// Some collision at time `from` or later, if there is one. Components of equal velocity must have separate zones.
pub(super) fn collision(
    simulator: &mut Simulator,
    components: &[Component],
    from: i64,
) -> Result<Option<Collision>, Error> {
    let mut members = BTreeMap::<Velocity, Vec<usize>>::new();
    for (index, component) in components.iter().enumerate() {
        members.entry(component.velocity()).or_default().push(index);
    }
    let convoys: Vec<Convoy> = members.into_values().filter_map(|members| Convoy::new(components, members)).collect();
    let mut passages = BTreeMap::<Velocity, Vec<(&Convoy, Passage)>>::new();
    for own in convoys.iter().filter(|convoy| convoy.velocity != Velocity::STILL) {
        let others = convoys.iter().filter(|other| other.velocity != own.velocity);
        let known = others.map(|other| Ok((other, own.passage(simulator, components, other)?)));
        passages.insert(own.velocity, known.collect::<Result<_, Error>>()?);
    }
    for (index, ship) in components.iter().enumerate().filter(|(_, component)| component.moves()) {
        simulator.poll()?;
        let with = |wanted| passages[&ship.velocity()].iter().filter(move |(_, passage)| *passage == wanted);
        let meet = |(convoy, _): &(&Convoy, Passage)| convoy.encounters(ship, components, from);
        let mut encounters: Vec<Encounter> = with(Passage::Unknown).flat_map(meet).collect();
        let may_meet_two_velocities = !encounters.is_empty() || with(Passage::Harmless).count() > 1;
        if may_meet_two_velocities {
            encounters.extend(with(Passage::Harmless).flat_map(meet));
        }
        if let Some((other, time)) = hit(simulator, ship, components, &encounters)? {
            return Ok(Some(Collision { components: [index, other], time }));
        }
    }
    Ok(None)
}

/// A component that the ship runs into in one of its encounters, and when.
fn hit(
    simulator: &mut Simulator,
    ship: &Component,
    components: &[Component],
    encounters: &[Encounter],
) -> Result<Option<(usize, i64)>, Error> {
    for Encounter { other, times } in encounters {
        for time in times.clone() {
            let present = encounters.iter().filter(|encounter| encounter.times.contains(&time));
            let company = present.map(|encounter| &components[encounter.other]).chain([ship]);
            let collides = time.abs() >= MAX_TIME
                || (touches(simulator, ship, &components[*other], time)? && disturbed(simulator, company, time)?);
            if collides {
                return Ok(Some((*other, time)));
            }
        }
    }
    Ok(None)
}

impl Convoy {
    fn new(components: &[Component], members: Vec<usize>) -> Option<Self> {
        let mut rects: Vec<_> = members.iter().map(|&index| (index, components[index].zone_rect())).collect();
        Some(Self { velocity: components[*members.first()?].velocity(), tree: RectTree::new(&mut rects)?, members })
    }

    fn encounters(&self, ship: &Component, components: &[Component], from: i64) -> Vec<Encounter> {
        let times_near = |rect| overlap(ship, rect, self.velocity, from);
        let encounter = |other: usize| Some(Encounter { other, times: times_near(components[other].zone_rect())? });
        self.tree.search(|rect| times_near(rect).is_some()).into_iter().filter_map(encounter).collect()
    }

    /// Pairs are enough to go by, since a cell is in the zone of one component of each velocity at most.
    fn passage(&self, simulator: &mut Simulator, components: &[Component], other: &Self) -> Result<Passage, Error> {
        let Some([ours, theirs]) = self.one_of_each_lane(components, other) else { return Ok(Passage::Unknown) };
        let mut passage = Passage::NeverNear;
        for ship in ours.members.iter().map(|&index| &components[index]) {
            simulator.poll()?;
            for encounter in theirs.encounters(ship, components, -MAX_TIME) {
                if hit(simulator, ship, components, &[encounter])?.is_some() {
                    return Ok(Passage::Unknown);
                }
                passage = Passage::Harmless;
            }
        }
        Ok(passage)
    }

    /// Both convoys with one member for each lane, if that leaves far fewer pairs.
    fn one_of_each_lane(&self, components: &[Component], other: &Self) -> Option<[Self; 2]> {
        if self.members.len().min(other.members.len()) < LEAST_CONVOY {
            return None;
        }
        let mut periods = self.members.iter().chain(&other.members).map(|&index| components[index].cycle().period);
        let period = periods.try_fold(1, |common: u64, own| u32::try_from(common.lcm(&own)).ok().map(u64::from))?;
        // After that period all are as they were, but that one convoy has gained this on the other.
        let [(our_dx, our_dy), (their_dx, their_dy)] = [self, other].map(|it| it.velocity.drift(period as i64));
        let gain = Cell::new(our_dx - their_dx, our_dy - their_dy);
        let [ours, theirs] = [self, other].map(|convoy| {
            let mut lanes = HashSet::default();
            let firsts = convoy.members.iter().copied().filter(|&index| lanes.insert(components[index].lane(gain)));
            Self::new(components, firsts.collect())
        });
        let (ours, theirs) = (ours?, theirs?);
        let pairs = |first: &Self, second: &Self| first.members.len() * second.members.len();
        (2 * pairs(&ours, &theirs) <= pairs(self, other)).then_some([ours, theirs])
    }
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
