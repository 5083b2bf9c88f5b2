//! Gathers cells that lie together.

use ahash::HashMap;

use super::Simulator;
use super::cells::{StateCell, rect_around};
use super::partition::{Overlaps, Partition};
use crate::geometry::Rect;
use crate::{Cell, Error};

/// Cells with the rectangle around them.
#[derive(Debug, Clone)]
pub(crate) struct Cluster {
    pub cells: Vec<StateCell>,
    pub rect: Rect,
}

impl Cluster {
    pub fn new(cells: Vec<StateCell>) -> Self {
        Self { rect: rect_around(&cells), cells }
    }

    pub fn absorb(&mut self, other: Self) {
        self.cells.extend(other.cells);
        self.rect = self.rect.joined(other.rect);
    }

    /// How far to look for more cells when these do not repeat alone: to the nearest of `others` at least, and
    /// further as the cluster grows, so that it takes in everything within a few dozen tries.
    pub fn next_distance(&self, others: impl Iterator<Item = Rect>) -> Option<i64> {
        let nearest = others.map(|rect| self.rect.distance(rect)).min()?;
        Some(nearest.max(self.rect.extent() / 4))
    }
}

/// Splits cells into the smallest clusters that cannot affect each other's next generation.
pub(crate) fn clusters(simulator: &mut Simulator, cells: &[StateCell]) -> Result<Vec<Cluster>, Error> {
    let mut overlaps = Overlaps::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        simulator.poll_at(index)?;
        simulator.space.zone(cell.place).for_each(|place| overlaps.cover(place, index));
    }
    Ok(overlaps.owners.groups(cells.iter().copied()).into_iter().map(Cluster::new).collect())
}

/// Splits cells into the smallest pieces that have no neighbors in each other.
pub(crate) fn connected_pieces(simulator: &mut Simulator, cells: &[StateCell]) -> Result<Vec<Cluster>, Error> {
    let index_at: HashMap<Cell, usize> = cells.iter().map(|cell| cell.place).zip(0..).collect();
    let mut pieces = Partition::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        simulator.poll_at(index)?;
        for &neighbor in simulator.space.zone(cell.place).filter_map(|place| index_at.get(&place)) {
            pieces.join(index, neighbor);
        }
    }
    Ok(pieces.groups(cells.iter().copied()).into_iter().map(Cluster::new).collect())
}
