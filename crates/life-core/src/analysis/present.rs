//! Counts the objects that a pattern holds now, whatever will become of them.
//!
//! An object is a group of cells that would repeat if it were alone. Groups are tried from the likeliest on: each
//! cluster, then clusters that lie near each other, then the isolated pieces of a cluster.

use ahash::{HashMap, HashSet};

use super::simulation::{
    Cluster, Component, Footprint, Orbits, Part, Partition, RectTree, Simulator, StateCell, clusters, connected_pieces,
};
use super::{Object, Position};
use crate::{Bounds, Cell, Error};

/// The longest period that is looked for.
const MAX_PERIOD: u64 = 256;
/// The distances, in units of the rule's range, at which clusters are tried as one object.
const GAPS: [i64; 4] = [3, 5, 8, 12];
/// Cells that are in no object are one active region if they are this near.
const ACTIVE_GAP: i64 = 8;
/// The longest period of an object that lies in one cluster with other cells.
const MAX_PERIOD_OF_PIECE: u64 = 16;
/// A piece with more than this many smaller ones around it is tried only on its own.
const MAX_SPARKS_TRIED: usize = 5;

/// What a pattern holds at one generation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PresentCensus {
    /// The still lifes, oscillators and spaceships, as in [`Fate::Settles`](super::Fate::Settles).
    pub objects: Vec<(Object, u64)>,
    /// For each kind, where its objects lie. Empty unless that was asked for.
    pub positions: Vec<Vec<Position>>,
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

/// Sorts cells into the parts that repeat, and the active regions.
pub(super) fn sort(simulator: &mut Simulator, cells: &[StateCell]) -> Result<(Vec<Part>, Vec<ActiveRegion>), Error> {
    let mut sorter = Sorter {
        orbits: Orbits::new(simulator.memory()),
        max_period: MAX_PERIOD.min(simulator.limits.generations),
        active_shapes: HashSet::default(),
        objects: Vec::new(),
        active: Vec::new(),
    };
    for cluster in clusters(simulator, cells)? {
        match sorter.component(simulator, &cluster, sorter.max_period)? {
            Some(component) => sorter.objects.push(Some(component)),
            None => sorter.active.push(cluster),
        }
    }
    for gap in GAPS {
        sorter.join_within(simulator, gap * simulator.space.range)?;
    }
    sorter.take_isolated_pieces(simulator)?;
    let live = |mut cluster: Cluster| {
        cluster.cells.retain(|cell| !simulator.space.is_boundary(cell.state));
        (!cluster.cells.is_empty()).then(|| Cluster::new(cluster.cells))
    };
    let regions =
        groups_within(sorter.active.into_iter().filter_map(live).collect(), ACTIVE_GAP * simulator.space.range);
    let region =
        |cluster: Cluster| ActiveRegion { bounds: cluster.rect.to_bounds(), population: cluster.cells.len() as u64 };
    let mut active: Vec<ActiveRegion> = regions.iter().map(|group| region(joined(group))).collect();
    active.sort_by_key(|region| std::cmp::Reverse(region.population));
    Ok((sorter.objects.into_iter().flatten().map(Component::into_part).collect(), active))
}

/// Sorts cells into objects and active clusters.
struct Sorter {
    orbits: Orbits,
    max_period: u64,
    /// Those that did not repeat. No later search is for a longer period.
    active_shapes: HashSet<Vec<StateCell>>,
    /// `None` where one turned out to be part of a larger object.
    objects: Vec<Option<Component>>,
    active: Vec<Cluster>,
}

impl Sorter {
    fn component(
        &mut self,
        simulator: &mut Simulator,
        cluster: &Cluster,
        max_period: u64,
    ) -> Result<Option<Component>, Error> {
        let (shape, _) = simulator.space.normalized(&cluster.cells);
        if self.active_shapes.contains(&shape) {
            return Ok(None);
        }
        let component = self.orbits.component(simulator, cluster, max_period)?;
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
            if let Some(component) = self.component(simulator, &alone, self.max_period)? {
                self.objects.push(Some(component));
                continue;
            }
            let near = |cluster: &Cluster| Some(tree.as_ref()?.search(|rect| rect.distance(cluster.rect) <= gap));
            let mut neighbors: Vec<usize> = group.iter().filter_map(near).flatten().collect();
            neighbors.sort_unstable();
            neighbors.dedup();
            let supports = neighbors.iter().filter_map(|&index| self.objects[index].as_ref().filter(|it| !it.moves()));
            let supported = joined(supports.map(|support| &support.cluster).chain([&alone]));
            match self.component(simulator, &supported, self.max_period)? {
                Some(component) => {
                    neighbors.into_iter().for_each(|index| drop(self.objects[index].take_if(|it| !it.moves())));
                    self.objects.push(Some(component));
                }
                None => self.active.extend(group),
            }
        }
        Ok(())
    }

    /// Finds the objects that lie in one cluster with other cells, and are isolated as `find` has it: like a row of
    /// blinkers that leads up to its puffer, or two gliders that are about to meet.
    fn take_isolated_pieces(&mut self, simulator: &mut Simulator) -> Result<(), Error> {
        for cluster in std::mem::take(&mut self.active) {
            let mut pieces = connected_pieces(simulator, &cluster.cells)?;
            if pieces.len() == 1 {
                self.active.push(cluster);
                continue;
            }
            pieces.sort_by_key(|piece| std::cmp::Reverse(piece.cells.len()));
            let states: HashMap<Cell, u8> = cluster.cells.iter().map(|cell| (cell.place, cell.state)).collect();
            let tree = tree_of(&pieces);
            let mut is_taken = vec![false; pieces.len()];
            for (index, piece) in pieces.iter().enumerate() {
                if is_taken[index] {
                    continue;
                }
                let is_near = |rect| piece.rect.distance(rect) <= 2 * simulator.space.range;
                let mut sparks = tree.as_ref().map_or_else(Vec::new, |tree| tree.search(is_near));
                sparks.retain(|&other| other > index && !is_taken[other]);
                for group in with_sparks(index, &sparks) {
                    let candidate = joined(group.iter().map(|&member| &pieces[member]));
                    if let Some(object) = self.isolated(simulator, &candidate, &states)? {
                        self.objects.push(Some(object));
                        group.into_iter().for_each(|member| is_taken[member] = true);
                        break;
                    }
                }
            }
            self.active.extend(pieces.into_iter().zip(is_taken).filter(|(_, taken)| !taken).map(|(piece, _)| piece));
        }
        Ok(())
    }

    /// The cells as an object, if they repeat alone and are isolated among these `states`.
    fn isolated(
        &mut self,
        simulator: &mut Simulator,
        cluster: &Cluster,
        states: &HashMap<Cell, u8>,
    ) -> Result<Option<Component>, Error> {
        let footprint = Footprint::new(simulator, cluster.cells.iter().copied())?;
        let state_at = |place| states.get(&place).copied().unwrap_or(0);
        if footprint.next.is_empty() || !footprint.is_isolated(simulator, state_at)? {
            return Ok(None);
        }
        self.component(simulator, cluster, self.max_period.min(MAX_PERIOD_OF_PIECE))
    }
}

/// A piece alone, and then with one or two of the smaller ones around it, as a spaceship has its sparks.
fn with_sparks(piece: usize, sparks: &[usize]) -> Vec<Vec<usize>> {
    let mut groups = vec![vec![piece]];
    if sparks.len() <= MAX_SPARKS_TRIED {
        for (count, &spark) in sparks.iter().enumerate() {
            groups.push(vec![piece, spark]);
            groups.extend(sparks[..count].iter().map(|&second| vec![piece, spark, second]));
        }
    }
    groups
}

fn tree_of(clusters: &[Cluster]) -> Option<RectTree> {
    RectTree::new(&mut clusters.iter().map(|cluster| cluster.rect).enumerate().collect::<Vec<_>>())
}

/// Groups the clusters that are linked by distances of at most `gap`.
pub(super) fn groups_within(clusters: Vec<Cluster>, gap: i64) -> Vec<Vec<Cluster>> {
    let mut groups = Partition::new(clusters.len());
    if let Some(tree) = tree_of(&clusters) {
        for (index, cluster) in clusters.iter().enumerate() {
            tree.search(|rect| rect.distance(cluster.rect) <= gap)
                .into_iter()
                .for_each(|near| groups.join(index, near));
        }
    }
    groups.groups(clusters)
}

pub(super) fn joined<'a>(clusters: impl IntoIterator<Item = &'a Cluster>) -> Cluster {
    Cluster::new(clusters.into_iter().flat_map(|cluster| &cluster.cells).copied().collect())
}
