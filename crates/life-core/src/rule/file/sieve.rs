//! Finds the few transitions of a large `@TABLE` that could match a neighborhood, without trying them all.

use std::sync::Arc;

use super::table::Table;

/// A table, and for each state three sets of its transitions, with a bit for each. They hold under every symmetry.
pub(crate) struct SievedTable {
    table: Arc<Table>,
    /// Those that allow the state in the cell itself.
    as_center: Vec<Vec<u64>>,
    /// Those that allow it in some neighbor.
    as_neighbor: Vec<Vec<u64>>,
    /// Those that allow it in the neighbor that allows the fewest states.
    as_strictest: Vec<Vec<u64>>,
}

impl SievedTable {
    pub(super) fn new(table: Arc<Table>) -> Self {
        let empty = || vec![vec![0_u64; table.transitions.len().div_ceil(64)]; table.states.into()];
        let mut sieve =
            Self { table: Arc::clone(&table), as_center: empty(), as_neighbor: empty(), as_strictest: empty() };
        for (index, transition) in table.transitions.iter().enumerate() {
            let (center, neighbors) = transition.inputs.split_at(1);
            let strictest = neighbors.iter().copied().min_by_key(|&list| table.list(list).in_order.len());
            for (lists, sets) in [
                (center, &mut sieve.as_center),
                (neighbors, &mut sieve.as_neighbor),
                (strictest.as_slice(), &mut sieve.as_strictest),
            ] {
                for &state in lists.iter().flat_map(|&list| &table.list(list).in_order) {
                    sets[usize::from(state)][index / 64] |= 1 << (index % 64);
                }
            }
        }
        sieve
    }

    /// The `(dx, dy)` of the neighbors that the table reads.
    pub(crate) fn neighbors(&self) -> &'static [(i64, i64)] {
        &self.table.ring.inputs()[1..]
    }

    pub(crate) fn transition_count(&self) -> usize {
        self.table.transitions.len()
    }

    pub(crate) fn next_state(&self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        let cells = self.table.cells(seen);
        self.table.next_state_among(self.candidates(&cells), &cells)
    }

    /// In order, the transitions that allow each of these `cells` somewhere, and whose strictest neighbor allows one
    /// of them. The first cell is the center.
    fn candidates(&self, cells: &[u8]) -> impl Iterator<Item = usize> {
        let mut words = self.as_center[usize::from(cells[0])].clone();
        let mut strictest_met = vec![0; words.len()];
        for state in cells[1..].iter().map(|&state| usize::from(state)) {
            words.iter_mut().zip(&self.as_neighbor[state]).for_each(|(word, allowed)| *word &= allowed);
            strictest_met.iter_mut().zip(&self.as_strictest[state]).for_each(|(met, allowed)| *met |= allowed);
        }
        words.iter_mut().zip(strictest_met).for_each(|(word, met)| *word &= met);
        let occupied = words.into_iter().enumerate().filter(|&(_, word)| word != 0);
        occupied
            .flat_map(|(index, word)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit))
    }
}
