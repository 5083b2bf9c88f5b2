//! The shape that patterns and HashLife share: a quadtree of shared nodes over bit-packed leaves.
//!
//! A node of level `k` is a square of side `2^k`. Its children are numbered `2 * north + east`, so one
//! bit of y and one of x pick a child. A root is centered on the origin.

mod extent;
mod leaf;
mod lowest_state;
mod population;
mod sample;
mod state_leaf;

pub(crate) use extent::bounds;
pub(crate) use leaf::Leaf;
pub(crate) use lowest_state::{LowestStates, lowest_state};
pub(crate) use population::{odd_population, population};
pub(crate) use sample::{Sample, sample};
pub(crate) use state_leaf::StateLeaf;

pub(crate) const LEAF_LEVEL: u32 = 4;
pub(crate) const MAX_LEVEL: u32 = 1024;

/// Names a node within its tree. 0 is the empty node of every level; otherwise the top bit marks a leaf.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF_BIT: u32 = 1 << 31;
    /// How many leaves, and how many branches, ids can tell apart.
    pub(crate) const LIMIT: usize = Self::LEAF_BIT as usize;

    pub(crate) fn leaf(index: usize) -> Self {
        Self(index as u32 | Self::LEAF_BIT)
    }

    pub(crate) fn branch(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_BIT != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// South-west, south-east, north-west, north-east.
pub(crate) type Quad = [NodeId; 4];

pub(crate) const EMPTY_QUAD: Quad = [NodeId::EMPTY; 4];

/// The top of a tree: always a branch, so that each quadrant of the plane is one child.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Root {
    pub(crate) id: NodeId,
    pub(crate) level: u32,
}

impl Root {
    pub(crate) const EMPTY: Self = Self { id: NodeId::EMPTY, level: LEAF_LEVEL + 1 };

    /// The same cells under a root of twice the side, made of nodes from `branch`.
    pub(crate) fn doubled<E>(
        self,
        children: Quad,
        mut branch: impl FnMut(Quad) -> Result<NodeId, E>,
    ) -> Result<Self, E> {
        let mut padded = EMPTY_QUAD;
        for (quadrant, child) in children.into_iter().enumerate() {
            let mut quad = EMPTY_QUAD;
            quad[3 - quadrant] = child;
            padded[quadrant] = branch(quad)?;
        }
        Ok(Self { id: branch(padded)?, level: self.level + 1 })
    }
}

/// Read access to nodes. Only the empty id is an empty square, and it answers every question.
pub(crate) trait Quadtree {
    fn children(&self, id: NodeId) -> Quad;

    /// The cells that are not 0 in a node of [`LEAF_LEVEL`].
    fn leaf(&self, id: NodeId) -> Leaf;

    /// Whether a state may be above 1. If not, [`leaf`](Self::leaf) tells all, and sooner.
    fn has_states(&self) -> bool {
        false
    }

    /// The states in a node of [`LEAF_LEVEL`].
    fn states(&self, id: NodeId) -> StateLeaf {
        self.leaf(id).into()
    }

    /// The children of a root of half the side, if that would hold every occupied cell.
    fn halved(&self, root: Root) -> Option<Quad> {
        if root.level <= Root::EMPTY.level {
            return None;
        }
        let mut inner = EMPTY_QUAD;
        for (quadrant, child) in self.children(root.id).into_iter().enumerate() {
            let mut rest = self.children(child);
            inner[quadrant] = std::mem::take(&mut rest[3 - quadrant]);
            if rest != EMPTY_QUAD {
                return None;
            }
        }
        Some(inner)
    }
}

/// Lays the children of four siblings out as `grid[y][x]`.
#[inline(always)]
pub(crate) fn grandchildren([sw, se, nw, ne]: [Quad; 4]) -> [[NodeId; 4]; 4] {
    [
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
    ]
}

/// The 2×2 block of `grid` whose south-west member is `grid[y][x]`.
#[inline(always)]
pub(crate) fn quad_at<const N: usize>(grid: &[[NodeId; N]; N], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
