//! Builds a pattern from a list of squares.

use super::{QUADRANTS, QuadtreeError, Square};
use crate::pattern::forest::Forest;
use crate::quadtree::{EMPTY_QUAD, LEAF_LEVEL, Leaf, MAX_LEVEL, NodeId, Quadtree, Root, StateLeaf};
use crate::{Error, Pattern};

const HALF_LEAF: usize = Leaf::SIDE / 2;

#[derive(Debug, Clone, Copy)]
enum Entry {
    /// As in [`Square::Leaf`].
    Bits([u8; 8]),
    /// A square smaller than a leaf, whose rows run upward from `start` in the builder's `states`.
    States {
        start: u32,
        level: u32,
    },
    Node {
        id: NodeId,
        level: u32,
    },
}

impl Entry {
    fn level(self) -> u32 {
        match self {
            Self::Bits(_) => LEAF_LEVEL - 1,
            Self::States { level, .. } | Self::Node { level, .. } => level,
        }
    }
}

/// The entry in each quadrant of a square, or `None` where it is empty.
type Children = [Option<Entry>; 4];

/// Collects [`Square`]s into a [`Pattern`], within a memory limit.
#[derive(Debug)]
pub struct QuadtreeBuilder {
    forest: Forest,
    entries: Vec<Entry>,
    states: Vec<u8>,
}

impl QuadtreeBuilder {
    /// A builder that fails rather than use more than `memory` bytes.
    pub fn new(memory: u64) -> Self {
        Self { forest: Forest::new(memory), entries: Vec::new(), states: Vec::new() }
    }

    /// Adds the next entry.
    pub fn push(&mut self, square: Square) -> Result<(), QuadtreeError> {
        let entry = match square {
            Square::Leaf(rows) => Entry::Bits(rows),
            Square::States([nw, ne, sw, se]) => self.add_small(1, [[sw, se], [nw, ne]])?,
            Square::Branch { level: level @ ..2, .. } => return Err(QuadtreeError::TooSmall(level)),
            Square::Branch { level, children } => self.add_branch(level, children)?,
        };
        self.push_entry(entry)
    }

    /// The pattern of the last entry, centered on the origin.
    pub fn build(mut self) -> Pattern {
        let centered = match self.entries.last() {
            None => return Pattern::default(),
            Some(&Entry::Node { id, level }) if level > LEAF_LEVEL => {
                return self.forest.into_pattern(Root { id, level });
            }
            Some(&entry) => {
                let corner = HALF_LEAF - (1 << (entry.level() - 1));
                let mut centered = StateLeaf::EMPTY;
                self.draw(entry, &mut centered, corner, corner);
                centered
            }
        };
        let quad = std::array::from_fn(|quadrant| {
            let mut surroundings = [StateLeaf::EMPTY; 4];
            surroundings[3 - quadrant] = centered;
            self.forest.add_state_leaf(&StateLeaf::within(&surroundings, HALF_LEAF, HALF_LEAF))
        });
        let id = self.forest.add_branch(quad);
        self.forest.into_pattern(Root { id, level: LEAF_LEVEL + 1 })
    }

    fn push_entry(&mut self, entry: Entry) -> Result<(), QuadtreeError> {
        self.entries.push(entry);
        Ok(self.forest.check_memory(size_of_val(&self.entries[..]) + self.states.len())?)
    }

    fn add_branch(&mut self, level: u32, numbers: [u32; 4]) -> Result<Entry, QuadtreeError> {
        if level > MAX_LEVEL {
            return Err(Error::TooDeep.into());
        }
        let children = self.children(level, numbers)?;
        if level < LEAF_LEVEL {
            let (joined, side) = (self.join_states(children, level), 1 << level);
            return self.add_small(level, joined.rows[..side].iter().map(|row| &row[..side]));
        }
        let id = if level > LEAF_LEVEL {
            let mut quad = EMPTY_QUAD;
            for (child, entry) in quad.iter_mut().zip(children) {
                if let Some(Entry::Node { id, .. }) = entry {
                    *child = id;
                }
            }
            self.forest.add_branch(quad)
        } else if let Some(leaf) = join_bits(children) {
            self.forest.add_leaf(leaf)
        } else {
            self.forest.add_state_leaf(&self.join_states(children, level))
        };
        Ok(Entry::Node { id, level })
    }

    fn children(&self, level: u32, numbers: [u32; 4]) -> Result<Children, QuadtreeError> {
        let mut children = [None; 4];
        for (quadrant, child) in QUADRANTS.into_iter().zip(numbers).filter(|&(_, child)| child != 0) {
            let entry = *self.entries.get(child as usize - 1).ok_or(QuadtreeError::Undefined(child))?;
            if entry.level() != level - 1 {
                return Err(QuadtreeError::WrongLevel { child, found: entry.level(), level });
            }
            children[quadrant] = Some(entry);
        }
        Ok(children)
    }

    fn add_small(&mut self, level: u32, rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Entry, QuadtreeError> {
        let start = u32::try_from(self.states.len()).or(Err(Error::OutOfMemory { limit: self.forest.memory }))?;
        rows.into_iter().for_each(|row| self.states.extend_from_slice(row.as_ref()));
        Ok(Entry::States { start, level })
    }

    /// A leaf with the square of this level in its bottom-left corner.
    fn join_states(&self, children: Children, level: u32) -> StateLeaf {
        let half = 1 << (level - 1);
        let mut joined = StateLeaf::EMPTY;
        for (quadrant, child) in children.into_iter().enumerate() {
            if let Some(entry) = child {
                self.draw(entry, &mut joined, quadrant % 2 * half, quadrant / 2 * half);
            }
        }
        joined
    }

    /// Copies an entry that is no larger than a leaf into one, with its bottom-left cell at `(x, y)`.
    fn draw(&self, entry: Entry, leaf: &mut StateLeaf, x: usize, y: usize) {
        let side = 1 << entry.level();
        for (row, cells) in leaf.rows[y..][..side].iter_mut().map(|cells| &mut cells[x..][..side]).enumerate() {
            match entry {
                Entry::Bits(rows) => (0..).zip(cells).for_each(|(column, cell)| *cell = rows[7 - row] >> column & 1),
                Entry::States { start, .. } => {
                    cells.copy_from_slice(&self.states[start as usize + row * side..][..side])
                }
                Entry::Node { id, .. } => cells.copy_from_slice(&self.forest.nodes.states(id).rows[row]),
            }
        }
    }
}

/// The leaf of four 8×8 squares, unless one of them has states.
fn join_bits(children: Children) -> Option<Leaf> {
    let mut leaf = Leaf::EMPTY;
    for (quadrant, child) in children.into_iter().enumerate() {
        let Entry::Bits(rows) = child.unwrap_or(Entry::Bits([0; 8])) else { return None };
        for (bits, row) in leaf.rows[quadrant / 2 * HALF_LEAF..].iter_mut().zip(rows.into_iter().rev()) {
            *bits |= u16::from(row) << (quadrant % 2 * HALF_LEAF);
        }
    }
    Some(leaf)
}
