//! Storage for a pattern's nodes.

use std::convert::Infallible;

use ahash::HashMap;

use super::Pattern;
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Leaf, NodeId, Quad, Quadtree, StateLeaf};

/// Set in the id of a node that belongs to [`Nodes::base`].
const INHERITED_BIT: u32 = 1 << 30;

/// Nodes with the empty one first, and children before their parents.
///
/// Without a base, they are *flat*: each square is here once. With one they are a *patch*, which holds only the
/// paths from an edit up to the root, and may repeat squares.
#[derive(Debug)]
pub(crate) struct Nodes {
    /// The cells that are not 0.
    pub(crate) leaves: Vec<Leaf>,
    /// One for each leaf, or none if no state is above 1.
    pub(super) states: Vec<StateLeaf>,
    pub(crate) branches: Vec<Quad>,
    /// A flat pattern whose nodes these use as children.
    pub(super) base: Option<Pattern>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self { leaves: vec![Leaf::EMPTY], states: Vec::new(), branches: vec![EMPTY_QUAD], base: None }
    }
}

impl Nodes {
    /// The most that ids can tell apart, beside those of a base.
    pub(super) const LIMIT: usize = INHERITED_BIT as usize;

    /// The id that a patch has for a node of its base.
    pub(super) fn inherited(id: NodeId) -> NodeId {
        if id.is_empty() { id } else { NodeId(id.0 | INHERITED_BIT) }
    }

    /// A copy that takes `room` more nodes of each kind without being copied again.
    pub(super) fn clone_with_room(&self, room: usize) -> Self {
        fn copy<T: Copy>(items: &[T], room: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + room);
            copy.extend_from_slice(items);
            copy
        }
        let (leaves, branches) = (copy(&self.leaves, room), copy(&self.branches, room));
        Self { leaves, states: self.states.clone(), branches, base: self.base.clone() }
    }

    /// The base and its own id for this node, if the node is inherited.
    #[inline]
    pub(super) fn in_base(&self, id: NodeId) -> Option<(&Pattern, NodeId)> {
        let base = self.base.as_ref().filter(|_| id.0 & INHERITED_BIT != 0)?;
        Some((base, NodeId(id.0 & !INHERITED_BIT)))
    }

    /// Without those of the base.
    pub(crate) fn len(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    /// Without those of the base.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.leaves[..]) + size_of_val(&self.states[..]) + size_of_val(&self.branches[..])) as u64
    }

    /// Works out a value for every flat node from those of its children. Empty nodes get the default.
    pub(crate) fn try_fold<T: Copy + Default, E>(
        &self,
        mut value: impl FnMut(Folded<T>) -> Result<T, E>,
    ) -> Result<NodeMap<T>, E> {
        let mut map = NodeMap::new(self);
        for index in 1..self.leaves.len() {
            map.leaves[index] = value(Folded::Leaf(NodeId::leaf(index)))?;
        }
        for (index, quad) in self.branches.iter().enumerate().skip(1) {
            map.branches[index] = value(Folded::Branch(quad.map(|child| map.get(child))))?;
        }
        Ok(map)
    }

    /// As [`try_fold`](Self::try_fold), where nothing can fail.
    pub(super) fn fold<T: Copy + Default>(
        &self,
        of_leaf: impl Fn(NodeId) -> T,
        of_branch: impl Fn([T; 4]) -> T,
    ) -> NodeMap<T> {
        let Ok(map) = self.try_fold::<T, Infallible>(|node| match node {
            Folded::Leaf(id) => Ok(of_leaf(id)),
            Folded::Branch(quad) => Ok(of_branch(quad)),
        });
        map
    }

    /// Appends the nodes under `id` that are not yet in `copies`.
    pub(super) fn copy(
        &mut self,
        tree: &impl Quadtree,
        id: NodeId,
        level: u32,
        copies: &mut HashMap<NodeId, NodeId>,
    ) -> NodeId {
        if id.is_empty() {
            return id;
        }
        if let Some(&copy) = copies.get(&id) {
            return copy;
        }
        let copy = if level > LEAF_LEVEL {
            let quad = tree.children(id).map(|child| self.copy(tree, child, level - 1, copies));
            self.branches.push(quad);
            NodeId::branch(self.branches.len() - 1)
        } else {
            self.copy_leaf(tree, id)
        };
        copies.insert(id, copy);
        copy
    }

    #[inline(never)] // Keeps leaves of states out of the stack frames of a deep recursion.
    fn copy_leaf(&mut self, tree: &impl Quadtree, id: NodeId) -> NodeId {
        if tree.has_states() {
            let states = tree.states(id);
            self.states.resize(self.leaves.len(), StateLeaf::EMPTY);
            self.states.push(states);
            self.leaves.push(states.occupied());
        } else {
            self.leaves.push(tree.leaf(id));
        }
        NodeId::leaf(self.leaves.len() - 1)
    }

    /// Drops the nodes that are not under `root`, in place, and gives the root's new id.
    pub(super) fn retain_tree(&mut self, root: NodeId) -> NodeId {
        let used = self.used_by(root);
        let mut new_ids = NodeMap::new(self);
        let mut kept = 1;
        for index in (1..self.leaves.len()).filter(|&index| used.leaves[index]) {
            self.leaves[kept] = self.leaves[index];
            if !self.states.is_empty() {
                self.states[kept] = self.states[index];
            }
            new_ids.leaves[index] = NodeId::leaf(kept);
            kept += 1;
        }
        self.leaves.truncate(kept);
        self.states.truncate(kept);

        let mut kept = 1;
        for index in (1..self.branches.len()).filter(|&index| used.branches[index]) {
            self.branches[kept] = self.branches[index].map(|child| self.renamed(child, &new_ids));
            new_ids.branches[index] = NodeId::branch(kept);
            kept += 1;
        }
        self.branches.truncate(kept);
        self.renamed(root, &new_ids)
    }

    fn renamed(&self, id: NodeId, new_ids: &NodeMap<NodeId>) -> NodeId {
        if self.in_base(id).is_some() { id } else { new_ids.get(id) }
    }

    fn used_by(&self, root: NodeId) -> NodeMap<bool> {
        let mut used = NodeMap::new(self);
        let mark = |used: &mut NodeMap<bool>, id| {
            if self.in_base(id).is_none() {
                *used.get_mut(id) = true;
            }
        };
        mark(&mut used, root);
        for (index, quad) in self.branches.iter().enumerate().rev() {
            if used.branches[index] {
                quad.iter().for_each(|&child| mark(&mut used, child));
            }
        }
        used
    }
}

impl Quadtree for Nodes {
    #[inline]
    fn children(&self, id: NodeId) -> Quad {
        match self.in_base(id) {
            Some((base, id)) => base.0.nodes.branches[id.index()].map(Self::inherited),
            None => self.branches[id.index()],
        }
    }

    #[inline]
    fn leaf(&self, id: NodeId) -> Leaf {
        match self.in_base(id) {
            Some((base, id)) => base.0.nodes.leaves[id.index()],
            None => self.leaves[id.index()],
        }
    }

    fn has_states(&self) -> bool {
        !self.states.is_empty() || self.base.as_ref().is_some_and(|base| base.0.nodes.has_states())
    }

    fn states(&self, id: NodeId) -> StateLeaf {
        match self.in_base(id) {
            Some((base, id)) => base.0.nodes.states(id),
            None => self.states.get(id.index()).copied().unwrap_or_else(|| self.leaf(id).into()),
        }
    }
}

/// A leaf, or a branch whose children have been replaced by their values.
pub(crate) enum Folded<T> {
    Leaf(NodeId),
    Branch([T; 4]),
}

/// A value for each node of a [`Nodes`].
pub(crate) struct NodeMap<T> {
    leaves: Vec<T>,
    branches: Vec<T>,
}

impl<T: Clone + Default> NodeMap<T> {
    pub(super) fn new(nodes: &Nodes) -> Self {
        Self { leaves: vec![T::default(); nodes.leaves.len()], branches: vec![T::default(); nodes.branches.len()] }
    }

    pub(crate) fn get(&self, id: NodeId) -> T {
        if id.is_leaf() { self.leaves[id.index()].clone() } else { self.branches[id.index()].clone() }
    }

    pub(super) fn get_mut(&mut self, id: NodeId) -> &mut T {
        if id.is_leaf() { &mut self.leaves[id.index()] } else { &mut self.branches[id.index()] }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.leaves[..]) + size_of_val(&self.branches[..])) as u64
    }
}
