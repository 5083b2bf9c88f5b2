//! Counts a pattern's cells: in all, and under each dot of a viewport.

use super::Pattern;
use super::nodes::NodeMap;
use crate::quadtree::{self, NodeId, Quadtree};
use crate::{Int, Viewport};

impl Pattern {
    /// How many cells are occupied.
    pub fn population(&self) -> Int {
        self.0.population.get_or_init(|| self.count_cells()).clone()
    }

    /// How many cells are in an odd state.
    pub(crate) fn odd_population(&self) -> Int {
        if self.0.nodes.has_states() { quadtree::odd_population(&self.0.nodes, self.0.root) } else { self.population() }
    }

    fn count_cells(&self) -> Int {
        let (nodes, root) = (&self.0.nodes, self.0.root);
        if self.is_patched() {
            quadtree::population(nodes, root, |id| self.kept_count(id))
        } else {
            let counts = self.saturating_counts();
            quadtree::population(nodes, root, |id| exact(counts.get(id)))
        }
    }

    /// A node's population, from a table that is made at the first call and kept. A patch's own nodes are not in it.
    fn kept_count(&self, id: NodeId) -> Option<u64> {
        let (whole, id) = if self.is_patched() { self.0.nodes.in_base(id)? } else { (self, id) };
        exact(whole.0.counts.get_or_init(|| whole.saturating_counts()).get(id))
    }

    fn saturating_counts(&self) -> NodeMap<u64> {
        let nodes = self.nodes();
        nodes.fold(|id| nodes.leaf(id).population().into(), |quad| quad.into_iter().fold(0, u64::saturating_add))
    }

    /// The share of occupied cells under each dot, from 0 to 1, row by row from the top.
    ///
    /// A dot with any occupied cell under it is above 0, however sparse.
    pub fn density(&self, viewport: &Viewport) -> Vec<f32> {
        crate::draw::density(&self.0.nodes, self.0.root, viewport, |id| self.kept_count(id))
    }

    /// How many 16×16 squares hold an occupied cell, counting repeats.
    pub(crate) fn occupied_leaves(&self) -> f64 {
        self.nodes().fold(|_| 1.0, |quad| quad.iter().sum()).get(self.root().id)
    }

    /// How many 32×32 squares hold an occupied cell, counting repeats.
    pub(crate) fn occupied_squares(&self) -> f64 {
        // Each node gives its count, and whether it is a leaf.
        let of_branch = |quad: [(f64, bool); 4]| {
            let has_leaves = quad.iter().any(|&(_, is_leaf)| is_leaf);
            (if has_leaves { 1.0 } else { quad.iter().map(|(count, _)| count).sum() }, false)
        };
        self.nodes().fold(|_| (1.0, true), of_branch).get(self.root().id).0
    }
}

/// None for a count that has saturated.
fn exact(count: u64) -> Option<u64> {
    (count < u64::MAX).then_some(count)
}
