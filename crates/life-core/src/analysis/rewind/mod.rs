//! Takes each object of a pattern back along its own cycle.
//!
//! The objects are a guess, and so is the past that they give. It counts only if running it gives the pattern back.

mod parts;
mod ships;

use super::simulation::{Cycle, CycleSearch, Simulator, Space, pattern_of};
use super::{Limit, Limits};
use crate::transform::wrapped;
use crate::{Bounds, Control, Error, Int, Pattern, Resources, Snapshot, StepError, Universe};

/// A long rewind is first tried for these generations, since objects that would have met may leave chaos that is slow
/// to run for long.
const SHORTER_TRIES: [u32; 5] = [1 << 6, 1 << 10, 1 << 14, 1 << 18, 1 << 22];

/// Why a pattern has no past of separate objects. A place is a cell, as `(x, y)`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RewindError {
    /// The cells there are not known to repeat.
    #[error(
        "the cells at ({0}, {1}) are no still life, spaceship or oscillator of a period up to {max}; \
         leave them out, or start from before they react",
        max = parts::MAX_PERIOD
    )]
    NoCycle(Int, Int),
    /// The objects disturb each other on the way, so that this cell differs.
    #[error("objects would have met on the way, and the cell at ({0}, {1}) would not come back; rewind less far")]
    DoesNotReturn(Int, Int),
    /// An object would have to start at this cell, outside the bounded grid.
    #[error("an object would start off the bounded grid, at ({0}, {1}); rewind less far, or use a larger grid")]
    OffGrid(Int, Int),
    /// It does not repeat as a whole, and this limit forbids taking it apart.
    #[error("the pattern cannot be taken apart into objects within {0}; rewind a part of it")]
    NotTakenApart(Limit),
}

impl Snapshot {
    /// The snapshot with each still life, oscillator and spaceship taken back along its own cycle. A count below 1
    /// does nothing.
    ///
    /// The generation goes back too, but stops at 0, or at 1 if a flashing background needs an odd one. The marks of
    /// History and Super stay in place.
    ///
    /// # Errors
    /// [`StepError::Irreversible`] unless running the result for `generations` gives this pattern back, trails aside.
    pub fn rewound(&self, generations: &Int, resources: &Resources, control: &Control) -> Result<Self, StepError> {
        if *generations <= Int::default() {
            return Ok(self.clone());
        }
        let rewind = Rewind { present: self, generations, resources, control };
        let (space, cells) = Space::of(self);
        let (live, on_grid) = (space.live_cells(&cells), space.without_boundary());
        let refusal = match rewind.in_parts(on_grid.unbounded(), &live) {
            Err(StepError::Irreversible(refusal)) => refusal,
            result => return result,
        };
        // An object may lie across a joined edge, or need the edges.
        if self.rule.grid().is_some() {
            match rewind.in_parts(on_grid, &live) {
                Err(StepError::Irreversible(_)) => {}
                result => return result,
            }
        }
        // A glider loop repeats only as a whole, and so may what has a long period or needs boundary cells.
        rewind.as_whole(space, cells)?.ok_or(refusal.into())
    }
}

struct Rewind<'a> {
    present: &'a Snapshot,
    generations: &'a Int,
    resources: &'a Resources,
    control: &'a Control<'a>,
}

impl<'a> Rewind<'a> {
    fn simulator(&self, space: Space) -> Simulator<'a> {
        Simulator::new(space, self.resources, Limits::default(), self.control)
    }

    fn in_parts(&self, space: Space, live: &Pattern) -> Result<Snapshot, StepError> {
        let simulator = &mut self.simulator(space);
        let [dx, dy] = simulator.space.centering_shift(live);
        let centered = live.translated(&dx, &dy, simulator.memory())?;
        let cells = simulator.list(&centered).map_err(RewindError::NotTakenApart)?;
        let parts = parts::take_apart(simulator, &cells)?.map_err(|active| {
            let place = active.cells[0].place;
            RewindError::NoCycle(Int::from(place.x) - &dx, Int::from(place.y) - &dy)
        })?;
        let mut objects = Vec::new();
        for (cells, cycle) in parts {
            objects.push((pattern_of(&cells).translated(&-&dx, &-&dy, simulator.memory())?, cycle));
        }
        for shorter in SHORTER_TRIES.map(Int::from).iter().filter(|&shorter| shorter < self.generations) {
            self.checked_past(simulator, &objects, shorter)?;
        }
        self.checked_past(simulator, &objects, self.generations)
    }

    fn as_whole(&self, space: Space, cells: Pattern) -> Result<Option<Snapshot>, StepError> {
        let simulator = &mut self.simulator(space);
        let max_period = simulator.limits.generations;
        let cycle = CycleSearch::of_whole(simulator, &cells).resume(simulator, max_period)?;
        cycle.map(|cycle| self.checked_past(simulator, &[(cells, cycle)], self.generations)).transpose()
    }

    /// The objects so many generations ago, if that leads to the present.
    fn checked_past(
        &self,
        simulator: &mut Simulator,
        objects: &[(Pattern, Cycle)],
        generations: &Int,
    ) -> Result<Snapshot, StepError> {
        let (rule, memory) = (&self.present.rule, simulator.memory());
        let mut live = Pattern::default();
        for (cells, cycle) in objects {
            let earlier = taken_back(simulator, cells, cycle, generations)?;
            live = live.union(&wrapped(earlier, rule, memory)?, memory)?;
        }
        if let Some(inside) = rule.grid().and_then(|grid| grid.clip(&live))
            && let Some((x, y)) = first_cell(&live.difference(&inside, memory)?)
        {
            return Err(RewindError::OffGrid(x, y).into());
        }
        let generation = &self.present.generation - generations;
        let earliest = Int::from(u32::from(rule.background_flashes() && generation.is_odd()));
        let pattern = with_marks(live, self.present, memory)?;
        let past = Snapshot { pattern, rule: rule.clone(), generation: generation.max(earliest) };

        let mut universe = Universe::new(past.clone(), self.resources);
        universe.advance(generations, self.control)?;
        let (wanted, reached) = (without_trail(self.present), without_trail(&universe.snapshot()));
        let differing = wanted.differing_cells(&reached, memory)?;
        let lost = differing.intersection(&wanted, memory)?;
        match first_cell(&lost).or_else(|| first_cell(&differing)) {
            Some((x, y)) => Err(RewindError::DoesNotReturn(x, y).into()),
            None => Ok(past),
        }
    }
}

/// Goes back by whole periods, which only moves the cells, and forward for the rest.
fn taken_back(simulator: &mut Simulator, cells: &Pattern, cycle: &Cycle, generations: &Int) -> Result<Pattern, Error> {
    let (periods, phase) = (-generations).div_mod_floor(&cycle.period.into()).expect("a period is positive");
    let mut universe = simulator.universe(cells.clone(), 0);
    simulator.advance(&mut universe, phase.to_u64().expect("a phase is less than the period"))?;
    let live = simulator.space.live_cells(&universe.pattern());
    live.translated(&(&periods * cycle.dx), &(&periods * cycle.dy), simulator.memory())
}

/// Puts live cells among the marks of the present. States 3, 5 and 7 are live cells on the marks 4, 4 and 8.
fn with_marks(live: Pattern, present: &Snapshot, memory: u64) -> Result<Pattern, Error> {
    if present.rule.overlay().is_none() {
        return Ok(live);
    }
    let marks = present.pattern.map_states(|state| match state {
        3 | 5 => 4,
        7 => 8,
        _ if state % 2 == 1 => 0,
        _ => state,
    });
    let marked = present.pattern.intersection(&live, memory)?.map_states(|state| match state {
        4 | 8 => state - 1,
        _ if state % 2 == 1 => state,
        _ => 1,
    });
    marks.union(&live, memory)?.union(&marked, memory)
}

/// Leaves out what records only that a cell has died: the trails 2, 10 and 12, and the difference between 5 and 3.
fn without_trail(snapshot: &Snapshot) -> Pattern {
    if snapshot.rule.overlay().is_none() {
        return snapshot.pattern.clone();
    }
    snapshot.pattern.map_states(|state| match state {
        2 | 10 | 12 => 0,
        5 => 3,
        _ => state,
    })
}

/// The leftmost cell of the top row.
fn first_cell(pattern: &Pattern) -> Option<(Int, Int)> {
    let Bounds { left, right, top, .. } = pattern.bounds()?;
    let row = pattern.clipped(&Bounds::new(left, right, &top, &top)).bounds()?;
    Some((row.left, top))
}
