//! Visits what lies under each dot of a viewport, at a cost in proportion to the viewport.

use super::{LEAF_LEVEL, NodeId, Quadtree, Root, lowest_state};
use crate::{Int, Viewport};

/// Nodes at most this many levels above a dot are placed with machine integers.
const NEAR_LEVELS: u32 = 32;

/// Something that lies wholly under one dot. A dot may have several.
pub(crate) enum Sample {
    Node { id: NodeId, level: u32 },
    Cells { count: u32, lowest_state: u8 },
}

/// Calls `visit(column, row, sample)` for everything in the viewport.
pub(crate) fn sample(tree: &impl Quadtree, root: Root, viewport: &Viewport, visit: impl FnMut(u32, u32, Sample)) {
    let corner = -Int::power_of_two(root.level - 1);
    Sampler { tree, viewport, visit }.split_far(root.id, root.level, &corner, &corner);
}

struct Sampler<'a, T, F> {
    tree: &'a T,
    viewport: &'a Viewport,
    visit: F,
}

impl<T: Quadtree, F: FnMut(u32, u32, Sample)> Sampler<'_, T, F> {
    /// Visits the children of a node whose bottom-left cell is `(x, y)`.
    fn split_far(&mut self, id: NodeId, level: u32, x: &Int, y: &Int) {
        let Viewport { left, top, scale, width, height } = self.viewport;
        let (level, side) = (level - 1, Int::power_of_two(level - 1));
        let levels_above_dot = level.saturating_sub(*scale);
        let dots = Int::power_of_two(levels_above_dot);
        for (quadrant, child) in (0..4).zip(self.tree.children(id)).filter(|(_, child)| !child.is_empty()) {
            let (x, y) = (x + &side * (quadrant % 2), y + &side * (quadrant / 2));
            let (column, bottom_row) = ((&x >> *scale) - left, top - (&y >> *scale));
            let outside = column >= Int::from(*width)
                || &column + &dots <= Int::default()
                || bottom_row.is_negative()
                || &bottom_row - &dots + 1 >= Int::from(*height);
            match (column.to_i64(), bottom_row.to_i64()) {
                _ if outside => {}
                (Some(column), Some(row)) if levels_above_dot <= NEAR_LEVELS => self.near(child, level, column, row),
                _ => self.split_far(child, level, &x, &y),
            }
        }
    }

    /// Visits a node whose bottom-left cell is under the dot at `(column, row)`.
    fn near(&mut self, id: NodeId, level: u32, column: i64, row: i64) {
        let &Viewport { scale, width, height, .. } = self.viewport;
        let dots = 1_i64 << level.saturating_sub(scale);
        if id.is_empty() || column >= width.into() || column + dots <= 0 || row < 0 || row - dots + 1 >= height.into() {
            return;
        }
        if level <= scale {
            (self.visit)(column as u32, row as u32, Sample::Node { id, level });
        } else if level == LEAF_LEVEL {
            self.split_leaf(id, column, row);
        } else {
            for (quadrant, child) in (0..4).zip(self.tree.children(id)) {
                self.near(child, level - 1, column + quadrant % 2 * dots / 2, row - quadrant / 2 * dots / 2);
            }
        }
    }

    fn split_leaf(&mut self, id: NodeId, column: i64, row: i64) {
        let &Viewport { scale, width, height, .. } = self.viewport;
        let dot_mask = (1_u16 << (1 << scale)) - 1;
        let states = self.tree.has_states().then(|| self.tree.states(id));
        for (y, mut bits) in (0_i64..).zip(self.tree.leaf(id).rows) {
            let row = row - (y >> scale);
            while bits != 0 && (0..height.into()).contains(&row) {
                let dot = bits.trailing_zeros() >> scale;
                let under_dot = bits & dot_mask << (dot << scale);
                bits ^= under_dot;
                let column = column + i64::from(dot);
                if (0..width.into()).contains(&column) {
                    let lowest_state = states.as_ref().map_or(1, |states| {
                        let cells = &states.rows[y as usize][(dot << scale) as usize..][..1 << scale];
                        lowest_state(cells.iter().copied())
                    });
                    let sample = Sample::Cells { count: under_dot.count_ones(), lowest_state };
                    (self.visit)(column as u32, row as u32, sample);
                }
            }
        }
    }
}
