//! Adds one pattern to another, or takes it away, node by node.

use ahash::HashMap;

use super::Pattern;
use super::forest::{Forest, map_bytes};
use crate::Error;
use crate::quadtree::{Leaf, NodeId, Quadtree, Root, StateLeaf};

impl Pattern {
    /// The cells that are occupied in either pattern. Where both are, the state is the other's.
    ///
    /// If the other pattern is small, this costs in proportion to the depth of the tree. It fails rather than use more
    /// than `memory` bytes beside the two patterns.
    pub fn union(&self, other: &Self, memory: u64) -> Result<Self, Error> {
        if self.is_empty() { Ok(other.clone()) } else { self.combined(other, Operation::Union, memory) }
    }

    /// The cells that are occupied in this pattern and empty in the other. It costs as [`union`](Self::union) does.
    pub fn difference(&self, other: &Self, memory: u64) -> Result<Self, Error> {
        self.combined(other, Operation::Difference, memory)
    }

    fn combined(&self, other: &Self, operation: Operation, memory: u64) -> Result<Self, Error> {
        let (mut forest, ours) = Forest::over(self, memory);
        let theirs = forest.add_pattern(other)?;
        let level = ours.level.max(theirs.level);
        let (ours, theirs) = (forest.padded(ours, level), forest.padded(theirs, level));
        let id = Combination::new(operation).apply(&mut forest, ours.id, theirs.id)?;
        if id == ours.id { Ok(self.clone()) } else { forest.into_patched(Root { id, level }) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Union,
    Difference,
}

/// Combines two nodes of one level cell by cell. A node that does not change keeps its id.
pub(super) struct Combination {
    operation: Operation,
    done: HashMap<(NodeId, NodeId), NodeId>,
}

impl Combination {
    pub(super) fn new(operation: Operation) -> Self {
        Self { operation, done: HashMap::default() }
    }

    pub(super) fn apply(&mut self, forest: &mut Forest, ours: NodeId, theirs: NodeId) -> Result<NodeId, Error> {
        if ours.is_empty() && self.operation == Operation::Union {
            return Ok(theirs);
        }
        if ours.is_empty() || theirs.is_empty() {
            return Ok(ours);
        }
        if let Some(&id) = self.done.get(&(ours, theirs)) {
            return Ok(id);
        }
        let id = match ours.is_leaf() {
            true if forest.nodes.has_states() => self.of_states(forest, ours, theirs),
            true => self.of_leaves(forest, ours, theirs),
            false => self.of_branches(forest, ours, theirs)?,
        };
        self.done.insert((ours, theirs), id);
        forest.check_memory(map_bytes(&self.done))?;
        Ok(id)
    }

    fn of_branches(&mut self, forest: &mut Forest, ours: NodeId, theirs: NodeId) -> Result<NodeId, Error> {
        let before = forest.nodes.children(ours);
        let mut after = before;
        for (child, other) in after.iter_mut().zip(forest.nodes.children(theirs)) {
            *child = self.apply(forest, *child, other)?;
        }
        Ok(if after == before { ours } else { forest.add_branch(after) })
    }

    fn of_leaves(&self, forest: &mut Forest, ours: NodeId, theirs: NodeId) -> NodeId {
        let (before, other) = (forest.nodes.leaf(ours), forest.nodes.leaf(theirs));
        let after = Leaf::from_rows(|y| match self.operation {
            Operation::Union => before.rows[y] | other.rows[y],
            Operation::Difference => before.rows[y] & !other.rows[y],
        });
        if after == before { ours } else { forest.add_leaf(after) }
    }

    #[inline(never)] // Keeps leaves of states out of the stack frames of a deep recursion.
    fn of_states(&self, forest: &mut Forest, ours: NodeId, theirs: NodeId) -> NodeId {
        let (before, other) = (forest.nodes.states(ours), forest.nodes.states(theirs));
        let after = StateLeaf::from_fn(|x, y| match (other.rows[y][x], self.operation) {
            (0, _) => before.rows[y][x],
            (state, Operation::Union) => state,
            (_, Operation::Difference) => 0,
        });
        if after == before { ours } else { forest.add_state_leaf(&after) }
    }
}
