//! What two patterns have in common, where they differ, and a hash that agrees with their equality.

use std::hash::{Hash, Hasher};

use ahash::RandomState;

use super::Pattern;
use crate::Error;
use crate::quadtree::Quadtree;

impl Pattern {
    /// The cells that are occupied in both patterns, in this one's states. `memory` is as for [`Self::union`].
    pub fn intersection(&self, other: &Self, memory: u64) -> Result<Self, Error> {
        self.difference(&self.difference(other, memory)?, memory)
    }

    /// The cells whose states differ between the patterns, in state 1. `memory` is as for [`Self::union`].
    pub fn differing_cells(&self, other: &Self, memory: u64) -> Result<Self, Error> {
        let highest = self.highest_state().max(other.highest_state());
        let mut differing = Self::default();
        // Two states differ if any one of their bits does.
        for bit in 0..u8::BITS - highest.leading_zeros() {
            let plane = |pattern: &Self| {
                if highest == 1 { pattern.clone() } else { pattern.map_states(|state| state >> bit & 1) }
            };
            let (ours, theirs) = (plane(self), plane(other));
            for (set, clear) in [(&ours, &theirs), (&theirs, &ours)] {
                differing = differing.union(&set.difference(clear, memory)?, memory)?;
            }
        }
        Ok(differing)
    }
}

/// It costs in proportion to the distinct squares.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Equal patterns may number their nodes differently, so each node is hashed by what it holds.
        let (nodes, seeds) = (self.nodes(), RandomState::with_seeds(1, 2, 3, 4));
        let of_leaf = |id| match nodes.has_states() {
            true => seeds.hash_one(nodes.states(id).rows),
            false => seeds.hash_one(nodes.leaf(id).rows),
        };
        let hashes = nodes.fold(of_leaf, |children| seeds.hash_one(children));
        (self.root().level, hashes.get(self.root().id)).hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Bounds, Cell};

    fn row(states: &[u8]) -> Pattern {
        Pattern::from_states((-2..).zip(states).map(|(x, &state)| (Cell::new(x, 0), state)))
    }

    #[test]
    fn common_and_differing_cells_go_by_states() {
        let (first, second) = (row(&[0, 1, 2, 3, 129, 0, 7]), row(&[0, 1, 3, 3, 1, 4, 0]));
        assert_eq!(first.intersection(&second, u64::MAX).unwrap(), row(&[0, 1, 2, 3, 129, 0, 0]));
        assert_eq!(first.differing_cells(&second, u64::MAX), Ok(row(&[0, 0, 1, 0, 1, 1, 1])));
        assert_eq!(row(&[1, 1]).differing_cells(&row(&[0, 1, 1]), u64::MAX), Ok(row(&[1, 0, 1])));
    }

    #[test]
    fn equal_patterns_hash_alike_however_they_were_made_and_others_do_not() {
        let hash = |pattern: &Pattern| RandomState::with_seeds(5, 6, 7, 8).hash_one(pattern);
        let soup = Pattern::random(&Bounds::square(200), 1, u64::MAX).unwrap();
        let extra = Pattern::from_states([(Cell::new(900, 0), 5)]);
        let remade = [
            soup.flipped_x().flipped_x(),
            soup.union(&extra, u64::MAX).unwrap().difference(&extra, u64::MAX).unwrap(),
            soup.cells().unwrap().collect(),
        ];
        assert!(remade.iter().all(|pattern| hash(pattern) == hash(&soup)));
        let others = [soup.flipped_x(), soup.map_states(|_| 2), soup.map_states(|_| 3), soup, Pattern::default()];
        assert_eq!(others.iter().map(hash).collect::<HashSet<_>>().len(), others.len());
        assert_eq!(others.into_iter().chain(remade).collect::<HashSet<_>>().len(), 5);
    }
}
