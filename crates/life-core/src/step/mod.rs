//! One generation, computed plainly: the oracle that every engine is tested against.

mod neighbor_count;
mod states;
mod wide_cell;
#[cfg(test)]
#[rustfmt::skip]
mod tests;

use std::collections::HashSet;
use std::hash::BuildHasher;

use ahash::AHashMap;

pub use self::neighbor_count::NeighborCount;
pub use self::states::step_states;
use self::wide_cell::WideCell;
use crate::rule::truth_table::{Arrangement, CENTER, MOORE, bit_at};
use crate::{Cell, Error, Rule};

/// Conway's rule: whether a cell is live in the next generation.
fn conway(is_live: bool, live_neighbors: u32) -> bool {
    match (is_live, live_neighbors) {
        (true, 0 | 1) => false, // Underpopulation.
        (true, 2 | 3) => true,  // Survival.
        (true, 4..) => false,   // Overpopulation.
        (false, 3) => true,     // Birth.
        (false, _) => false,
    }
}

/// The live cells one generation later, in time linear in the population.
///
/// Cells outside the rule's bounded grid are dropped. Under B0 this is the step from an even generation;
/// [`Rule::at_generation`] gives the rule for any other. For cells of more than two states there is [`step_states`].
///
/// # Errors
/// [`Error::OutOfRange`] if a cell would be born past the range of coordinates.
pub fn step<S: BuildHasher + Default>(live: &HashSet<Cell, S>, rule: &Rule) -> Result<HashSet<Cell, S>, Error> {
    if !rule.is_life_like() {
        return step_state_one(live, rule);
    }
    let mut next = HashSet::default();
    for (place, around) in near_live_cells(live, rule) {
        if lives(around, rule) {
            next.extend(place.on_grid(rule)?);
        }
    }
    Ok(next)
}

/// Whether the middle of a 3×3 square is live in the next generation.
fn lives(around: Arrangement, rule: &Rule) -> bool {
    let is_live = around & CENTER != 0;
    let live_neighbors = (around & MOORE).count_ones();
    if rule.is_conways() { conway(is_live, live_neighbors) } else { rule.lives(around) }
}

/// Each place that is live or next to a live cell, with the live cells of the 3×3 square around it.
/// Every other place stays dead.
fn near_live_cells<S>(live: &HashSet<Cell, S>, rule: &Rule) -> AHashMap<WideCell, Arrangement> {
    let mut places = AHashMap::new();
    for cell in with_images(live, rule) {
        for dy in -1..=1 {
            for dx in -1..=1 {
                *places.entry(WideCell::from(cell).moved(-dx, -dy)).or_default() |= bit_at(dx, dy);
            }
        }
    }
    places
}

/// The live cells, and on a bounded grid their images just beyond the edges.
fn with_images<S>(live: &HashSet<Cell, S>, rule: &Rule) -> Vec<Cell> {
    match rule.grid() {
        None => live.iter().copied().collect(),
        Some(grid) => live.iter().flat_map(|&cell| grid.images(cell)).collect(),
    }
}

/// Under a rule that is not Life-like, the live cells are those in state 1.
fn step_state_one<S: BuildHasher + Default>(live: &HashSet<Cell, S>, rule: &Rule) -> Result<HashSet<Cell, S>, Error> {
    let cells: AHashMap<Cell, u8> = live.iter().map(|&cell| (cell, 1)).collect();
    Ok(step_states(&cells, rule)?.into_iter().filter(|&(_, state)| state == 1).map(|(cell, _)| cell).collect())
}
