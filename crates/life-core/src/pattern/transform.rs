//! Moves and mirrors patterns node by node, without expanding them into cells.

use ahash::HashMap;

use super::forest::{Forest, map_bytes};
use super::leaf_list::DEEPEST;
use super::nodes::Nodes;
use super::{LeafList, Pattern};
use crate::quadtree::{
    EMPTY_QUAD, LEAF_LEVEL, Leaf, MAX_LEVEL, NodeId, Quad, Quadtree, Root, StateLeaf, grandchildren, quad_at,
};
use crate::{Error, Int};

const LAST: usize = Leaf::SIDE - 1;

impl Pattern {
    /// The pattern moved `dx` to the right and `dy` up. It fails rather than use more than `memory` bytes beside this one.
    pub fn translated(&self, dx: &Int, dy: &Int, memory: u64) -> Result<Self, Error> {
        if self.is_empty() || dx.is_zero() && dy.is_zero() {
            return Ok(self.clone());
        }
        if let Some(moved) = self.small_translated(dx, dy).filter(|moved| moved.bytes() <= memory) {
            return Ok(moved);
        }
        let (mut forest, root) = Forest::over(self, memory);
        // The result holds the pattern wherever it lands, and is cut out of a root of twice its side.
        let level = dx.bits().max(dy.bits()).max(u64::from(root.level) - 1) + 2;
        let level = u32::try_from(level).ok().filter(|&level| level <= MAX_LEVEL + 3).ok_or(Error::TooDeep)?;
        let padded = forest.padded(root, level + 1);
        let quad = forest.nodes.children(padded.id);
        let centered = Int::power_of_two(level - 1);
        let mut shift = Shift { x: &centered - dx, y: &centered - dy, done: HashMap::default() };
        let id = shift.apply(&mut forest, quad, level)?;
        drop(shift);
        let moved = forest.into_pattern(Root { id, level });
        if moved.root().level <= MAX_LEVEL { Ok(moved) } else { Err(Error::TooDeep) }
    }

    /// `None` unless the pattern has two states and few leaves, and stays near the origin.
    fn small_translated(&self, dx: &Int, dy: &Int) -> Option<Self> {
        if self.0.nodes.has_states() || dx.bits().max(dy.bits()) > DEEPEST.into() {
            return None;
        }
        let (dx, dy, leaves) = (dx.to_i64()?, dy.to_i64()?, self.few_leaves()?);
        let mut moved = LeafList::with_capacity(4 * leaves.len());
        for (corner, leaf) in leaves {
            moved.add_rows(corner.x + dx, corner.y + dy, &leaf.rows.map(u32::from));
        }
        Some(moved.build())
    }

    /// The mirror image in which `x` becomes `-1 - x`.
    pub(super) fn flipped_x(&self) -> Self {
        self.mirrored([1, 0, 3, 2], |leaf| Leaf { rows: leaf.rows.map(u16::reverse_bits) }, |x, y| (LAST - x, y))
    }

    /// The mirror image in which `y` becomes `-1 - y`.
    pub(super) fn flipped_y(&self) -> Self {
        self.mirrored([2, 3, 0, 1], |leaf| Leaf::from_rows(|y| leaf.rows[LAST - y]), |x, y| (x, LAST - y))
    }

    /// The mirror image in which `x` and `y` change places.
    pub(super) fn transposed(&self) -> Self {
        self.mirrored([0, 2, 1, 3], Leaf::transposed, |x, y| (y, x))
    }

    /// The three arguments are one mirror: as it acts on quadrants, on a leaf's bits, and on a place in a leaf.
    fn mirrored(
        &self,
        quadrants: [usize; 4],
        mirror_leaf: impl Fn(&Leaf) -> Leaf,
        mirror_place: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let mirror_states = |states: &StateLeaf| {
            StateLeaf::from_fn(|x, y| {
                let (x, y) = mirror_place(x, y);
                states.rows[y][x]
            })
        };
        let nodes = Nodes {
            leaves: self.nodes().leaves.iter().map(mirror_leaf).collect(),
            states: self.nodes().states.iter().map(mirror_states).collect(),
            branches: self.nodes().branches.iter().map(|quad| quadrants.map(|quadrant| quad[quadrant])).collect(),
            base: None,
        };
        Self::new(nodes, self.root())
    }
}

/// Takes, from four nodes of one level, the node of that level that starts at `(x, y)` modulo its side.
/// Every node of the result is made anew, so it uses none of the forest's base.
struct Shift {
    x: Int,
    y: Int,
    done: HashMap<Quad, NodeId>,
}

impl Shift {
    fn apply(&mut self, forest: &mut Forest, quad: Quad, level: u32) -> Result<NodeId, Error> {
        if quad == EMPTY_QUAD {
            return Ok(NodeId::EMPTY);
        }
        if let Some(&id) = self.done.get(&quad) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.apply_to_leaves(forest, quad)
        } else {
            let grid = grandchildren(quad.map(|id| forest.nodes.children(id)));
            let (x, y) = (usize::from(self.x.bit(level - 1)), usize::from(self.y.bit(level - 1)));
            forest.try_add_branch(|forest, quadrant| {
                self.apply(forest, quad_at(&grid, x + quadrant % 2, y + quadrant / 2), level - 1)
            })?
        };
        self.done.insert(quad, id);
        forest.check_memory(map_bytes(&self.done))?;
        Ok(id)
    }

    #[inline(never)] // Keeps leaves of states out of the stack frames of a deep recursion.
    fn apply_to_leaves(&self, forest: &mut Forest, quad: Quad) -> NodeId {
        let (x, y) = (Leaf::offset_of(&self.x), Leaf::offset_of(&self.y));
        if forest.nodes.has_states() {
            forest.add_state_leaf(&StateLeaf::within(&quad.map(|id| forest.nodes.states(id)), x, y))
        } else {
            forest.add_leaf(Leaf::within(&quad.map(|id| forest.nodes.leaf(id)), x, y))
        }
    }
}
