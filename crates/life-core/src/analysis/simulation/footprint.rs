//! Tells whether some cells are isolated: whether no other cell touches them, or changes their next generation.

use std::cell::OnceCell;

use ahash::HashSet;

use super::{Simulator, Space, StateCell, sorted};
use crate::{Cell, Error};

/// Some cells at time 0, and the places around them that decide whether they are isolated.
pub(crate) struct Footprint {
    /// Sorted.
    pub cells: Vec<StateCell>,
    /// What they become on their own, sorted.
    pub next: Vec<StateCell>,
    /// The cells and the places next to them.
    zone: HashSet<Cell>,
    /// The places next to the zone. They are needed only once nothing touches the cells.
    outskirts: OnceCell<Vec<Cell>>,
    /// The places of the zone that are not next to `next`.
    left_behind: HashSet<Cell>,
}

impl Footprint {
    pub fn new(simulator: &mut Simulator, cells: impl IntoIterator<Item = StateCell>) -> Result<Self, Error> {
        let cells = sorted(cells);
        let next = simulator.step(&cells, 0)?;
        let [zone, next_zone] = [&cells, &next].map(|cells| zone_of(&simulator.space, cells.iter().map(|it| it.place)));
        let left_behind = &zone - &next_zone;
        Ok(Self { cells, next, zone, outskirts: OnceCell::new(), left_behind })
    }

    /// `state_at` shows a pattern that holds the cells.
    pub fn is_isolated(&self, simulator: &mut Simulator, state_at: impl Fn(Cell) -> u8) -> Result<bool, Error> {
        if self.zone.iter().filter(|&&place| state_at(place) != 0).count() > self.cells.len() {
            return Ok(false);
        }
        let around = self.outskirts(&simulator.space).iter().map(|&place| StateCell { place, state: state_at(place) });
        let others: Vec<StateCell> = around.filter(|cell| cell.state != 0).collect();
        if others.is_empty() {
            return Ok(true);
        }
        let together = simulator.step(&[&self.cells[..], &others].concat(), 0)?;
        // A place that a ship has just left behind may be taken by the one that follows it.
        let followers = simulator.step(&others, 0)?.into_iter().filter(|cell| self.left_behind.contains(&cell.place));
        let expected = sorted(followers.chain(self.next.iter().copied()));
        Ok(together.iter().filter(|cell| self.zone.contains(&cell.place)).eq(&expected))
    }

    fn outskirts(&self, space: &Space) -> &[Cell] {
        self.outskirts
            .get_or_init(|| zone_of(space, self.zone.iter().copied()).difference(&self.zone).copied().collect())
    }
}

fn zone_of(space: &Space, places: impl Iterator<Item = Cell>) -> HashSet<Cell> {
    places.flat_map(|place| space.zone(place)).collect()
}
