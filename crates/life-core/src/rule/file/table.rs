//! What a `@TABLE` means: the first transition that matches gives the new state.

use super::ring::{Reorderings, Ring};

/// An index into [`Table::lists`]. List `s` holds state `s` alone; each variable has a list of its own after those.
pub(super) type ListId = u32;

pub(super) struct Table {
    pub(super) states: u16,
    pub(super) ring: Ring,
    pub(super) symmetry: Reorderings,
    pub(super) lists: Vec<StateList>,
    pub(super) transitions: Vec<Transition>,
}

/// Distinct states, in the order written.
#[derive(Default)]
pub(super) struct StateList {
    pub(super) in_order: Vec<u8>,
    /// Bit `s % 64` of word `s / 64` is set for state `s`.
    pub(super) members: [u64; 4],
}

impl StateList {
    pub(super) fn add(&mut self, state: u8) {
        if !self.contains(state) {
            self.in_order.push(state);
            self.members[usize::from(state / 64)] |= 1 << (state % 64);
        }
    }

    fn contains(&self, state: u8) -> bool {
        self.members[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

#[derive(Clone)]
pub(super) struct Transition {
    /// The cell itself, then its neighbors.
    pub(super) inputs: Vec<ListId>,
    /// A state, or one of `bound`.
    pub(super) output: ListId,
    /// The variables that stand more than once, and have one state in all their places. The last changes slowest.
    pub(super) bound: Vec<ListId>,
}

impl Transition {
    /// The same transition, with `state` in place of the last bound variable.
    pub(super) fn with_last_bound(&self, state: u8) -> Self {
        let (&variable, others) = self.bound.split_last().expect("a variable is still bound");
        let replace = |&list: &ListId| if list == variable { state.into() } else { list };
        Self {
            inputs: self.inputs.iter().map(replace).collect(),
            output: replace(&self.output),
            bound: others.to_vec(),
        }
    }
}

impl Table {
    pub(super) fn list(&self, id: ListId) -> &StateList {
        &self.lists[id as usize]
    }

    pub(super) fn next_state(&self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        self.next_state_among(0..self.transitions.len(), &self.cells(seen))
    }

    /// The cell itself and its neighbors, in the order of a transition.
    pub(super) fn cells(&self, seen: &dyn Fn(i64, i64) -> u8) -> Vec<u8> {
        self.ring.inputs().iter().map(|&(dx, dy)| seen(dx, dy)).collect()
    }

    /// The next state, where no transition but these `candidates` can match.
    pub(super) fn next_state_among(&self, candidates: impl Iterator<Item = usize>, cells: &[u8]) -> u8 {
        self.first_match(candidates, cells).map_or(cells[0], |(_, state)| state)
    }

    /// The first of these transitions that matches, and the state that it gives.
    pub(super) fn first_match(&self, mut candidates: impl Iterator<Item = usize>, cells: &[u8]) -> Option<(usize, u8)> {
        candidates.find_map(|index| Some((index, self.apply(&self.transitions[index], cells)?)))
    }

    /// The new state under the first choice of bound values that matches.
    fn apply(&self, transition: &Transition, cells: &[u8]) -> Option<u8> {
        // Binding a variable only narrows a transition, so what fails unbound fails under every choice.
        if !self.matches(&transition.inputs, cells) {
            return None;
        }
        let Some(&variable) = transition.bound.last() else { return Some(transition.output as u8) };
        let mut choices = self.list(variable).in_order.iter().filter(|state| cells.contains(state));
        choices.find_map(|&state| self.apply(&transition.with_last_bound(state), cells))
    }

    /// Whether each cell is in its list, under some symmetry.
    fn matches(&self, lists: &[ListId], cells: &[u8]) -> bool {
        if !self.list(lists[0]).contains(cells[0]) {
            return false;
        }
        let (lists, neighbors) = (&lists[1..], &cells[1..]);
        match &self.symmetry {
            Reorderings::Listed(orders) => orders
                .iter()
                .any(|order| order.iter().zip(neighbors).all(|(&from, &state)| self.list(lists[from]).contains(state))),
            Reorderings::All => self.can_pair(lists, neighbors, 0, &mut [false; 256]),
        }
    }

    /// Whether each of `neighbors` can have a list of its own that holds it, among those whose bit is not in `taken`.
    /// `tried` notes each `taken` that has led nowhere.
    fn can_pair(&self, lists: &[ListId], neighbors: &[u8], taken: usize, tried: &mut [bool; 256]) -> bool {
        let Some((&state, others)) = neighbors.split_first() else { return true };
        if std::mem::replace(&mut tried[taken], true) {
            return false;
        }
        let mut free = (0..lists.len()).filter(|&index| taken >> index & 1 == 0);
        free.any(|index| {
            self.list(lists[index]).contains(state) && self.can_pair(lists, others, taken | 1 << index, tried)
        })
    }
}
