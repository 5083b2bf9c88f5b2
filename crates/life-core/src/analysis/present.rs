//! Counts the objects that a pattern holds now, whatever will become of them.
//!
//! An object is a group of cells that would repeat if it were alone. Groups are tried from the likeliest on: each
//! cluster, then clusters that lie near each other, then the undisturbed pieces of a cluster.

use ahash::{HashMap, HashSet};

use super::proof::{Component, Orbits};
use super::simulation::{Cluster, LiveCell, Partition, RectTree, Simulator, clusters, connected_pieces, sorted};
use super::{Limits, Object, objects};
use crate::{Bounds, Cell, Error};

/// The longest period that is looked for.
const MAX_PERIOD: u64 = 256;
/// The distances, in units of the rule's range, at which clusters are tried as one object.
const GAPS: [i64; 4] = [3, 5, 8, 12];
/// Cells that are in no object are one active region if they are this near.
const ACTIVE_GAP: i64 = 8;
/// A piece of a cluster is an object if it repeats within this many generations, and is left alone for as long.
const PIECE_GENERATIONS: u64 = 4;

/// What a pattern holds at one generation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PresentCensus {
    /// The still lifes, oscillators and spaceships, as in [`Census::Settled`](super::Census::Settled).
    pub objects: Vec<(Object, u64)>,
    /// All other cells, in the regions where they lie together, the most populous first.
    pub active: Vec<ActiveRegion>,
}

/// Cells that are in no object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ActiveRegion {
    /// The rectangle around them.
    pub bounds: Bounds,
    /// How many they are.
    pub population: u64,
}

pub(super) fn census(simulator: &mut Simulator, cells: &[LiveCell], limits: &Limits) -> Result<PresentCensus, Error> {
    let mut sorter = Sorter {
        orbits: Orbits::new(limits.options.memory),
        max_period: MAX_PERIOD.min(limits.generations),
        active_shapes: HashSet::default(),
        objects: Vec::new(),
        active: Vec::new(),
    };
    for cluster in clusters(simulator, cells)? {
        match sorter.component(simulator, &cluster)? {
            Some(component) => sorter.objects.push(Some(component)),
            None => sorter.active.push(cluster),
        }
    }
    for gap in GAPS {
        sorter.join_within(simulator, gap * simulator.space.range)?;
    }
    sorter.take_undisturbed_pieces(simulator)?;
    let regions = groups_within(sorter.active, ACTIVE_GAP * simulator.space.range);
    let region =
        |cluster: Cluster| ActiveRegion { bounds: cluster.rect.to_bounds(), population: cluster.cells.len() as u64 };
    let mut active: Vec<ActiveRegion> = regions.iter().map(|group| region(joined(group))).collect();
    active.sort_by_key(|region| std::cmp::Reverse(region.population));
    let objects = objects::tally(simulator, sorter.objects.into_iter().flatten().map(Component::into_part))?;
    Ok(PresentCensus { objects, active })
}

/// Sorts cells into objects and active clusters.
struct Sorter {
    orbits: Orbits,
    max_period: u64,
    /// Those that are known not to repeat.
    active_shapes: HashSet<Vec<LiveCell>>,
    /// `None` where one turned out to be part of a larger object.
    objects: Vec<Option<Component>>,
    active: Vec<Cluster>,
}

impl Sorter {
    fn component(&mut self, simulator: &mut Simulator, cluster: &Cluster) -> Result<Option<Component>, Error> {
        let (shape, _) = simulator.space.normalized(&cluster.cells);
        if self.active_shapes.contains(&shape) {
            return Ok(None);
        }
        let component = self.orbits.component(simulator, cluster, self.max_period)?;
        if component.is_none() {
            self.active_shapes.insert(shape);
        }
        Ok(component)
    }

    /// Tries active clusters within `gap` of each other as one object: first alone, and then with the objects that are
    /// as near, as a shuttle needs its blocks.
    fn join_within(&mut self, simulator: &mut Simulator, gap: i64) -> Result<(), Error> {
        let rect_of = |(index, object): (usize, &Option<Component>)| Some((index, object.as_ref()?.cluster.rect));
        let tree = RectTree::new(&mut self.objects.iter().enumerate().filter_map(rect_of).collect::<Vec<_>>());
        for group in groups_within(std::mem::take(&mut self.active), gap) {
            let alone = joined(&group);
            if let Some(component) = self.component(simulator, &alone)? {
                self.objects.push(Some(component));
                continue;
            }
            let near = |cluster: &Cluster| Some(tree.as_ref()?.search(|rect| rect.distance(cluster.rect) <= gap));
            let mut neighbors: Vec<usize> = group.iter().filter_map(near).flatten().collect();
            neighbors.sort_unstable();
            neighbors.dedup();
            let supports = neighbors.iter().filter_map(|&index| self.objects[index].as_ref().filter(|it| !it.moves()));
            let supported = joined(supports.map(|support| &support.cluster).chain([&alone]));
            match self.component(simulator, &supported)? {
                Some(component) => {
                    neighbors.into_iter().for_each(|index| drop(self.objects[index].take_if(|it| !it.moves())));
                    self.objects.push(Some(component));
                }
                None => self.active.extend(group),
            }
        }
        Ok(())
    }

    /// Finds objects that lie close to active cells, like a row of blinkers that leads up to its puffer.
    fn take_undisturbed_pieces(&mut self, simulator: &mut Simulator) -> Result<(), Error> {
        for cluster in std::mem::take(&mut self.active) {
            let pieces = connected_pieces(simulator, &cluster.cells)?;
            if pieces.len() == 1 {
                self.active.push(cluster);
                continue;
            }
            let future = future_of(simulator, &cluster.cells)?;
            for piece in pieces {
                match self.orbits.component(simulator, &piece, PIECE_GENERATIONS)? {
                    Some(object) if is_left_alone(simulator, &object, &future)? => self.objects.push(Some(object)),
                    _ => self.active.push(piece),
                }
            }
        }
        Ok(())
    }
}

/// The states at each of the next few generations.
fn future_of(simulator: &mut Simulator, cells: &[LiveCell]) -> Result<Vec<HashMap<Cell, u8>>, Error> {
    let mut phase = cells.to_vec();
    let mut future = Vec::new();
    for time in 0..PIECE_GENERATIONS {
        phase = simulator.step(&phase, time)?;
        future.push(phase.iter().map(|cell| (cell.place, cell.state)).collect());
    }
    Ok(future)
}

/// Whether the future shows the object's own cells and no others next to them.
fn is_left_alone(simulator: &mut Simulator, object: &Component, future: &[HashMap<Cell, u8>]) -> Result<bool, Error> {
    for (states, time) in future.iter().zip(1..) {
        let own = sorted(object.cells_at(simulator, time)?);
        let zone: HashSet<Cell> = own.iter().flat_map(|cell| simulator.space.zone(cell.place)).collect();
        if sorted(zone.into_iter().filter_map(|place| Some(LiveCell { place, state: *states.get(&place)? }))) != own {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Groups the clusters that are linked by distances of at most `gap`.
fn groups_within(clusters: Vec<Cluster>, gap: i64) -> Vec<Vec<Cluster>> {
    let mut groups = Partition::new(clusters.len());
    if let Some(tree) = RectTree::new(&mut clusters.iter().map(|cluster| cluster.rect).enumerate().collect::<Vec<_>>())
    {
        for (index, cluster) in clusters.iter().enumerate() {
            tree.search(|rect| rect.distance(cluster.rect) <= gap)
                .into_iter()
                .for_each(|near| groups.join(index, near));
        }
    }
    groups.groups(clusters)
}

fn joined<'a>(clusters: impl IntoIterator<Item = &'a Cluster>) -> Cluster {
    Cluster::new(clusters.into_iter().flat_map(|cluster| &cluster.cells).copied().collect())
}
