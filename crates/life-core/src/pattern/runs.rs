//! Streams a pattern's cells in reading order.

use super::Pattern;
use super::nodes::Nodes;
use crate::quadtree::{LEAF_LEVEL, Leaf, NodeId, Quadtree, StateLeaf};
use crate::{Cell, Error};

/// Occupied cells side by side in one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    /// The x of the leftmost cell.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// How many cells; at least one.
    pub length: u64,
}

impl Run {
    fn adjoins(&self, next: &Self) -> bool {
        next.y == self.y && next.x.abs_diff(self.x) == self.length
    }
}

impl Pattern {
    /// The longest possible runs, from the top row down and left to right.
    ///
    /// Fails if a cell lies beyond 64-bit coordinates. Memory grows with the widest row, so check
    /// [`population`](Self::population) before streaming a pattern of unknown origin.
    pub fn runs(&self) -> Result<impl Iterator<Item = Run> + '_, Error> {
        Ok(self.joined_pieces(false)?.map(|(run, _)| run))
    }

    /// The longest possible runs of one state, each with that state, in the order and with the limits of
    /// [`runs`](Self::runs).
    pub fn state_runs(&self) -> Result<impl Iterator<Item = (Run, u8)> + '_, Error> {
        self.joined_pieces(self.nodes().has_states())
    }

    fn joined_pieces(&self, by_state: bool) -> Result<impl Iterator<Item = (Run, u8)> + '_, Error> {
        let mut pieces = self.bands()?.flat_map(move |band| Pieces::new(self.nodes(), band, by_state)).peekable();
        Ok(std::iter::from_fn(move || {
            let (mut run, state) = pieces.next()?;
            while let Some((piece, _)) = pieces.next_if(|(next, next_state)| run.adjoins(next) && *next_state == state)
            {
                run.length += piece.length;
            }
            Some((run, state))
        }))
    }

    /// The occupied cells, in the order and with the limits of [`runs`](Self::runs).
    pub fn cells(&self) -> Result<impl Iterator<Item = Cell> + '_, Error> {
        Ok(self.runs()?.flat_map(|run| (0..run.length).map(move |i| Cell::new(run.x.wrapping_add_unsigned(i), run.y))))
    }

    /// Each occupied leaf with its bottom-left cell, from the top down and left to right.
    pub(crate) fn leaves(&self) -> Result<impl Iterator<Item = (Cell, Leaf)> + '_, Error> {
        Ok(self.leaf_ids()?.map(|(corner, id)| (corner, self.nodes().leaf(id))))
    }

    /// As [`leaves`](Self::leaves), with states.
    pub(crate) fn state_leaves(&self) -> Result<impl Iterator<Item = (Cell, StateLeaf)> + '_, Error> {
        Ok(self.leaf_ids()?.map(|(corner, id)| (corner, self.nodes().states(id))))
    }

    fn leaf_ids(&self) -> Result<impl Iterator<Item = (Cell, NodeId)> + '_, Error> {
        let placed = |Band { y, nodes, .. }| nodes.into_iter().map(move |(x, id)| (Cell::new(x, y), id));
        Ok(self.bands()?.flat_map(placed))
    }

    /// The occupied bands of leaves, from the top down.
    fn bands(&self) -> Result<impl Iterator<Item = Band> + '_, Error> {
        let root = self.root();
        let corner = (-1_i64).checked_shl(root.level - 1).ok_or(Error::OutOfRange)?;
        let mut pending = vec![Band { level: root.level, y: corner, nodes: vec![(corner, root.id)] }];
        Ok(std::iter::from_fn(move || {
            loop {
                let band = pending.pop()?;
                if band.level == LEAF_LEVEL {
                    return Some(band);
                }
                pending.extend(
                    [0, 1]
                        .map(|north| band.half(self.nodes(), north))
                        .into_iter()
                        .filter(|half| !half.nodes.is_empty()),
                );
            }
        }))
    }
}

/// The occupied nodes of one level that share their rows, each with its least x.
struct Band {
    level: u32,
    y: i64,
    nodes: Vec<(i64, NodeId)>,
}

impl Band {
    fn half(&self, tree: &Nodes, north: usize) -> Self {
        let level = self.level - 1;
        let past = |start: i64, far: usize| start.wrapping_add_unsigned((far as u64) << level);
        let children = self
            .nodes
            .iter()
            .flat_map(|&(x, id)| [0, 1].map(|east| (past(x, east), tree.children(id)[2 * north + east])));
        Self { level, y: past(self.y, north), nodes: children.filter(|(_, id)| !id.is_empty()).collect() }
    }
}

/// The runs in a band of leaves, cut at the edge of each leaf.
struct Pieces<'a> {
    tree: &'a Nodes,
    band: Band,
    /// Whether to cut where the state changes too. If not, every piece has state 1.
    by_state: bool,
    row: usize,
    next_leaf: usize,
    /// What is left of this row in the leaf before `next_leaf`.
    bits: u32,
}

impl<'a> Pieces<'a> {
    fn new(tree: &'a Nodes, band: Band, by_state: bool) -> Self {
        Self { tree, band, by_state, row: Leaf::SIDE - 1, next_leaf: 0, bits: 0 }
    }
}

impl Iterator for Pieces<'_> {
    type Item = (Run, u8);

    fn next(&mut self) -> Option<(Run, u8)> {
        while self.bits == 0 {
            if self.next_leaf == self.band.nodes.len() {
                self.row = self.row.checked_sub(1)?;
                self.next_leaf = 0;
            }
            let (_, leaf) = self.band.nodes[self.next_leaf];
            self.bits = self.tree.leaves[leaf.index()].rows[self.row].into();
            self.next_leaf += 1;
        }
        let (left, leaf) = self.band.nodes[self.next_leaf - 1];
        let start = self.bits.trailing_zeros();
        let (length, state) = if self.by_state {
            let rest = &self.tree.states[leaf.index()].rows[self.row][start as usize..];
            (rest.iter().take_while(|&&state| state == rest[0]).count() as u32, rest[0])
        } else {
            ((self.bits >> start).trailing_ones(), 1)
        };
        self.bits &= u32::MAX << (start + length);
        Some((Run { x: left + i64::from(start), y: self.band.y + self.row as i64, length: length.into() }, state))
    }
}
