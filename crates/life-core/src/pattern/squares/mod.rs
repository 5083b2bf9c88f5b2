//! Exchanges a pattern as a list of shared squares, the form that macrocell files have.

mod build;
mod list;

pub use self::build::QuadtreeBuilder;
pub use self::list::Leaves;
use crate::Error;

/// One entry in a list of squares. Entries are numbered from 1, and 0 stands for an empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Square {
    /// 8×8 cells (level 3): rows from the top, with bit `i` for column `i`.
    Leaf([u8; 8]),
    /// The states of 2×2 cells (level 1): north-west, north-east, south-west, south-east.
    States([u8; 4]),
    /// A square of side `2^level` made of four earlier entries, each one level lower.
    Branch {
        /// At least 2.
        level: u32,
        /// North-west, north-east, south-west, south-east.
        children: [u32; 4],
    },
}

/// The quadrant of a tree that each child in a list is. Lists go from the top down, and trees from the bottom up.
const QUADRANTS: [usize; 4] = [2, 3, 0, 1];

/// Why a [`Square`] does not continue a list.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum QuadtreeError {
    /// A child is not among the earlier entries.
    #[error("node {0} is not defined yet; a node may use only those before it")]
    Undefined(u32),
    /// A child is not one level below its parent.
    #[error("node {child} has level {found}, but a node of level {level} needs children of level {}", level - 1)]
    WrongLevel {
        /// The child's number.
        child: u32,
        /// The child's level.
        found: u32,
        /// The parent's level.
        level: u32,
    },
    /// A branch is no larger than a leaf.
    #[error("a node of level {0} is too small to have children; expected level 2 or more")]
    TooSmall(u32),
    /// The tree passes the limit on depth or memory.
    #[error(transparent)]
    Limit(#[from] Error),
}
