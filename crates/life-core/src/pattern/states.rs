//! Reads, counts and replaces the states of a pattern's cells.

use std::collections::BTreeMap;

use super::forest::Forest;
use super::nodes::{NodeMap, Nodes};
use super::{Pattern, PatternBuilder, unlimited};
use crate::quadtree::{NodeId, Quadtree, StateLeaf};
use crate::{Cell, Int, Viewport};

impl Pattern {
    /// The pattern of these cells and their states. [`PatternBuilder`] keeps to a memory limit.
    pub fn from_states(cells: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        PatternBuilder::unlimited(|builder| {
            cells.into_iter().try_for_each(|(cell, state)| builder.add_states(cell.x, cell.y, &[state]))
        })
    }

    /// The state of the cell at `(x, y)`.
    pub fn state(&self, x: &Int, y: &Int) -> u8 {
        self.draw(&Viewport { left: x.clone(), top: y.clone(), scale: 0, width: 1, height: 1 }).state(0, 0)
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        if !self.0.nodes.has_states() {
            return u8::from(!self.is_empty());
        }
        self.nodes().states.iter().map(StateLeaf::highest_state).max().unwrap_or(1)
    }

    /// The same as comparing with [`highest_state`](Self::highest_state), but seldom has to flatten a patch.
    pub(crate) fn has_state_above(&self, state: u8) -> bool {
        let nodes = &self.0.nodes;
        let base_leaves = nodes.base.iter().flat_map(|base| &base.nodes().states);
        let may_have = state == 0 || nodes.states.iter().chain(base_leaves).any(|leaf| leaf.highest_state() > state);
        may_have && self.highest_state() > state
    }

    /// How many cells there are in each state that occurs, but for 0.
    pub fn state_counts(&self) -> BTreeMap<u8, Int> {
        if self.highest_state() <= 1 {
            return (!self.is_empty()).then(|| (1, self.population())).into_iter().collect();
        }
        let occurrences = occurrences(self.nodes(), self.root().id);
        let mut counts = BTreeMap::<u8, Int>::new();
        for (index, leaf) in self.nodes().states.iter().enumerate().skip(1) {
            let mut in_leaf = [0_u32; 256];
            leaf.cells().iter().for_each(|&state| in_leaf[usize::from(state)] += 1);
            let copies = occurrences.get(NodeId::leaf(index));
            for (state, count) in (0..=u8::MAX).zip(in_leaf).skip(1).filter(|&(_, count)| count > 0) {
                *counts.entry(state).or_default() += &copies * count;
            }
        }
        counts
    }

    /// The pattern in which each occupied cell has the state `new_state(state)`. Empty cells stay empty.
    pub fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        if !self.0.nodes.has_states() && new_state(1) == 1 {
            return self.clone();
        }
        let mut new_states = [0; 256];
        (1..=self.highest_state()).for_each(|state| new_states[usize::from(state)] = new_state(state));
        let add_leaf = |forest: &mut Forest, id| {
            let old = self.nodes().states(id);
            forest.add_state_leaf(&StateLeaf::from_fn(|x, y| new_states[usize::from(old.rows[y][x])]))
        };
        unlimited(|memory| {
            let mut forest = Forest::new(memory);
            let root = forest.add_mapped(self, add_leaf)?;
            Ok(forest.into_pattern(root))
        })
    }
}

/// At how many places on the plane each node stands.
fn occurrences(nodes: &Nodes, root: NodeId) -> NodeMap<Int> {
    let mut occurrences = NodeMap::<Int>::new(nodes);
    *occurrences.get_mut(root) += 1;
    // Parents come after their children, so each count is complete before it is passed down.
    for (index, quad) in nodes.branches.iter().enumerate().rev() {
        let copies = std::mem::take(occurrences.get_mut(NodeId::branch(index)));
        quad.iter().filter(|child| !child.is_empty()).for_each(|&child| *occurrences.get_mut(child) += &copies);
    }
    occurrences
}
