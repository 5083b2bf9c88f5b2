//! A finite set of occupied cells as an immutable value, held as a quadtree with shared nodes.

pub mod apgcode;
mod builder;
mod clip;
mod combine;
mod compare;
mod congruence;
mod forest;
mod index;
mod leaf_list;
mod measure;
mod nodes;
mod random;
mod runs;
mod squares;
mod state_builder;
#[cfg(test)]
mod state_tests;
mod states;
#[cfg(test)]
mod tests;
mod transform;
mod z_order;

use std::fmt;
use std::sync::{Arc, OnceLock};

use ahash::HashMap;
pub use builder::PatternBuilder;
pub use congruence::Congruence;
use forest::Forest;
pub(crate) use leaf_list::LeafList;
pub(crate) use nodes::Folded;
use nodes::{NodeMap, Nodes};
pub use runs::Run;
pub use squares::{Leaves, QuadtreeBuilder, QuadtreeError, Square};

use crate::quadtree::{self, NodeId, Quadtree, Root};
use crate::{Bounds, Cell, Error, Int, Raster, Viewport, state_symbol};

/// A finite set of occupied cells.
///
/// Cloning is free. Equal squares are stored once, so a pattern can hold far more cells than memory could
/// list, and each operation costs in proportion to the distinct squares, not to the population.
///
/// Each cell has a [`state`](Self::state), and every edit keeps states. A cell is *occupied* if its state is not 0.
/// *Live* means the same, except under an [`Overlay`](crate::Overlay): there only odd states are live, and the other
/// occupied cells are marks. A pattern has no rule, and so knows only which cells are occupied.
#[derive(Clone)]
#[must_use]
pub struct Pattern(Arc<Tree>);

struct Tree {
    /// Flat, or a patch over the pattern that this one was edited from.
    nodes: Nodes,
    /// As small as the cells allow, so that equal patterns have roots of equal level.
    root: Root,
    population: OnceLock<Int>,
    /// Of a patch: the same cells in flat nodes, once something has had to read them all.
    flat: OnceLock<Pattern>,
    /// Of a base: each node's population, so that a patch has to count only its own.
    counts: OnceLock<NodeMap<u64>>,
}

impl Pattern {
    fn new(mut nodes: Nodes, root: Root) -> Self {
        if nodes.states.iter().all(|leaf| leaf.highest_state() <= 1) {
            nodes.states.clear();
        }
        nodes.leaves.shrink_to_fit();
        nodes.states.shrink_to_fit();
        nodes.branches.shrink_to_fit();
        let (population, flat, counts) = Default::default();
        Self(Arc::new(Tree { nodes, root, population, flat, counts }))
    }

    /// The cells under `root`, which must be as small as they allow, in a tree that stores each square once.
    pub(crate) fn copy_of(tree: &impl Quadtree, root: Root) -> Self {
        let mut nodes = Nodes::default();
        let id = nodes.copy(tree, root.id, root.level, &mut HashMap::default());
        Self::new(nodes, Root { id, ..root })
    }

    /// Flat nodes. The first call after an edit costs in proportion to the whole pattern.
    pub(crate) fn nodes(&self) -> &Nodes {
        &self.flat().0.nodes
    }

    /// The root among [`nodes`](Self::nodes).
    pub(crate) fn root(&self) -> Root {
        self.flat().0.root
    }

    fn flat(&self) -> &Self {
        let flatten = || unlimited(|memory| Forest::flatten(&self.0.nodes, self.0.root, memory));
        if self.is_patched() { self.0.flat.get_or_init(flatten) } else { self }
    }

    fn is_patched(&self) -> bool {
        self.0.nodes.base.is_some()
    }

    /// Whether no cell is occupied.
    pub fn is_empty(&self) -> bool {
        self.0.root.id.is_empty()
    }

    /// The smallest rectangle around the occupied cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        quadtree::bounds(&self.0.nodes, self.0.root)
    }

    /// Whether the cell at `(x, y)` is occupied.
    pub fn contains(&self, x: &Int, y: &Int) -> bool {
        self.state(x, y) != 0
    }

    /// Lights each dot of the viewport that has an occupied cell under it.
    pub fn draw(&self, viewport: &Viewport) -> Raster {
        Raster::of_tree(&self.0.nodes, self.0.root, viewport)
    }

    /// The memory that this pattern and its clones hold between them, with what they share with patterns that they
    /// were edited from. It can grow once, when the result of an edit is first run or saved.
    pub fn bytes(&self) -> u64 {
        let Tree { nodes, flat, counts, .. } = &*self.0;
        let own = size_of::<Tree>() as u64 + nodes.bytes() + counts.get().map_or(0, NodeMap::bytes);
        own + nodes.base.as_ref().map_or(0, Self::bytes) + flat.get().map_or(0, Self::bytes)
    }

    /// Each side stores a square once, so a node can equal only the one that it was first `paired` with.
    fn same_node(&self, ours: NodeId, other: &Self, theirs: NodeId, paired: &mut HashMap<NodeId, NodeId>) -> bool {
        if ours.is_empty() || theirs.is_empty() {
            return ours == theirs;
        }
        match paired.insert(ours, theirs) {
            Some(earlier) => earlier == theirs,
            None if ours.is_leaf() => self.same_leaf(ours, other, theirs),
            None => std::iter::zip(self.nodes().children(ours), other.nodes().children(theirs))
                .all(|(ours, theirs)| self.same_node(ours, other, theirs, paired)),
        }
    }

    #[inline(never)] // Keeps leaves of states out of the stack frames of a deep recursion.
    fn same_leaf(&self, ours: NodeId, other: &Self, theirs: NodeId) -> bool {
        if self.nodes().has_states() {
            self.nodes().states(ours) == other.nodes().states(theirs)
        } else {
            self.nodes().leaf(ours) == other.nodes().leaf(theirs)
        }
    }
}

/// The result of work that fails only past a memory limit, when there is none.
fn unlimited(work: impl FnOnce(u64) -> Result<Pattern, Error>) -> Pattern {
    work(u64::MAX).expect("cells held in memory fit a quadtree")
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new(Nodes::default(), Root::EMPTY)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        // A patch is counted much sooner than it is flattened.
        let is_patched = self.is_patched() || other.is_patched();
        if self.0.root.level != other.0.root.level || is_patched && self.population() != other.population() {
            return false;
        }
        self.nodes().has_states() == other.nodes().has_states()
            && self.same_node(self.root().id, other, other.root().id, &mut HashMap::default())
    }
}

impl Eq for Pattern {}

impl FromIterator<Cell> for Pattern {
    /// For cells that are already in memory. [`PatternBuilder`] keeps to a memory limit.
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        PatternBuilder::unlimited(|builder| cells.into_iter().try_for_each(|cell| builder.add_bits(cell.x, cell.y, 1)))
    }
}

/// Gives the bounds and population, and a picture if it is small.
impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return formatter.write_str("empty pattern") };
        write!(formatter, "{} cells in {bounds:?}", self.population())?;
        if let (Some(width @ ..=80), Some(height @ ..=80)) = (bounds.width().to_u64(), bounds.height().to_u64()) {
            let (width, height) = (width as u32, height as u32);
            let raster = self.draw(&Viewport { left: bounds.left, top: bounds.top, scale: 0, width, height });
            for row in 0..height {
                let line: String = (0..width).map(|column| state_symbol(raster.state(column, row))).collect();
                write!(formatter, "\n{line}")?;
            }
        }
        Ok(())
    }
}
