//! Finds the share of live cells under each dot of a viewport, visiting each distinct branch in view once.

use ahash::HashMap;

use super::{LEAF_LEVEL, NodeId, Quadtree, Root, Sample, sample};
use crate::Viewport;
use crate::raster::{Densities, Surface};

pub(crate) fn density(tree: &impl Quadtree, root: Root, viewport: &Viewport) -> Vec<f32> {
    let mut densities = Densities::blank(viewport);
    let mut known = HashMap::default();
    sample(tree, root, viewport, |column, row, sample| match sample {
        Sample::Node { id, level } => {
            let share_of_dot = 0.25_f64.powi((viewport.scale - level).min(i32::MAX as u32) as i32);
            densities.add_share(column, row, (live_share(tree, id, level, &mut known) * share_of_dot) as f32);
        }
        Sample::Cells { count, lowest_state } => densities.add(column, row, count, lowest_state),
    });
    densities.into()
}

fn live_share(tree: &impl Quadtree, id: NodeId, level: u32, known: &mut HashMap<NodeId, f64>) -> f64 {
    if id.is_empty() {
        return 0.0;
    }
    if level == LEAF_LEVEL {
        return f64::from(tree.leaf(id).population()) / 256.0;
    }
    if let Some(&share) = known.get(&id) {
        return share;
    }
    let share = tree.children(id).into_iter().map(|child| live_share(tree, child, level - 1, known)).sum::<f64>() / 4.0;
    known.insert(id, share);
    share
}
