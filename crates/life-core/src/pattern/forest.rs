//! Puts new patterns together from nodes, storing each square once and keeping to a memory limit.

use std::convert::Infallible;

use ahash::{HashMap, RandomState};

use super::Pattern;
use super::index::Index;
use super::nodes::{Folded, Nodes};
use crate::Error;
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Leaf, NodeId, Quad, Quadtree, Root, StateLeaf};

/// Each edit copies the patch before it, so a patch past this many nodes is merged into its base.
const LARGEST_PATCH: usize = 1 << 13;
/// A patch is worth having only beside a base that is this many times its size.
const BASE_TO_PATCH: usize = 4;

/// In bytes: the largest base for whose copy room is made ahead.
const LARGEST_RESERVED: u64 = 4 << 20;
/// About the most nodes that a small edit adds.
const NODES_OF_EDIT: usize = 64;

/// [`Nodes`] under construction: asking twice for the same square gives the same id.
#[derive(Debug)]
pub(super) struct Forest {
    pub(super) nodes: Nodes,
    /// The most bytes to use.
    pub(super) memory: u64,
    /// Over `nodes.states` if there are any, and else over `nodes.leaves`.
    leaf_index: Index,
    branch_index: Index,
    hasher: RandomState,
}

impl Forest {
    pub(super) fn new(memory: u64) -> Self {
        let (nodes, leaf_index, branch_index, hasher) = Default::default();
        Self { nodes, memory, leaf_index, branch_index, hasher }
    }

    /// A forest that has the pattern's nodes as its base, without copying them, and the pattern's root in it.
    pub(super) fn over(pattern: &Pattern, memory: u64) -> (Self, Root) {
        let pattern = pattern.0.flat.get().unwrap_or(pattern);
        let (mut forest, mut root) = (Self::new(memory), pattern.0.root);
        if pattern.is_patched() {
            forest.nodes = pattern.0.nodes.clone_with_room(NODES_OF_EDIT);
        } else {
            assert!(pattern.0.nodes.len() < Nodes::LIMIT, "a pattern of 2^30 distinct squares cannot be edited");
            forest.nodes.base = Some(pattern.clone());
            root.id = Nodes::inherited(root.id);
        }
        (forest, root)
    }

    /// Makes room in a forest that is still empty.
    pub(super) fn reserve(&mut self, leaves: usize, branches: usize) {
        self.nodes.leaves.reserve(leaves);
        self.nodes.branches.reserve(branches);
        self.leaf_index = Index::with_capacity(leaves);
        self.branch_index = Index::with_capacity(branches);
    }

    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> NodeId {
        if leaf == Leaf::EMPTY {
            return NodeId::EMPTY;
        }
        if self.holds_states() {
            return self.add_state_leaf(&leaf.into());
        }
        NodeId::leaf(self.leaf_index.intern(&mut self.nodes.leaves, leaf, self.hasher.hash_one(leaf) as u32))
    }

    pub(super) fn add_state_leaf(&mut self, states: &StateLeaf) -> NodeId {
        match states.highest_state() {
            0 => return NodeId::EMPTY,
            _ if self.holds_states() => {}
            1 => return self.add_leaf(states.occupied()),
            _ => self.start_holding_states(),
        }
        let position = self.leaf_index.intern(&mut self.nodes.states, *states, self.hasher.hash_one(states) as u32);
        if position == self.nodes.leaves.len() {
            self.nodes.leaves.push(states.occupied());
        }
        NodeId::leaf(position)
    }

    fn holds_states(&self) -> bool {
        !self.nodes.states.is_empty()
    }

    fn start_holding_states(&mut self) {
        self.nodes.states = self.nodes.leaves.iter().map(|&leaf| leaf.into()).collect();
        self.leaf_index.clear();
        for (position, states) in self.nodes.states.iter().enumerate().skip(1) {
            self.leaf_index.insert(position, self.hasher.hash_one(states) as u32);
        }
    }

    /// Brings in a leaf of another tree.
    #[inline(never)] // Keeps leaves of states out of the stack frames of a deep recursion.
    fn add_leaf_of(&mut self, tree: &impl Quadtree, id: NodeId) -> NodeId {
        if tree.has_states() { self.add_state_leaf(&tree.states(id)) } else { self.add_leaf(tree.leaf(id)) }
    }

    pub(super) fn add_branch(&mut self, quad: Quad) -> NodeId {
        if quad == EMPTY_QUAD {
            return NodeId::EMPTY;
        }
        NodeId::branch(self.branch_index.intern(&mut self.nodes.branches, quad, hash_quad(&self.hasher, &quad)))
    }

    /// Faster than adding them one by one. None may be empty, and the forest must hold no states.
    pub(super) fn add_leaves(&mut self, leaves: &[Leaf]) -> impl Iterator<Item = NodeId> + use<> {
        debug_assert!(!self.holds_states());
        let hash = |leaf: &Leaf| self.hasher.hash_one(leaf) as u32;
        self.leaf_index.intern_all(&mut self.nodes.leaves, leaves, hash).into_iter().map(NodeId::leaf)
    }

    /// Faster than adding them one by one. None may be empty.
    pub(super) fn add_branches(&mut self, quads: &[Quad]) -> impl Iterator<Item = NodeId> + use<> {
        let hash = |quad: &Quad| hash_quad(&self.hasher, quad);
        self.branch_index.intern_all(&mut self.nodes.branches, quads, hash).into_iter().map(NodeId::branch)
    }

    /// Keeps the index small enough for the cache, once no branch so far can be asked for again.
    pub(super) fn forget_branches(&mut self) {
        self.branch_index.clear();
    }

    pub(super) fn add_pattern(&mut self, pattern: &Pattern) -> Result<Root, Error> {
        self.add_mapped(pattern, |forest, id| forest.add_leaf_of(pattern.nodes(), id))
    }

    /// Brings in a pattern, with what `add_leaf` makes of each of its flat leaves.
    pub(super) fn add_mapped(
        &mut self,
        pattern: &Pattern,
        add_leaf: impl Fn(&mut Self, NodeId) -> NodeId,
    ) -> Result<Root, Error> {
        let ids = pattern.nodes().try_fold(|node| {
            self.check_memory(0)?;
            Ok::<_, Error>(match node {
                Folded::Leaf(id) => add_leaf(self, id),
                Folded::Branch(quad) => self.add_branch(quad),
            })
        })?;
        Ok(Root { id: ids.get(pattern.root().id), ..pattern.root() })
    }

    /// The same cells under a root of at least this level.
    pub(super) fn padded(&mut self, mut root: Root, level: u32) -> Root {
        while root.level < level {
            let children = self.nodes.children(root.id);
            let Ok(doubled) = root.doubled::<Infallible>(children, |quad| Ok(self.add_branch(quad)));
            root = doubled;
        }
        root
    }

    /// What the nodes and their indexes take. While an index grows, its old and new tables exist together.
    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() as usize + 3 * (self.leaf_index.bytes() + self.branch_index.bytes())
    }

    /// Fails if the forest and `other_bytes` together pass the limit.
    pub(super) fn check_memory(&self, other_bytes: usize) -> Result<(), Error> {
        let fits = (self.bytes() + other_bytes) as u64 <= self.memory && self.nodes.len() < Nodes::LIMIT;
        if fits { Ok(()) } else { Err(Error::OutOfMemory { limit: self.memory }) }
    }

    /// The pattern under `root`, which must use no node of a base.
    pub(super) fn into_pattern(self, root: Root) -> Pattern {
        let (nodes, root) = self.into_tree(root);
        Pattern::new(Nodes { base: None, ..nodes }, root)
    }

    /// The pattern under `root`, which goes on sharing the base if little has changed.
    ///
    /// A patch keeps its unused nodes until it is full, since finding them costs more than an edit.
    pub(super) fn into_patched(mut self, root: Root) -> Result<Pattern, Error> {
        let mut root = self.trimmed(root);
        let Self { mut nodes, memory, leaf_index, branch_index, .. } = self;
        drop((leaf_index, branch_index));
        let base_nodes = nodes.base.as_ref().map_or(0, |base| base.nodes().len());
        let mut most_nodes = LARGEST_PATCH.min(base_nodes / BASE_TO_PATCH);
        if nodes.len() > most_nodes {
            root.id = nodes.retain_tree(root.id);
            // With little room left, the patch would soon be full again.
            most_nodes -= most_nodes / 4;
        }
        let is_small = nodes.len() <= most_nodes && !root.id.is_empty();
        if is_small { Ok(Pattern::new(nodes, root)) } else { Self::flatten(&nodes, root, memory) }
    }

    /// The pattern under `root`, with copies of the nodes that it uses from the base.
    pub(super) fn into_flat(self, root: Root) -> Result<Pattern, Error> {
        let memory = self.memory;
        let (nodes, root) = self.into_tree(root);
        Self::flatten(&nodes, root, memory)
    }

    /// The flat pattern with the cells of a patch and its base.
    pub(super) fn flatten(patch: &Nodes, root: Root, memory: u64) -> Result<Pattern, Error> {
        let mut forest = Self::new(memory);
        let mut copies = HashMap::default();
        // Most of a base is usually kept, and then tables that never grow halve the time.
        if let Some(base) = patch.base.as_ref().filter(|base| base.bytes() <= LARGEST_RESERVED.min(memory / 64)) {
            let base = base.nodes();
            forest.reserve(base.leaves.len() + patch.leaves.len(), base.branches.len() + patch.branches.len());
            copies.reserve(base.len() + patch.len());
        }
        let id = forest.add_tree(patch, root.id, root.level, &mut copies)?;
        Ok(Pattern::new(forest.nodes, Root { id, ..root }))
    }

    fn add_tree(
        &mut self,
        tree: &Nodes,
        id: NodeId,
        level: u32,
        copies: &mut HashMap<NodeId, NodeId>,
    ) -> Result<NodeId, Error> {
        if id.is_empty() {
            return Ok(id);
        }
        if let Some(&copy) = copies.get(&id) {
            return Ok(copy);
        }
        let copy = if level == LEAF_LEVEL {
            self.add_leaf_of(tree, id)
        } else {
            let children = tree.children(id);
            self.try_add_branch(|forest, quadrant| forest.add_tree(tree, children[quadrant], level - 1, copies))?
        };
        copies.insert(id, copy);
        self.check_memory(tree.bytes() as usize + map_bytes(copies))?;
        Ok(copy)
    }

    /// The branch whose child in each quadrant is `child(self, quadrant)`.
    pub(super) fn try_add_branch(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<NodeId, Error>,
    ) -> Result<NodeId, Error> {
        let quad = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        Ok(self.add_branch(quad))
    }

    /// The smallest root with the same cells, and only the nodes under it.
    fn into_tree(mut self, root: Root) -> (Nodes, Root) {
        let mut root = self.trimmed(root);
        drop((self.leaf_index, self.branch_index));
        root.id = self.nodes.retain_tree(root.id);
        (self.nodes, root)
    }

    /// The smallest root with the same cells.
    fn trimmed(&mut self, mut root: Root) -> Root {
        while let Some(quad) = self.nodes.halved(root) {
            root = Root { id: self.add_branch(quad), level: root.level - 1 };
        }
        root
    }
}

/// About what a hash map takes, with the spare slots that it needs while it grows.
pub(super) fn map_bytes<K, V>(map: &HashMap<K, V>) -> usize {
    2 * map.capacity() * size_of::<(K, V)>()
}

fn hash_quad(hasher: &RandomState, quad: &Quad) -> u32 {
    hasher.hash_one(quad.iter().fold(0, |word, child| word << 32 | u128::from(child.0))) as u32
}
