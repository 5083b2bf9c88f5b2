//! Finds the period of a pattern, by comparing each generation's cells with the first's.

use std::ops::RangeInclusive;

use super::Simulator;
use super::cells::{StateCell, pattern_of};
use super::space::Space;
use crate::geometry::Rect;
use crate::{Bounds, Error, Int, Pattern, Universe};

/// Up to this many cells and generations, the plain step is quicker than an engine.
const FEW_CELLS: usize = 64;
const FEW_GENERATIONS: u64 = 4;
/// The first time at which a checkpoint is taken.
const FIRST_CHECKPOINT: u64 = 8;
/// The generations between checks on the size of the pattern.
const SIZE_INTERVAL: u64 = 16;

/// How a pattern repeats.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Cycle {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
    pub population: Option<RangeInclusive<Int>>,
}

impl Cycle {
    /// The cycle of `cells` on their own, if they return within `max_period` before they spread by `max_spread`.
    pub fn of(
        simulator: &mut Simulator,
        cells: &[StateCell],
        max_period: u64,
        max_spread: i64,
    ) -> Result<Option<Self>, Error> {
        if cells.len() <= FEW_CELLS
            && simulator.space.range == 1
            && let Some(cycle) = Self::by_plain_steps(simulator, cells, max_period.min(FEW_GENERATIONS))?
        {
            return Ok(Some(cycle));
        }
        CycleSearch::new(simulator, pattern_of(cells), max_spread.into()).resume(simulator, max_period)
    }

    /// The cycle of what is left when so many cells that never change are taken out.
    pub fn without_cells(&self, count: &Int) -> Self {
        let population = self.population.as_ref().map(|range| range.start() - count..=range.end() - count);
        Self { population, ..*self }
    }

    fn by_plain_steps(simulator: &mut Simulator, cells: &[StateCell], max_period: u64) -> Result<Option<Self>, Error> {
        let (shape, corner) = simulator.space.normalized(cells);
        let mut phase = cells.to_vec();
        let (mut least, mut greatest) = (cells.len(), cells.len());
        for period in 1..=max_period {
            phase = simulator.step(&phase, period - 1)?;
            least = least.min(phase.len());
            greatest = greatest.max(phase.len());
            let (later_shape, later_corner) = simulator.space.normalized(&phase);
            if period.is_multiple_of(simulator.space.background_period()) && later_shape == shape {
                let (dx, dy) = (later_corner.x - corner.x, later_corner.y - corner.y);
                return Ok(Some(Self { period, dx, dy, population: Some(least.into()..=greatest.into()) }));
            }
        }
        Ok(None)
    }
}

/// A search for a cycle that can be paused.
pub(crate) struct CycleSearch {
    /// Dropped once the search is hopeless.
    universe: Option<Universe>,
    time: u64,
    start: Phase,
    /// The pattern at the last power of two, as in Brent's algorithm. If it returns first, the start never will.
    checkpoint: Phase,
    population: RangeInclusive<Int>,
    /// Whether the pattern may return shifted along x, and along y.
    may_move: [bool; 2],
    /// The width and height past which the pattern is taken to be flying apart.
    max_size: [Int; 2],
}

impl CycleSearch {
    /// A search in which the pattern may move along the endless axes, and spread by `max_spread` cells.
    pub fn new(simulator: &Simulator, pattern: Pattern, max_spread: Int) -> Self {
        let start = Phase::new(pattern.clone());
        let max_spread = max_spread * simulator.space.range.unsigned_abs();
        Self {
            universe: (!pattern.is_empty()).then(|| simulator.universe(pattern, 0)),
            time: 0,
            checkpoint: start.clone(),
            population: start.population.clone()..=start.population.clone(),
            may_move: simulator.space.endless(),
            max_size: [start.bounds.width() + &max_spread, start.bounds.height() + &max_spread],
            start,
        }
    }

    /// A search for all of a pattern to come back.
    pub fn of_whole(simulator: &Simulator, pattern: &Pattern) -> Self {
        let extent = pattern.bounds().map_or_else(Int::default, |bounds| bounds.width().max(bounds.height()));
        Self::new(simulator, pattern.clone(), (extent >> 2) + 512).around_torus(simulator)
    }

    /// Lets the pattern move on a torus as on the plane, so that a ship need not come all the way around.
    pub fn around_torus(self, simulator: &Simulator) -> Self {
        let on_torus = simulator.space.rule.grid().is_some_and(|grid| grid.is_torus());
        Self { may_move: self.may_move.map(|endless| endless || on_torus), ..self }
    }

    /// Goes on until `max_period` generations have been tried in all.
    pub fn resume(&mut self, simulator: &mut Simulator, max_period: u64) -> Result<Option<Cycle>, Error> {
        let Some(mut universe) = self.universe.take() else { return Ok(None) };
        let space = simulator.space.clone();
        while self.time < max_period {
            simulator.advance(&mut universe, 1)?;
            self.time += 1;
            let population = universe.population();
            let (least, greatest) = (self.population.start(), self.population.end());
            self.population = least.min(&population).clone()..=greatest.max(&population).clone();
            if !self.time.is_multiple_of(space.background_period()) {
                continue;
            }
            if let Some((dx, dy)) = self.shift(&self.start, &universe, &population, &space)? {
                return Ok(Some(Cycle { period: self.time, dx, dy, population: Some(self.population.clone()) }));
            }
            let is_in_another_cycle =
                self.time > FIRST_CHECKPOINT && self.shift(&self.checkpoint, &universe, &population, &space)?.is_some();
            if population.is_zero() || is_in_another_cycle || self.has_flown_apart(&universe, &space) {
                return Ok(None);
            }
            if self.time.is_power_of_two() && self.time >= FIRST_CHECKPOINT {
                self.checkpoint = Phase::new(universe.pattern());
            }
        }
        self.universe = Some(universe);
        Ok(None)
    }

    fn has_flown_apart(&self, universe: &Universe, space: &Space) -> bool {
        let [endless_x, endless_y] = space.endless();
        let [max_width, max_height] = &self.max_size;
        let is_too_large =
            |bounds: Bounds| (endless_x && bounds.width() > *max_width) || (endless_y && bounds.height() > *max_height);
        self.time.is_multiple_of(SIZE_INTERVAL) && universe.bounds().is_some_and(is_too_large)
    }

    /// The shift that makes `earlier` into the universe's pattern, cell for cell, if there is one.
    fn shift(
        &self,
        earlier: &Phase,
        universe: &Universe,
        population: &Int,
        space: &Space,
    ) -> Result<Option<(i64, i64)>, Error> {
        if *population != earlier.population {
            return Ok(None);
        }
        let Some(bounds) = universe.bounds() else { return Ok(None) };
        let (dx, dy) = (&bounds.left - &earlier.bounds.left, &bounds.top - &earlier.bounds.top);
        let Some((dx, dy)) = dx.to_i64().zip(dy.to_i64()) else { return Ok(None) };
        let has_same_size = bounds.width() == earlier.bounds.width() && bounds.height() == earlier.bounds.height();
        let may_shift = (self.may_move[0] || dx == 0) && (self.may_move[1] || dy == 0) && space.is_alike_at(dx, dy);
        let is_same = has_same_size
            && may_shift
            && earlier.pattern.translated(&dx.into(), &dy.into(), u64::MAX)? == universe.pattern();
        Ok(is_same.then_some((dx, dy)))
    }
}

/// One generation, with the facts that rule out most comparisons cheaply.
#[derive(Clone)]
struct Phase {
    pattern: Pattern,
    population: Int,
    bounds: Bounds,
}

impl Phase {
    fn new(pattern: Pattern) -> Self {
        let bounds = pattern.bounds().unwrap_or_else(|| Bounds::square(1));
        Self { population: pattern.population(), bounds, pattern }
    }
}

/// How far a part of a pattern may spread before the search for its period is given up.
pub(crate) fn max_spread(part: Rect) -> i64 {
    128 + part.extent() / 16
}
