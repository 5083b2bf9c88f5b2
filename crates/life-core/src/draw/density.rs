//! Finds the share of occupied cells under each dot of a viewport, visiting each distinct branch in view at most once.

use ahash::HashMap;

use super::raster::{Densities, Surface};
use crate::Viewport;
use crate::quadtree::{LEAF_LEVEL, NodeId, Quadtree, Root, Sample, sample};

/// `known` gives the populations that the caller already has.
pub(crate) fn density(
    tree: &impl Quadtree,
    root: Root,
    viewport: &Viewport,
    known: impl Fn(NodeId) -> Option<u64>,
) -> Vec<f32> {
    let mut densities = Densities::blank(viewport);
    let mut shares = Shares { tree, known, found: HashMap::default() };
    sample(tree, root, viewport, |column, row, sample| match sample {
        Sample::Node { id, level } => {
            densities.add_share(column, row, (shares.of(id, level) * quartered(viewport.scale - level)) as f32);
        }
        Sample::Cells { count, lowest_state } => densities.add(column, row, count, lowest_state),
    });
    densities.into()
}

struct Shares<'a, T, F> {
    tree: &'a T,
    known: F,
    found: HashMap<NodeId, f64>,
}

impl<T: Quadtree, F: Fn(NodeId) -> Option<u64>> Shares<'_, T, F> {
    /// The share of a node's cells that are occupied.
    fn of(&mut self, id: NodeId, level: u32) -> f64 {
        if id.is_empty() {
            return 0.0;
        }
        let counted = || (level == LEAF_LEVEL).then(|| self.tree.leaf(id).population().into());
        if let Some(population) = (self.known)(id).or_else(counted) {
            return population as f64 * quartered(level);
        }
        if let Some(&share) = self.found.get(&id) {
            return share;
        }
        let share = self.tree.children(id).into_iter().map(|child| self.of(child, level - 1)).sum::<f64>() / 4.0;
        self.found.insert(id, share);
        share
    }
}

/// The share of a square that is left after so many levels down the tree.
fn quartered(levels: u32) -> f64 {
    0.25_f64.powi(levels.try_into().unwrap_or(i32::MAX))
}
