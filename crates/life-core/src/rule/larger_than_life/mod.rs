//! Larger than Life and HROT: Generations rules that count the live cells of a wide neighborhood.

mod catagolue;
mod count_set;
mod neighborhood;
mod notation;

pub(super) use catagolue::from_catagolue;
pub(crate) use count_set::CountSet;
pub(crate) use neighborhood::Neighborhood;
use notation::Notation;
pub(super) use notation::resembles;

use super::error::Problem;
use super::grid::{Grid, Topology};

/// A cell's count is the sum, over its neighborhood, of each cell's weight times the value of its state.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LargerThanLife {
    pub(crate) states: u16,
    pub(crate) neighborhood: Neighborhood,
    /// The value of each state. Without them, state 1 is worth 1 and the others nothing.
    pub(crate) state_values: Option<Vec<u8>>,
    pub(crate) births: CountSet,
    /// Without the 1 that `M1` adds for the cell itself.
    pub(crate) survivals: CountSet,
    notation: Notation,
}

impl LargerThanLife {
    /// Whether the count makes for a birth, if the cell is dead, or else for a survival.
    pub(super) fn lives(&self, seen: &dyn Fn(i64, i64) -> u8) -> bool {
        let count = self.neighborhood.weights().map(|(dx, dy, weight)| weight * self.value(seen(dx, dy))).sum();
        if seen(0, 0) == 0 { self.births.contains(count) } else { self.survivals.contains(count) }
    }

    pub(crate) fn last_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    pub(crate) fn value(&self, state: u8) -> i32 {
        match &self.state_values {
            Some(values) => values[usize::from(state)].into(),
            None => (state == 1).into(),
        }
    }

    /// The least count that a cell can have, and the greatest.
    pub(crate) fn count_limits(&self) -> (i32, i32) {
        let top_value = self.state_values.iter().flatten().max().map_or(1, |&value| value.into());
        (self.neighborhood.negative_weight * top_value, self.neighborhood.positive_weight * top_value)
    }

    /// The count of a cell in a plane that is all in one state.
    fn uniform_count(&self, state: u8) -> i32 {
        (self.neighborhood.negative_weight + self.neighborhood.positive_weight) * self.value(state)
    }

    fn has_b0(&self) -> bool {
        self.births.contains(self.uniform_count(0))
    }

    pub(super) fn background_flashes(&self) -> bool {
        self.states == 2 && self.has_b0() && !self.survivals.contains(self.uniform_count(1))
    }

    /// With more than two states, B0 acts on the true states, so there has to be a grid for it to fill.
    pub(super) fn fills_empty_space(&self) -> bool {
        self.states > 2 && self.has_b0()
    }

    /// The rule that acts on the cells that differ from the background, if that is not this rule.
    pub(super) fn for_stored_cells(&self, odd_generation: bool) -> Option<Self> {
        if self.states > 2 || !self.has_b0() {
            return None;
        }
        let rule = Self { notation: Notation::Hrot, ..self.clone() };
        Some(match (self.survivals.contains(self.uniform_count(1)), odd_generation) {
            (true, _) => rule.with_input_inverted().with_output_inverted(),
            (false, false) => rule.with_output_inverted(),
            (false, true) => rule.with_input_inverted(),
        })
    }

    fn with_input_inverted(mut self) -> Self {
        std::mem::swap(&mut self.births, &mut self.survivals);
        if let Some(values) = &mut self.state_values {
            values.reverse();
        } else {
            let total = self.uniform_count(1);
            self.births = self.births.subtracted_from(total);
            self.survivals = self.survivals.subtracted_from(total);
        }
        self
    }

    fn with_output_inverted(self) -> Self {
        let (least, greatest) = self.count_limits();
        let others = |counts: &CountSet| counts.complement(least, greatest);
        Self { births: others(&self.births), survivals: others(&self.survivals), ..self }
    }

    /// The grid that Golly runs this rule on, when asked for `grid`.
    pub(super) fn fit_grid(&self, grid: Option<Grid>) -> Result<Option<Grid>, Problem> {
        match grid {
            None if self.fills_empty_space() => Err(Problem::GridNeeded),
            None => Ok(None),
            Some(grid) if matches!(grid.topology(), Topology::Plane | Topology::Torus) => {
                grid.with_least_side(2 * u64::from(self.neighborhood.range())).map(Some)
            }
            Some(_) => Err(Problem::GridNotFlat),
        }
    }
}
