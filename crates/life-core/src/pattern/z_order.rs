//! Builds the upper levels of a tree from nodes and their places, by sorting so that siblings lie side by side.

use super::Pattern;
use super::combine::{Combination, Operation};
use super::forest::Forest;
use crate::Error;
use crate::quadtree::{EMPTY_QUAD, NodeId, Root};

/// How many squares become nodes together.
pub(super) const BATCH: usize = 64;
/// An index over more branches than this no longer fits the cache.
const BRANCHES_IN_CACHE: usize = 4096;

/// A square's column and row: the coordinates of its cells, divided by its side.
pub(super) type Place = (i64, i64);

/// Nodes of one level, each with its place.
#[derive(Debug)]
pub(super) struct Layer {
    level: u32,
    /// Under their Z order, which interleaves the bits of column and row. A place may come more than once.
    nodes: Vec<(u128, NodeId)>,
    /// The binary digits, with the sign, that every place so far fits in.
    place_bits: u32,
}

impl Layer {
    pub(super) fn new(level: u32) -> Self {
        Self { level, nodes: Vec::new(), place_bits: 1 }
    }

    /// With the half again that sorting needs.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) / 2 * 3
    }

    /// The node must not be empty. Its cells go over those of earlier nodes at the same place.
    pub(super) fn push(&mut self, (column, row): Place, id: NodeId) {
        let magnitude = (column ^ column >> 63) | (row ^ row >> 63);
        self.place_bits = self.place_bits.max(i64::BITS + 1 - magnitude.leading_zeros());
        self.nodes.push((spread(column) | spread(row) << 1, id));
    }

    pub(super) fn into_pattern(mut self, mut forest: Forest) -> Result<Pattern, Error> {
        // Flipping both signs turns two's complement into an offset from the root's corner.
        let mask = (1 << (2 * self.place_bits)) - 1;
        let signs = 0b11 << (2 * self.place_bits - 2);
        self.nodes.iter_mut().for_each(|(order, _)| *order = *order & mask ^ signs);
        self.nodes.sort_by_key(|&(order, _)| order);

        self.merge_repeats(&mut forest)?;
        for _ in 0..self.place_bits {
            // Only trimming the root comes back to a level, and the root's level has few nodes.
            if self.nodes.len() > BRANCHES_IN_CACHE {
                forest.forget_branches();
            }
            self.join_siblings(&mut forest)?;
        }
        let id = self.nodes.first().map_or(NodeId::EMPTY, |&(_, id)| id);
        drop(self.nodes);
        Ok(forest.into_pattern(Root { id, level: self.level + self.place_bits }))
    }

    /// Leaves one node for each place.
    fn merge_repeats(&mut self, forest: &mut Forest) -> Result<(), Error> {
        let mut kept = 0;
        for index in 0..self.nodes.len() {
            let (order, id) = self.nodes[index];
            match self.nodes[..kept].last_mut() {
                Some((last_order, merged)) if *last_order == order => {
                    *merged = Combination::new(Operation::Union).apply(forest, *merged, id)?;
                    forest.check_memory(self.bytes())?;
                }
                _ => {
                    self.nodes[kept] = (order, id);
                    kept += 1;
                }
            }
        }
        self.nodes.truncate(kept);
        Ok(())
    }

    /// Replaces the nodes by their parents.
    fn join_siblings(&mut self, forest: &mut Forest) -> Result<(), Error> {
        let (mut read, mut written) = (0, 0);
        let (mut orders, mut quads) = (Vec::new(), Vec::new());
        while read < self.nodes.len() {
            for siblings in self.nodes[read..].chunk_by(|a, b| a.0 >> 2 == b.0 >> 2).take(BATCH) {
                let mut quad = EMPTY_QUAD;
                siblings.iter().for_each(|&(order, id)| quad[order as usize & 3] = id);
                orders.push(siblings[0].0 >> 2);
                quads.push(quad);
                read += siblings.len();
            }
            for parent in orders.drain(..).zip(forest.add_branches(&quads)) {
                self.nodes[written] = parent;
                written += 1;
            }
            quads.clear();
            forest.check_memory(self.bytes())?;
        }
        self.nodes.truncate(written);
        Ok(())
    }
}

/// Moves bit `i` to bit `2 * i`.
pub(super) fn spread(value: i64) -> u128 {
    // Each mask keeps the lower half of every group of `2 * shift` bits.
    [32, 16, 8, 4, 2, 1]
        .into_iter()
        .fold(u128::from(value as u64), |bits, shift| (bits | bits << shift) & (u128::MAX / ((1 << shift) + 1)))
}
