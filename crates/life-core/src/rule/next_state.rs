//! What any rule does to one cell, stated plainly. Every fast step is derived from this or tested against it.

use super::truth_table::{Arrangement, TruthTable, bit_at, offsets};
use super::{Family, Rule, StateDiagram, generations, investigator, overlay};

/// The inputs of a sampled diagram.
const SQUARE: [(i64, i64); 9] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1), (0, 0)];

impl Rule {
    /// The next state of a cell, under a rule that came from [`at_parity`](Self::at_parity).
    /// `seen(dx, dy)` is the state `dx` to the right of the cell and `dy` above it, and is one that the rule has.
    pub(crate) fn next_state(&self, seen: &dyn Fn(i64, i64) -> u8) -> u8 {
        let state = seen(0, 0);
        let lives = |is_live: &dyn Fn(u8) -> bool| {
            let live = offsets(Arrangement::MAX).filter(|&(dx, dy)| is_live(seen(dx, dy)));
            self.written_table.lives(live.map(|(dx, dy)| bit_at(dx, dy)).sum())
        };
        let states_of = |neighbors| offsets(neighbors).map(|(dx, dy)| seen(dx, dy)).collect::<Vec<_>>();
        match self.family {
            Family::LifeLike => lives(&|cell| cell == 1).into(),
            Family::Generations { states } => generations::next_state(state, lives(&|cell| cell == 1), states),
            Family::Overlay { neighbors, .. } => {
                overlay::next_state(state, lives(&|cell| cell % 2 == 1), &states_of(neighbors))
            }
            Family::Investigator { neighbors } => {
                let lives = lives(&|cell| investigator::looks_live(cell, state));
                investigator::next_state(state, lives, &states_of(neighbors))
            }
            Family::LargerThanLife(ref rule) => generations::next_state(state, rule.lives(seen), rule.states),
            Family::VonNeumann(rule) => rule.next_state(seen),
            Family::File(ref file) => file.next_state(seen),
        }
    }

    /// The 3×3 table of a rule of any family, if it has two states and range 1, and neither B0 nor triangular cells.
    pub fn truth_table(&self) -> Option<TruthTable> {
        let has_table = self.states() == 2 && self.range() == 1 && !self.is_triangular() && !self.has_b0();
        let lives = |around: Arrangement| self.next_state(&|dx, dy| u8::from(around & bit_at(dx, dy) != 0)) == 1;
        has_table.then(|| TruthTable::from_fn(lives)).filter(|table| !table.lives(0))
    }

    /// The diagram of a rule of range 1 that cannot tell a neighbor's state from its `stand_in`.
    pub(crate) fn sampled_diagram(&self, stand_in: fn(u8) -> u8) -> StateDiagram {
        let unless_center = |read: &[u8], state| if SQUARE[read.len()] == (0, 0) { state } else { stand_in(state) };
        StateDiagram::sampled(self.states(), &SQUARE, &unless_center, &|seen| self.next_state(seen))
    }

    /// The state that a cell has under this rule: one that the rule lacks is taken as 1.
    pub(crate) fn known_state(&self, state: u8) -> u8 {
        if u16::from(state) < self.states() { state } else { 1 }
    }
}
