//! Lists a pattern's squares, children first.

use ahash::RandomState;

use super::{QUADRANTS, Square};
use crate::Pattern;
use crate::pattern::nodes::{NodeMap, Nodes};
use crate::quadtree::{LEAF_LEVEL, Leaf, NodeId, Quadtree, StateLeaf};

/// The fewest and the most squares smaller than a leaf that a list remembers.
const RECENT_SQUARES: (usize, usize) = (1 << 12, 1 << 18);

impl Pattern {
    /// Passes the squares to `visit`, children first and the root last, until it fails.
    /// [`QuadtreeBuilder`](super::QuadtreeBuilder) reads them back.
    ///
    /// A square of up to 8×8 may come again after many others, which keeps the memory needed small.
    pub fn try_for_each_square<E>(
        &self,
        leaves: Leaves,
        mut visit: impl FnMut(Square) -> Result<(), E>,
    ) -> Result<(), E> {
        let (tree, root) = (self.nodes(), self.root());
        let squares_in_leaf = match leaves {
            Leaves::Bits => 4,
            Leaves::States => 32,
        };
        let recent = vec![None; (squares_in_leaf * tree.leaves.len()).clamp(RECENT_SQUARES.0, RECENT_SQUARES.1)];
        let mut lister = Lister { tree, leaves, visit: &mut visit, count: 0, numbers: NodeMap::new(tree), recent };
        lister.number(root.id, root.level).map(drop)
    }
}

/// What the smallest squares of a list are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaves {
    /// [`Square::Leaf`], which leaves states out.
    Bits,
    /// [`Square::States`].
    States,
}

struct Lister<'a, E> {
    tree: &'a Nodes,
    leaves: Leaves,
    visit: &'a mut dyn FnMut(Square) -> Result<(), E>,
    count: u32,
    /// 0 until a node has been listed.
    numbers: NodeMap<u32>,
    /// Squares smaller than a leaf and their numbers, each at the place that its hash picks.
    recent: Vec<Option<(Square, u32)>>,
}

impl<E> Lister<'_, E> {
    fn number(&mut self, id: NodeId, level: u32) -> Result<u32, E> {
        let known = self.numbers.get(id);
        if id.is_empty() || known != 0 {
            return Ok(known);
        }
        let children = match (level, self.leaves) {
            (LEAF_LEVEL, Leaves::Bits) => self.list_bits(&self.tree.leaf(id))?,
            (LEAF_LEVEL, Leaves::States) => self.list_states(&self.tree.states(id), (0, 0), LEAF_LEVEL)?,
            _ => each_child(|quadrant| self.number(self.tree.children(id)[quadrant], level - 1))?,
        };
        *self.numbers.get_mut(id) = self.list(Square::Branch { level, children })?;
        Ok(self.count)
    }

    fn list_unless_recent(&mut self, square: Square) -> Result<u32, E> {
        // Fixed seeds, so that a pattern always gives the same list.
        const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
        let place = (((HASHER.hash_one(square) >> 32) * self.recent.len() as u64) >> 32) as usize;
        if let Some((_, number)) = self.recent[place].filter(|&(recent, _)| recent == square) {
            return Ok(number);
        }
        self.recent[place] = Some((square, self.list(square)?));
        Ok(self.count)
    }

    fn list(&mut self, square: Square) -> Result<u32, E> {
        (self.visit)(square)?;
        self.count += 1;
        Ok(self.count)
    }

    /// Lists the quarters of a leaf, and gives their numbers.
    fn list_bits(&mut self, leaf: &Leaf) -> Result<[u32; 4], E> {
        each_child(|quadrant| {
            let rows = std::array::from_fn(|row| (leaf.rows[quadrant / 2 * 8 + 7 - row] >> (quadrant % 2 * 8)) as u8);
            if rows == [0; 8] { Ok(0) } else { self.list_unless_recent(Square::Leaf(rows)) }
        })
    }

    /// Lists the quarters of the square of this level whose bottom-left cell is `(x, y)` in the leaf.
    fn list_states(&mut self, leaf: &StateLeaf, (x, y): (usize, usize), level: u32) -> Result<[u32; 4], E> {
        let level = level - 1;
        each_child(|quadrant| {
            let (x, y) = (x + ((quadrant % 2) << level), y + ((quadrant / 2) << level));
            let square = match level {
                1 => Square::States(QUADRANTS.map(|cell| leaf.rows[y + cell / 2][x + cell % 2])),
                _ => Square::Branch { level, children: self.list_states(leaf, (x, y), level)? },
            };
            match square {
                Square::States([0, 0, 0, 0]) | Square::Branch { children: [0, 0, 0, 0], .. } => Ok(0),
                _ => self.list_unless_recent(square),
            }
        })
    }
}

/// The numbers of a square's children in the order of a list, from the number of each quadrant.
fn each_child<E>(mut number: impl FnMut(usize) -> Result<u32, E>) -> Result<[u32; 4], E> {
    let [nw, ne, sw, se] = QUADRANTS;
    Ok([number(nw)?, number(ne)?, number(sw)?, number(se)?])
}
