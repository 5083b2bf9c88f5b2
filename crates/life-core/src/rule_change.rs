//! Fits a pattern to a rule: to the states that the rule has, and to its bounded grid.

use crate::{Error, Grid, Int, Overlay, Pattern, Rule, Snapshot};

/// How many cells a pattern cannot keep as they are under a rule.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Losses {
    /// Those that lie outside the bounded grid, and are dropped.
    pub outside: Int,
    /// Those whose state the rule lacks, and which then act differently. Boundary cells count here.
    pub states: Int,
    /// Those that lose a mark of History or Super, which changes nothing for the live cells.
    pub marks: Int,
}

impl Snapshot {
    /// The same cells under `rule`, in the states that [`Rule::state_from`] gives, and without any outside its grid.
    #[must_use]
    pub fn under(&self, rule: &Rule) -> Self {
        let converted = rule.convert_states(&self.rule, &self.pattern);
        let pattern = rule.grid().and_then(|grid| grid.clip(&converted)).unwrap_or(converted);
        Self { pattern, rule: rule.clone(), generation: self.generation.clone() }
    }

    /// What [`under`](Self::under) would change.
    pub fn losses_under(&self, rule: &Rule) -> Losses {
        let mut losses = Losses::default();
        if !rule.keeps_states(&self.rule, &self.pattern) {
            for (state, count) in self.pattern.state_counts() {
                let is_mere_mark = self.rule.overlay().is_some() && state != Overlay::BOUNDARY_STATE;
                if rule.state_from(&self.rule, state) != state {
                    *(if is_mere_mark { &mut losses.marks } else { &mut losses.states }) += count;
                }
            }
        }
        if let Some(grid) = rule.grid() {
            let converted = rule.convert_states(&self.rule, &self.pattern);
            if let Some(inside) = grid.clip(&converted) {
                losses.outside = converted.population() - inside.population();
            }
        }
        losses
    }
}

impl Rule {
    /// Whether every cell of a pattern of the rule `from` keeps its state under this rule.
    pub fn keeps_states(&self, from: &Self, pattern: &Pattern) -> bool {
        let loses_marks = from.overlay().is_some() && self.overlay().is_none();
        let highest_kept = if loses_marks { 1 } else { (self.states() - 1) as u8 };
        !pattern.has_state_above(highest_kept)
    }

    /// A pattern of the rule `from`, in the states of this rule.
    pub fn convert_states(&self, from: &Self, pattern: &Pattern) -> Pattern {
        if self.keeps_states(from, pattern) {
            return pattern.clone();
        }
        pattern.map_states(|state| self.state_from(from, state))
    }
}

impl Grid {
    /// The pattern in the middle of the grid, if it sticks out where it is and would fit there.
    ///
    /// # Errors
    /// If the moved copy takes more than `memory` bytes.
    pub fn centered(&self, pattern: &Pattern, memory: u64) -> Result<Option<Pattern>, Error> {
        let Some(occupied) = pattern.bounds() else { return Ok(None) };
        let room = self.bounds(&occupied);
        let is_inside = room.left <= occupied.left
            && occupied.right <= room.right
            && room.bottom <= occupied.bottom
            && occupied.top <= room.top;
        let would_fit = occupied.width() <= room.width() && occupied.height() <= room.height();
        if is_inside || !would_fit {
            return Ok(None);
        }
        let dx = (&room.left + &room.right - &occupied.left - &occupied.right) >> 1;
        let dy = (&room.bottom + &room.top - &occupied.bottom - &occupied.top) >> 1;
        pattern.translated(&dx, &dy, memory).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    fn row(states: &[u8], rule: &str) -> Snapshot {
        let pattern = Pattern::from_states((0..).zip(states).map(|(x, &state)| (Cell::new(x, 0), state)));
        Snapshot { pattern, rule: rule.parse().unwrap(), generation: 7.into() }
    }

    #[test]
    fn marks_come_off_and_only_a_boundary_counts_as_a_lost_state() {
        let marked = row(&[1, 2, 3, 6], "LifeHistory");
        assert_eq!(marked.under(&Rule::LIFE), row(&[1, 0, 1, 0], "B3/S23"));
        assert_eq!(marked.losses_under(&Rule::LIFE), Losses { outside: 0.into(), states: 1.into(), marks: 2.into() });
        assert_eq!(marked.losses_under(&"LifeSuper".parse().unwrap()), Losses::default());
    }

    #[test]
    fn unknown_states_become_1_and_cells_outside_the_grid_go() {
        let (wide, small) = (row(&[1, 2, 1, 1], "23/3/3"), "B3/S23:T4,4".parse().unwrap());
        assert_eq!(wide.under(&small), row(&[1, 1], "B3/S23:T4,4"));
        assert_eq!(wide.losses_under(&small), Losses { outside: 2.into(), states: 1.into(), marks: 0.into() });
    }
}
