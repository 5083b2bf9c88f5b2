//! Counts a quadtree's occupied cells in place, visiting each distinct branch once.

use ahash::HashMap;

use super::{LEAF_LEVEL, NodeId, Quadtree, Root};
use crate::Int;

/// The largest square whose cells can always be counted in 64 bits.
const LARGEST_SMALL_LEVEL: u32 = 31;

/// `known` gives the counts that the caller already has.
pub(crate) fn population(tree: &impl Quadtree, root: Root, known: impl Fn(NodeId) -> Option<u64>) -> Int {
    count_cells(tree, root, known, |leaf| tree.leaf(leaf).population())
}

/// How many cells are in an odd state.
pub(crate) fn odd_population(tree: &impl Quadtree, root: Root) -> Int {
    count_cells(tree, root, |_| None, |leaf| tree.states(leaf).odd_population())
}

fn count_cells(
    tree: &impl Quadtree,
    root: Root,
    known: impl Fn(NodeId) -> Option<u64>,
    in_leaf: impl Fn(NodeId) -> u32,
) -> Int {
    let in_leaf = &in_leaf;
    Counter { tree, known, in_leaf, small: HashMap::default(), large: HashMap::default() }.count(root.id, root.level)
}

struct Counter<'a, T, F> {
    tree: &'a T,
    known: F,
    in_leaf: &'a dyn Fn(NodeId) -> u32,
    small: HashMap<NodeId, u64>,
    large: HashMap<NodeId, Int>,
}

impl<T: Quadtree, F: Fn(NodeId) -> Option<u64>> Counter<'_, T, F> {
    fn count(&mut self, id: NodeId, level: u32) -> Int {
        if id.is_empty() || level <= LARGEST_SMALL_LEVEL || (self.known)(id).is_some() {
            return self.count_small(id, level).into();
        }
        if let Some(count) = self.large.get(&id) {
            return count.clone();
        }
        let mut count = Int::default();
        for child in self.tree.children(id) {
            count += self.count(child, level - 1);
        }
        self.large.insert(id, count.clone());
        count
    }

    fn count_small(&mut self, id: NodeId, level: u32) -> u64 {
        if id.is_empty() {
            return 0;
        }
        if let Some(count) = (self.known)(id) {
            return count;
        }
        // A true leaf is counted sooner than it is looked up, unlike a square made of smaller ones.
        if id.is_leaf() {
            return (self.in_leaf)(id).into();
        }
        if let Some(&count) = self.small.get(&id) {
            return count;
        }
        let count = match level {
            LEAF_LEVEL => (self.in_leaf)(id).into(),
            _ => self.tree.children(id).into_iter().map(|child| self.count_small(child, level - 1)).sum(),
        };
        self.small.insert(id, count);
        count
    }
}
