//! Takes one length of a stream apart into objects.
//!
//! A stream repeats with a *step*, the difference between the shifts of its ends, so it can be rolled up into a ring
//! that is one step long. Unrolling the ring must cut no object in two.

use std::collections::BTreeMap;

use ahash::HashMap;
use num_integer::Integer;

use super::{Shift, dot, times};
use crate::analysis::proof::ash::{Ash, touching_groups};
use crate::analysis::proof::encounter::{collision, disturbed};
use crate::analysis::simulation::{Component, Orbits, Simulator, StateCell, connected_pieces};
use crate::geometry::Rect;
use crate::{Cell, Error};

/// The distances, in units of the rule's range, at which cells are taken for one object. The least that works is used.
const GAPS: [i64; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
/// Cells up to this far apart can affect each other.
const TOUCHING_GAP: i64 = 2;

pub(super) enum Contents {
    Objects(Vec<Component>),
    /// Cells that are all of a piece.
    Wick,
}

/// How the components of a stream get on with each other.
#[derive(PartialEq)]
enum Spacing {
    Apart,
    /// Some zones overlap, but each component goes on as it would alone.
    Close,
    Disturbed,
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

    pub fn add(&mut self, cell: StateCell) {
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
                && let Some(objects) = self.objects(simulator, orbits, &cells, max_period)?
            {
                return Ok(Some(Contents::Objects(objects)));
            }
            tried = cells;
        }
        Ok(None)
    }

    /// The least divisor of `period` after which the ships have taken each other's places.
    pub fn spacing_of_ships(&self, simulator: &mut Simulator, orbits: &mut Orbits, period: u64) -> Result<u64, Error> {
        let Some(Contents::Objects(components)) = self.contents(simulator, orbits, period)? else { return Ok(period) };
        let background_period = simulator.space.background_period();
        let mut ships_at = |time: u64| {
            let mut ring = Self::new(self.step);
            for ship in components.iter().filter(|component| component.moves()) {
                ship.cells_at(simulator, time as i64)?.into_iter().for_each(|cell| ring.add(cell));
            }
            Ok::<_, Error>(ring.states)
        };
        let first = ships_at(0)?;
        for time in (1..period).filter(|&time| period.is_multiple_of(time) && time.is_multiple_of(background_period)) {
            if ships_at(time)? == first {
                return Ok(time);
            }
        }
        Ok(period)
    }

    /// The components of the unrolled `cells`, if they go on in the stream as they would alone.
    fn objects(
        &self,
        simulator: &mut Simulator,
        orbits: &mut Orbits,
        cells: &[StateCell],
        max_period: u64,
    ) -> Result<Option<Vec<Component>>, Error> {
        let Some(Ash { components }) = Ash::of(simulator, orbits, cells, max_period)? else { return Ok(None) };
        match self.spacing(simulator, &components, max_period)? {
            Spacing::Disturbed => return Ok(None),
            Spacing::Apart => return Ok(Some(components)),
            // A census separates these into objects, wherever the ring was cut.
            Spacing::Close if simulator.space.base_rule().is_life_like() => return Ok(Some(components)),
            Spacing::Close => {}
        }
        // A component of a close file holds as many objects as a step happens to, so only its pieces can be counted.
        let mut pieces = Vec::new();
        for piece in connected_pieces(simulator, cells)? {
            let Some(piece) = orbits.component(simulator, &piece, max_period)? else { return Ok(None) };
            pieces.push(piece);
        }
        Ok((self.spacing(simulator, &pieces, max_period)? != Spacing::Disturbed).then_some(pieces))
    }

    /// Lays the components of one step end to end with their copies, in a stream that repeats after `period`.
    fn spacing(&self, simulator: &mut Simulator, components: &[Component], period: u64) -> Result<Spacing, Error> {
        let offsets = (0..self.copies_in_reach(components)).map(|index| times(self.step, index));
        let copy = |offset: Shift| components.iter().map(move |component| component.shifted(offset.x, offset.y));
        let stream: Vec<Component> = offsets.flat_map(copy).collect();
        if collision(simulator, &stream, 0)?.is_some() {
            return Ok(Spacing::Disturbed);
        }
        let mut spacing = Spacing::Apart;
        for group in touching_groups(simulator, stream)?.iter().filter(|group| group.len() > 1) {
            spacing = Spacing::Close;
            let periods = group.iter().map(|component| component.cycle().period);
            let generations = periods.fold(1, |common: u64, own| common.lcm(&own).min(period));
            for time in 0..generations as i64 {
                if disturbed(simulator, group.iter(), time)? {
                    return Ok(Spacing::Disturbed);
                }
            }
        }
        Ok(spacing)
    }

    /// So many copies in a row hold all that the first of them can touch.
    fn copies_in_reach(&self, components: &[Component]) -> i64 {
        let Some(zone) = components.iter().map(Component::zone_rect).reduce(Rect::joined) else { return 0 };
        let size = zone.high.shifted(-zone.low.x, -zone.low.y);
        let length = dot(size, Cell::new(self.step.x.abs(), self.step.y.abs()));
        (length / dot(self.step, self.step)) as i64 + 2
    }

    /// The place, moved by whole steps into the first step from the origin.
    fn rolled(&self, place: Cell) -> Cell {
        let steps = dot(place, self.step).div_euclid(dot(self.step, self.step)) as i64;
        place.shifted(-steps * self.step.x, -steps * self.step.y)
    }

    /// One copy of each cell, placed so that cells within `gap` of each other stay together. `None` if such cells link
    /// up all the way around the ring.
    fn unrolled(&self, simulator: &mut Simulator, gap: i64) -> Result<Option<Vec<StateCell>>, Error> {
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
        Ok(Some(self.states.iter().map(|(rolled, &state)| StateCell { place: copies[rolled], state }).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Limits;
    use crate::analysis::simulation::Space;
    use crate::{Control, Resources, Rule};

    fn is_wick(step: i64, places: &[(i64, i64)]) -> bool {
        let control = &Control::default();
        let space = Space::new(Rule::LIFE, false);
        let simulator = &mut Simulator::new(space, &Resources::default(), Limits::default(), control);
        let mut ring = Ring::new(Cell::new(step, 0));
        places.iter().for_each(|&(x, y)| ring.add(StateCell { place: Cell::new(x, y), state: 1 }));
        matches!(ring.contents(simulator, &mut Orbits::new(1 << 24), 4).unwrap().unwrap(), Contents::Wick)
    }

    #[test]
    fn what_its_neighbors_disturb_is_no_object() {
        assert!(is_wick(2, &[(0, 0), (0, 1), (0, 2)]), "blinkers that hold each other back");
        assert!(!is_wick(3, &[(0, 0), (0, 1), (1, 0), (1, 1)]), "blocks as close");
    }
}
