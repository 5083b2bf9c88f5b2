//! The 16×16 square of states at the bottom of a quadtree whose cells are more than live or dead.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use super::Leaf;

/// `rows[y][x]` is the state of cell `(x, y)`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct StateLeaf {
    pub(crate) rows: [[u8; Leaf::SIDE]; Leaf::SIDE],
}

impl StateLeaf {
    pub(crate) const EMPTY: Self = Self { rows: [[0; Leaf::SIDE]; Leaf::SIDE] };

    /// The leaf whose cell `(x, y)` has the state `state(x, y)`.
    pub(crate) fn from_fn(state: impl Fn(usize, usize) -> u8) -> Self {
        Self { rows: from_fn(|y| from_fn(|x| state(x, y))) }
    }

    /// The leaf that starts at `(x, y)` within the square of four leaves.
    pub(crate) fn within(quad: &[Self; 4], x: usize, y: usize) -> Self {
        let row = |y: usize| {
            let west = y / Leaf::SIDE * 2;
            let wide = [quad[west].rows[y % Leaf::SIDE], quad[west + 1].rows[y % Leaf::SIDE]];
            from_fn(|column| wide.as_flattened()[x + column])
        };
        Self { rows: from_fn(|offset| row(y + offset)) }
    }

    pub(crate) fn cells(&self) -> &[u8] {
        self.rows.as_flattened()
    }

    /// The cells that are not 0.
    pub(crate) fn occupied(&self) -> Leaf {
        Leaf::from_rows(|y| self.rows[y].iter().rev().fold(0, |bits, &state| bits << 1 | u16::from(state != 0)))
    }

    pub(crate) fn odd_population(&self) -> u32 {
        self.cells().iter().map(|&state| u32::from(state % 2)).sum()
    }

    pub(crate) fn highest_state(&self) -> u8 {
        self.cells().iter().copied().max().unwrap_or(0)
    }
}

/// Occupied cells get state 1.
impl From<Leaf> for StateLeaf {
    fn from(leaf: Leaf) -> Self {
        Self::from_fn(|x, y| u8::from(leaf.is_live(x, y)))
    }
}

impl Hash for StateLeaf {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.cells());
    }
}
