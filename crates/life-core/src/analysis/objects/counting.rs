//! The rules under which a cell's fate follows from a sum over the cells around it, so that it can be told what each
//! object would do alone.

use crate::analysis::isometry::neighborhood;
use crate::rule::Family;
use crate::rule::truth_table::{Arrangement, bit_at, offsets};
use crate::{Cell, Rule};

/// A Life-like, Generations or Larger than Life rule at one parity. Under the first two, the sum is an [`Arrangement`].
pub(super) struct Counting {
    rule: Rule,
    /// The offset and weight of each place that counts, and of the middle in any case.
    weights: Vec<(i64, i64, i32)>,
    /// The sum where all cells are 0.
    empty_sum: i32,
}

impl Counting {
    /// `None` under any other family.
    pub fn new(rule: &Rule, odd_generation: bool) -> Option<Self> {
        let rule = rule.at_parity(odd_generation);
        let (weights, empty_sum) = match rule.family() {
            Family::LifeLike | Family::Generations { .. } => {
                let places = offsets(neighborhood(&rule.table_for_stored_cells(false)));
                (places.map(|(dx, dy)| (dx, dy, bit_at(dx, dy).into())).collect(), 0)
            }
            Family::LargerThanLife(family) => {
                let weights: Vec<_> = family.neighborhood.weights().chain([(0, 0, 0)]).collect();
                let empty_sum = weights.iter().map(|&(.., weight)| weight * family.value(0)).sum();
                (weights, empty_sum)
            }
            _ => return None,
        };
        Some(Self { rule, weights, empty_sum })
    }

    /// The places that count for a cell, each with its weight.
    pub fn around(&self, center: Cell) -> impl Iterator<Item = (Cell, i32)> {
        let up = if self.rule.is_flipped_at(center) { -1 } else { 1 };
        self.weights.iter().map(move |&(dx, dy, weight)| (center.shifted(dx, dy * up), weight))
    }

    /// What a cell in this state adds to a sum, for each unit of its weight.
    pub fn value(&self, state: u8) -> i32 {
        match self.rule.family() {
            Family::LargerThanLife(family) => family.value(state) - family.value(0),
            _ => (state == 1).into(),
        }
    }

    /// The next state of a cell, to whose sum the occupied cells have `added` this much.
    pub fn next_state(&self, state: u8, added: i32) -> u8 {
        let sum = self.empty_sum + added;
        let lives = match self.rule.family() {
            Family::LargerThanLife(family) if state == 0 => family.births.contains(sum),
            Family::LargerThanLife(family) => family.survivals.contains(sum),
            _ => self.rule.lives(sum as Arrangement),
        };
        crate::rule::generations::next_state(state, lives, self.rule.states())
    }
}
