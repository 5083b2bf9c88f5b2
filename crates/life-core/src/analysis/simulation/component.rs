//! A cluster that repeats on its own, whose cells are therefore known at any time, past or future.

use std::hash::Hash;
use std::sync::Arc;

use ahash::{HashMap, HashSet};
use num_integer::Integer;

use super::{Cluster, Cycle, Simulator, StateCell, all_shifted, max_spread};
use crate::geometry::Rect;
use crate::{Cell, Error, budget};

/// About the most cells that an orbit keeps of its phases.
const MAX_KEPT_CELLS: u64 = 1 << 20;
const CELL_BYTES: u64 = size_of::<StateCell>() as u64;

/// Cells that repeat on their own. They may be several objects.
pub(crate) type Part = (Vec<StateCell>, Cycle);

/// `dx` and `dy` cells in `period` generations, in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Velocity {
    pub dx: i64,
    pub dy: i64,
    pub period: i64,
}

impl Velocity {
    pub const STILL: Self = Self { dx: 0, dy: 0, period: 1 };

    pub fn new(dx: i64, dy: i64, period: u64) -> Self {
        let common = dx.gcd(&dy).gcd(&(period as i64));
        Self { dx: dx / common, dy: dy / common, period: period as i64 / common }
    }

    /// How far it has carried something by `time`, rounded down.
    pub fn drift(self, time: i64) -> (i64, i64) {
        let along = |cells: i64| (i128::from(cells) * i128::from(time)).div_euclid(self.period.into()) as i64;
        (along(self.dx), along(self.dy))
    }
}

/// The phases of one shape, which all components of that shape share.
#[derive(Debug)]
struct Orbit {
    cycle: Cycle,
    velocity: Velocity,
    /// The phases at times 0, `phase_interval`, twice that, and so on.
    phases: Vec<Vec<StateCell>>,
    phase_interval: u64,
    /// The zones of influence of all phases, each moved back by the drift.
    zone: HashSet<Cell>,
    zone_rect: Rect,
}

impl Orbit {
    fn new(simulator: &mut Simulator, shape: &[StateCell], cycle: Cycle, kept_cells: u64) -> Result<Self, Error> {
        let velocity = Velocity::new(cycle.dx, cycle.dy, cycle.period);
        let phase_interval = cycle.period.saturating_mul(shape.len() as u64).div_ceil(kept_cells);
        let mut phases = Vec::new();
        let mut envelope = HashSet::default();
        let mut phase = shape.to_vec();
        for time in 0..cycle.period {
            let (dx, dy) = velocity.drift(time as i64);
            envelope.extend(phase.iter().map(|cell| cell.place.shifted(-dx, -dy)));
            let next = simulator.step(&phase, time)?;
            if time.is_multiple_of(phase_interval) {
                phases.push(phase);
            }
            phase = next;
        }
        let zone: HashSet<Cell> = envelope.into_iter().flat_map(|place| simulator.space.zone(place)).collect();
        let zone_rect = Rect::around(zone.iter().copied());
        Ok(Self { cycle, velocity, phases, phase_interval, zone, zone_rect })
    }

    /// Counts the shape that it is filed under too.
    fn bytes(&self) -> u64 {
        let phases = self.phases.iter().map(|phase| phase.capacity() + 1).sum::<usize>();
        (self.phases[0].len() + phases + self.zone.capacity()) as u64 * CELL_BYTES
    }
}

/// Remembers the orbit of each shape, since ash is mostly the same few.
pub(crate) struct Orbits {
    by_shape: HashMap<Vec<StateCell>, Arc<Orbit>>,
    bytes: u64,
    /// The limit of the whole analysis.
    memory: u64,
}

impl Orbits {
    pub fn new(memory: u64) -> Self {
        Self { by_shape: HashMap::default(), bytes: 0, memory }
    }

    /// The cluster as a component, if it is known to repeat or does so within `max_period` generations.
    pub fn component(
        &mut self,
        simulator: &mut Simulator,
        cluster: &Cluster,
        max_period: u64,
    ) -> Result<Option<Component>, Error> {
        let (shape, corner) = simulator.space.normalized(&cluster.cells);
        let orbit = match self.by_shape.get(&shape) {
            Some(orbit) => orbit.clone(),
            None => {
                let Some(cycle) = Cycle::of(simulator, &shape, max_period, max_spread(cluster.rect))? else {
                    return Ok(None);
                };
                let kept_cells = (budget::ORBIT_PHASES.of(self.memory) / CELL_BYTES).clamp(1, MAX_KEPT_CELLS);
                let orbit = Arc::new(Orbit::new(simulator, &shape, cycle, kept_cells)?);
                self.remember(shape, orbit.clone())?;
                orbit
            }
        };
        Ok(Some(Component { orbit, corner, cluster: cluster.clone() }))
    }

    /// When the share of memory is used up, forgets the orbits that no component has.
    fn remember(&mut self, shape: Vec<StateCell>, orbit: Arc<Orbit>) -> Result<(), Error> {
        let share = budget::ORBITS.of(self.memory);
        self.bytes += orbit.bytes();
        self.by_shape.insert(shape, orbit);
        if self.bytes > share {
            self.by_shape.retain(|_, orbit| Arc::strong_count(orbit) > 1);
            self.bytes = self.by_shape.values().map(|orbit| orbit.bytes()).sum();
        }
        if self.bytes > share { Err(Error::OutOfMemory { limit: self.memory }) } else { Ok(()) }
    }
}

/// An orbit at a place. Its times count from the moment at which it was found.
#[derive(Debug, Clone)]
pub(crate) struct Component {
    orbit: Arc<Orbit>,
    corner: Cell,
    /// The cells at time 0.
    pub cluster: Cluster,
}

impl Component {
    pub fn cycle(&self) -> &Cycle {
        &self.orbit.cycle
    }

    pub fn velocity(&self) -> Velocity {
        self.orbit.velocity
    }

    pub fn moves(&self) -> bool {
        self.velocity() != Velocity::STILL
    }

    /// What it has in common with just those components that are it, moved by a multiple of `step`.
    pub fn lane(&self, step: Cell) -> impl Hash + Eq + use<> {
        let [x, y, dx, dy] = [self.corner.x, self.corner.y, step.x, step.y].map(i128::from);
        let steps = if dx == 0 { y.div_euclid(dy) } else { x.div_euclid(dx) };
        (Arc::as_ptr(&self.orbit).addr(), x - steps * dx, y - steps * dy)
    }

    /// Every place that it ever affects, as seen by someone who drifts with it.
    pub fn zone(&self) -> impl Iterator<Item = Cell> {
        self.orbit.zone.iter().map(|place| place.shifted(self.corner.x, self.corner.y))
    }

    /// The rectangle around [`zone`](Self::zone).
    pub fn zone_rect(&self) -> Rect {
        self.orbit.zone_rect.shifted(self.corner.x, self.corner.y)
    }

    /// Whether `place` is in the zone, as that has drifted by `time`.
    pub fn may_affect(&self, place: Cell, time: i64) -> bool {
        let (dx, dy) = self.velocity().drift(time);
        self.orbit.zone.contains(&place.shifted(-self.corner.x - dx, -self.corner.y - dy))
    }

    pub fn cells_at(&self, simulator: &mut Simulator, time: i64) -> Result<Vec<StateCell>, Error> {
        let Orbit { cycle, phases, phase_interval, .. } = &*self.orbit;
        let periods = time.div_euclid(cycle.period as i64);
        let phase = time.rem_euclid(cycle.period as i64) as u64;
        let (dx, dy) = (self.corner.x + periods * cycle.dx, self.corner.y + periods * cycle.dy);
        let kept_index = phase / phase_interval;
        let kept = all_shifted(&phases[kept_index as usize], dx, dy);
        (kept_index * phase_interval..phase).try_fold(kept, |cells, time| simulator.step(&cells, time))
    }

    pub fn shifted(&self, dx: i64, dy: i64) -> Self {
        let cluster = Cluster::new(all_shifted(&self.cluster.cells, dx, dy));
        Self { orbit: self.orbit.clone(), corner: self.corner.shifted(dx, dy), cluster }
    }

    pub fn into_part(self) -> Part {
        (self.cluster.cells, self.orbit.cycle.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Limits;
    use crate::analysis::simulation::Space;
    use crate::{Control, Resources};

    #[test]
    fn orbits_keep_to_their_share_of_the_memory() {
        let everything_lasts = Space::new("B/S012345678".parse().unwrap(), false);
        let control = &Control::default();
        let simulator = &mut Simulator::new(everything_lasts, &Resources::default(), Limits::default(), control);
        let mut orbits = Orbits::new(256 << 10);
        let mut row = |length| {
            let cells = (0..length).map(|x| StateCell { place: Cell::new(x, 0), state: 1 }).collect();
            orbits.component(simulator, &Cluster::new(cells), 1)
        };
        assert!((1..60).all(|length| row(length).is_ok()), "orbits that are let go free their memory");
        let all_held = (1..60).map(row).collect::<Result<Vec<_>, _>>();
        assert_eq!(all_held.err(), Some(Error::OutOfMemory { limit: 256 << 10 }));
    }
}
