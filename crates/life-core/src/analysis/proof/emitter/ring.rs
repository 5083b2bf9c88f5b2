//! Takes one length of a stream apart into objects.
//!
//! A stream repeats with a *step*, the difference between the shifts of its ends, so it can be rolled up into a ring
//! that is one step long. Unrolling the ring must cut no object in two.

use std::collections::BTreeMap;

use ahash::HashMap;

use super::{Shift, dot};
use crate::analysis::proof::ash::Ash;
use crate::analysis::proof::component::Orbits;
use crate::analysis::simulation::{LiveCell, Simulator};
use crate::{Cell, Error};

/// The distances, in units of the rule's range, at which cells are taken for one object. The least that works is used.
const GAPS: [i64; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
/// Cells up to this far apart can affect each other.
const TOUCHING_GAP: i64 = 2;

pub(super) enum Contents {
    Objects(Ash),
    /// Cells that are all of a piece.
    Wick,
}

pub(super) struct Ring {
    pub step: Shift,
    /// Each place is its own [`rolled`](Self::rolled).
    states: BTreeMap<Cell, u8>,
}

impl Ring {
    pub fn new(step: Shift) -> Self {
        Self { step, states: BTreeMap::new() }
    }

    pub fn add(&mut self, cell: LiveCell) {
        self.states.insert(self.rolled(cell.place), cell.state);
    }

    pub fn population(&self) -> u64 {
        self.states.len() as u64
    }

    /// `None` if it is neither a wick nor objects that repeat within `max_period`.
    pub fn contents(
        &self,
        simulator: &mut Simulator,
        orbits: &mut Orbits,
        max_period: u64,
    ) -> Result<Option<Contents>, Error> {
        let mut tried = Vec::new();
        for gap in GAPS {
            let Some(cells) = self.unrolled(simulator, gap * simulator.space.range)? else {
                return Ok((gap <= TOUCHING_GAP).then_some(Contents::Wick));
            };
            if cells != tried
                && let Some(ash) = Ash::of(simulator, orbits, &cells, max_period)?
            {
                return Ok(Some(Contents::Objects(ash)));
            }
            tried = cells;
        }
        Ok(None)
    }

    /// The place, moved by whole steps into the first step from the origin.
    fn rolled(&self, place: Cell) -> Cell {
        let steps = dot(place, self.step).div_euclid(dot(self.step, self.step)) as i64;
        place.shifted(-steps * self.step.x, -steps * self.step.y)
    }

    /// One copy of each cell, placed so that cells within `gap` of each other stay together. `None` if such cells link
    /// up all the way around the ring.
    fn unrolled(&self, simulator: &mut Simulator, gap: i64) -> Result<Option<Vec<LiveCell>>, Error> {
        let mut copies = HashMap::<Cell, Cell>::default();
        for &first in self.states.keys() {
            let mut pending = if copies.contains_key(&first) { Vec::new() } else { vec![first] };
            copies.entry(first).or_insert(first);
            while let Some(place) = pending.pop() {
                simulator.poll()?;
                let square = (-gap..=gap).flat_map(|dx| (-gap..=gap).map(move |dy| place.shifted(dx, dy)));
                for near in square.filter_map(|near| simulator.space.source(near)) {
                    let rolled = self.rolled(near);
                    if !self.states.contains_key(&rolled) {
                        continue;
                    }
                    match copies.insert(rolled, near) {
                        None => pending.push(near),
                        Some(copy) if copy != near => return Ok(None),
                        Some(_) => {}
                    }
                }
            }
        }
        Ok(Some(self.states.iter().map(|(rolled, &state)| LiveCell { place: copies[rolled], state }).collect()))
    }
}
