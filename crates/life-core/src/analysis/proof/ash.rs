//! Proves that a pattern has settled, by dividing it into components that never disturb each other.

use num_integer::Integer;

use super::encounter::collision;
use crate::analysis::simulation::{
    Cluster, Component, Cycle, Orbits, Overlaps, Part, Simulator, StateCell, Velocity, clusters, pattern_of,
};
use crate::{Error, Pattern};

/// A settled pattern. From time 0 on, it is exactly the sum of its components.
#[derive(Debug, Default)]
pub(super) struct Ash {
    pub(super) components: Vec<Component>,
}

impl Ash {
    /// The cells as ash, if they can be shown to have settled with no period over `max_period`.
    pub(super) fn of(
        simulator: &mut Simulator,
        orbits: &mut Orbits,
        cells: &[StateCell],
        max_period: u64,
    ) -> Result<Option<Self>, Error> {
        let clusters = clusters(simulator, cells)?;
        Self::of_clusters(simulator, orbits, clusters, max_period)
    }

    /// The same, from any first guess at the components. Clusters are joined as needed, but never split.
    pub(super) fn of_clusters(
        simulator: &mut Simulator,
        orbits: &mut Orbits,
        mut pending: Vec<Cluster>,
        max_period: u64,
    ) -> Result<Option<Self>, Error> {
        let mut ash = Self::default();
        loop {
            while let Some(mut cluster) = pending.pop() {
                simulator.poll()?;
                if let Some(component) = orbits.component(simulator, &cluster, max_period)? {
                    ash.components.push(component);
                } else if ash.widen(&mut cluster, &mut pending) {
                    pending.push(cluster);
                } else {
                    return Ok(None);
                }
            }
            pending = ash.take_touching(simulator)?;
            if pending.is_empty() {
                match collision(simulator, &ash.components, 0)? {
                    None => return Ok(Some(ash)),
                    Some(collision) if collision.time as u64 > max_period => return Ok(None),
                    // The collision may be part of an oscillator, like a glider's with a reflector.
                    Some(collision) => pending.push(ash.take_pair(collision.components)),
                }
            }
        }
    }

    /// What the components add up to at `time`, which may be negative.
    pub fn pattern_at(&self, simulator: &mut Simulator, time: i64) -> Result<Pattern, Error> {
        let mut cells = Vec::new();
        for component in &self.components {
            cells.extend(component.cells_at(simulator, time)?);
        }
        Ok(pattern_of(&cells))
    }

    /// The velocity of all the components, if they share one.
    fn velocity(&self) -> Option<Velocity> {
        let velocity = self.components.first()?.velocity();
        self.components.iter().all(|component| component.velocity() == velocity).then_some(velocity)
    }

    /// The cycle of the ash as a whole, if its components have one velocity and its period fits 63 bits.
    pub fn common_cycle(&self) -> Option<Cycle> {
        let velocity = self.velocity()?;
        let mut periods = self.components.iter().map(|component| component.cycle().period as i64);
        let period = periods.try_fold(1_i64, |common, own| (common / common.gcd(&own)).checked_mul(own))?;
        let (dx, dy) = velocity.drift(period);
        Some(Cycle { period: period as u64, dx, dy, population: None })
    }

    /// The cells and cycle of each component.
    pub fn parts(self) -> impl Iterator<Item = Part> {
        self.components.into_iter().map(Component::into_part)
    }

    /// Adds its nearest neighbors to a cluster that does not repeat alone. False if nothing is left to add.
    fn widen(&mut self, cluster: &mut Cluster, pending: &mut Vec<Cluster>) -> bool {
        let others = pending.iter().chain(self.components.iter().map(|component| &component.cluster));
        let Some(distance) = cluster.next_distance(others.map(|other| other.rect)) else { return false };
        let rect = cluster.rect;
        let is_near = |other: &Cluster| rect.distance(other.rect) <= distance;
        pending.extract_if(.., |other| is_near(other)).for_each(|other| cluster.absorb(other));
        self.components.extract_if(.., |other| is_near(&other.cluster)).for_each(|other| cluster.absorb(other.cluster));
        true
    }

    /// Removes the components that share a velocity and whose zones overlap, and returns each such set as one cluster.
    fn take_touching(&mut self, simulator: &mut Simulator) -> Result<Vec<Cluster>, Error> {
        let groups = touching_groups(simulator, std::mem::take(&mut self.components))?;
        let (alone, touching): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.len() == 1);
        self.components.extend(alone.into_iter().flatten());
        Ok(touching.into_iter().map(merged).collect())
    }

    fn take_pair(&mut self, [first, second]: [usize; 2]) -> Cluster {
        // The later one goes first, so that the index of the other still holds.
        merged([first.max(second), first.min(second)].map(|index| self.components.swap_remove(index)))
    }
}

/// Groups the components that share a velocity and whose zones overlap.
pub(super) fn touching_groups(
    simulator: &mut Simulator,
    components: Vec<Component>,
) -> Result<Vec<Vec<Component>>, Error> {
    let mut overlaps = Overlaps::new(components.len());
    for (index, component) in components.iter().enumerate() {
        simulator.poll()?;
        component.zone().for_each(|place| overlaps.cover((component.velocity(), place), index));
    }
    Ok(overlaps.owners.groups(components))
}

fn merged(components: impl IntoIterator<Item = Component>) -> Cluster {
    Cluster::new(components.into_iter().flat_map(|component| component.cluster.cells).collect())
}
