//! A small pattern as a plain list of leaves, which is quicker to take apart and to build than a large one's layers.

use super::Pattern;
use super::forest::Forest;
use super::nodes::Nodes;
use super::z_order::{Place, spread};
use crate::Cell;
use crate::quadtree::{LEAF_LEVEL, Leaf, NodeId, Quadtree, Root};

/// The most leaves that are listed, counting repeats.
const MOST_LEAVES: usize = 128;
/// Under a root of at most this level, a move by less than its side stays within 64 bits.
pub(super) const DEEPEST: u32 = 61;

/// Cells in state 1, on their way to a pattern.
pub(crate) struct LeafList(Vec<(Place, Leaf)>);

impl LeafList {
    pub(crate) fn with_capacity(leaves: usize) -> Self {
        Self(Vec::with_capacity(leaves))
    }

    /// Adds the cells `(x + i, y + j)` for each bit `i` of `rows[j]`.
    pub(crate) fn add_rows(&mut self, x: i64, y: i64, mut rows: &[u32]) {
        let shift = x.rem_euclid(Leaf::SIDE as i64);
        let (mut band, mut first_row) = (y >> LEAF_LEVEL, y.rem_euclid(Leaf::SIDE as i64) as usize);
        while !rows.is_empty() {
            let (in_band, above) = rows.split_at(rows.len().min(Leaf::SIDE - first_row));
            let columns = in_band.iter().fold(0, |columns, row| columns | row);
            for east in 0..3 {
                let in_leaf = |bits: u32| (u64::from(bits) << shift >> (Leaf::SIDE as i64 * east)) as u16;
                if in_leaf(columns) != 0 {
                    let mut leaf = Leaf::EMPTY;
                    leaf.rows[first_row..].iter_mut().zip(in_band).for_each(|(row, &bits)| *row = in_leaf(bits));
                    self.0.push((((x >> LEAF_LEVEL) + east, band), leaf));
                }
            }
            (rows, band, first_row) = (above, band + 1, 0);
        }
    }

    pub(crate) fn build(self) -> Pattern {
        let magnitude = self.0.iter().fold(0, |all, ((column, row), _)| all | column ^ column >> 63 | row ^ row >> 63);
        let depth = i64::BITS + 1 - magnitude.leading_zeros();
        let half = 1 << (depth - 1);
        let z_order = |&((column, row), _): &(Place, Leaf)| spread(column + half) | spread(row + half) << 1;
        let mut leaves: Vec<_> = self.0.iter().map(|placed| (z_order(placed), &placed.1)).collect();
        leaves.sort_unstable_by_key(|&(order, _)| order);
        let mut forest = Forest::new(u64::MAX);
        forest.reserve(leaves.len(), 2 * leaves.len() + depth as usize);
        let id = add_node(&mut forest, &leaves, depth);
        Pattern::new(forest.nodes, Root { id, level: LEAF_LEVEL + depth })
    }
}

/// The node `depth` levels above these leaves, which are in Z order. Those at one place are joined.
fn add_node(forest: &mut Forest, leaves: &[(u128, &Leaf)], depth: u32) -> NodeId {
    let Some(below) = depth.checked_sub(1) else {
        let join = |all: Leaf, (_, leaf): &(u128, &Leaf)| Leaf::from_rows(|y| all.rows[y] | leaf.rows[y]);
        return forest.add_leaf(leaves.iter().fold(Leaf::EMPTY, join));
    };
    let quadrant = |&(order, _): &(u128, &Leaf)| (order >> (2 * below)) as usize & 3;
    let mut quad = [NodeId::EMPTY; 4];
    for inside in leaves.chunk_by(|a, b| quadrant(a) == quadrant(b)) {
        quad[quadrant(&inside[0])] = add_node(forest, inside, below);
    }
    forest.add_branch(quad)
}

impl Pattern {
    /// Each occupied leaf with its bottom-left cell, in no order, if they are few and near the origin.
    pub(crate) fn few_leaves(&self) -> Option<Vec<(Cell, Leaf)>> {
        let Root { id, level } = Some(self.0.root).filter(|root| root.level <= DEEPEST)?;
        let corner = -1 << (level - 1);
        let mut leaves = Vec::with_capacity(16);
        list(&self.0.nodes, id, level, Cell::new(corner, corner), &mut leaves)?;
        Some(leaves)
    }
}

fn list(tree: &Nodes, id: NodeId, level: u32, corner: Cell, leaves: &mut Vec<(Cell, Leaf)>) -> Option<()> {
    if level == LEAF_LEVEL {
        leaves.push((corner, tree.leaf(id)));
        return (leaves.len() <= MOST_LEAVES).then_some(());
    }
    for (quadrant, child) in (0..).zip(tree.children(id)).filter(|(_, child)| !child.is_empty()) {
        let corner = corner.shifted((quadrant % 2) << (level - 1), (quadrant / 2) << (level - 1));
        list(tree, child, level - 1, corner, leaves)?;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bounds;

    #[test]
    fn a_small_pattern_moves_as_its_cells_do() {
        let moves = [(0, 1), (15, -17), (-16, 16), (9000, -3), (-(1 << 59), (1 << 59) + 5), (i64::MAX - 99, 7)];
        for (seed, side) in (0..).zip([1, 3, 16, 33, 100, 200]) {
            let soup = Pattern::random(&Bounds::square(side), seed, u64::MAX).unwrap();
            for (dx, dy) in moves {
                let expected: Pattern = soup.cells().unwrap().map(|cell| cell.shifted(dx, dy)).collect();
                let moved = soup.translated(&dx.into(), &dy.into(), u64::MAX).unwrap();
                assert_eq!(moved, expected, "{side} by {dx},{dy}");
                assert_eq!(moved.translated(&(-dx).into(), &(-dy).into(), u64::MAX).unwrap(), soup);
            }
        }
    }
}
