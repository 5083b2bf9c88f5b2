//! Guesses at an emitter's period and at how its parts move. A wrong guess only makes the proof fail.

use ahash::HashSet;

use super::{Shift, difference, translated};
use crate::analysis::simulation::{Simulator, StateCell};
use crate::{Error, Pattern, Universe};

/// The generations between samples of the population. Tiles step this many for the cost of one, and gliders need it.
const STRIDE: u64 = 4;
/// A period is guessed once it has held in all its phases, and for this many samples more. A slow machine is quiet
/// for long stretches, which fit almost any period.
const SAMPLES_TO_HOLD: usize = 16;
/// Even a tiny pattern takes as long to step as this many cells.
const LEAST_CELLS: u64 = 1024;
/// The most velocities in one pattern.
pub(super) const MAX_SHIFTS: usize = 24;

/// How far the search for a period goes.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The longest odd period. An even one may be longer.
    pub max_period: u64,
    /// The search ends once the populations that it has seen add up to this.
    pub max_cells: u64,
}

/// Steps a pattern, and looks for a period in which its population gains as much as in the period before.
///
/// The gain may depend on the phase, since it counts the new oscillators of a trail in whatever phase they are.
/// Times and periods count samples in here.
pub(super) struct PopulationWatch {
    universe: Universe,
    populations: Vec<i64>,
    effort: Effort,
    watched_cells: u64,
    greatest_population: i64,
    /// The last guess, for as long as the populations bear it out.
    guess: Option<usize>,
}

impl PopulationWatch {
    pub fn new(simulator: &Simulator, pattern: &Pattern, effort: Effort) -> Self {
        let universe = simulator.universe(pattern.clone(), 0);
        Self { universe, populations: Vec::new(), effort, watched_cells: 0, greatest_population: 0, guess: None }
    }

    /// Goes on until a new period shows, with a gain, and gives it in generations.
    pub fn next_period(&mut self, simulator: &mut Simulator) -> Result<Option<u64>, Error> {
        loop {
            let population = self.universe.population().to_i64().unwrap_or(i64::MAX);
            self.populations.push(population);
            self.greatest_population = self.greatest_population.max(population);
            // An emitter's output soon outweighs its swings. What falls so far is a replicator, which is slow to step.
            if population < self.greatest_population / 4 - LEAST_CELLS as i64 {
                return Ok(None);
            }
            self.watched_cells += LEAST_CELLS.max(population as u64);
            simulator.advance(&mut self.universe, STRIDE)?;

            let length = self.populations.len();
            // The longest period that there are enough populations to test.
            let period = length.saturating_sub(SAMPLES_TO_HOLD) / 3;
            if period as u64 > self.effort.max_period || self.watched_cells > self.effort.max_cells {
                return Ok(None);
            }
            self.guess = self.guess.filter(|&guess| self.gains_alike(length - 1 - 2 * guess, guess));
            let is_new = period > 0 && self.guess.is_none();
            if is_new && (0..length - 2 * period).all(|time| self.gains_alike(time, period)) {
                self.guess = Some(period);
                if self.populations[period] > self.populations[0] {
                    return Ok(Some(period as u64 * STRIDE));
                }
            }
        }
    }

    /// Whether the two periods from `time` on gain the same.
    fn gains_alike(&self, time: usize, period: usize) -> bool {
        let [first, second, third] = [0, period, 2 * period].map(|offset| self.populations[time + offset]);
        second - first == third - second
    }
}

/// The shifts by which the parts of the pattern move in one period, if a few explain every cell.
///
/// A cell is explained if one period earlier it was one such shift away. Of the cells that are not yet explained, the
/// rightmost belongs to the same part in each period, and so gives that part's shift.
pub(super) fn shifts(simulator: &mut Simulator, pattern: &Pattern, period: u64) -> Result<Option<Vec<Shift>>, Error> {
    let mut universe = simulator.universe(pattern.clone(), 0);
    let mut patterns = vec![pattern.clone()];
    for _ in 0..2 {
        simulator.advance(&mut universe, period)?;
        patterns.push(universe.pattern());
    }
    let lists: Result<Vec<_>, _> = patterns.iter().map(|pattern| simulator.list(pattern)).collect();
    let Some([first, second, third]) = lists.ok().and_then(|lists| <[_; 3]>::try_from(lists).ok()) else {
        return Ok(None);
    };
    let mut steps = [Unexplained::new(first, second.clone()), Unexplained::new(second, third)];
    let mut shifts = Vec::new();
    while let [Some(earlier), Some(later)] = steps.each_ref().map(Unexplained::rightmost) {
        simulator.poll()?;
        let shift = difference(later.place, earlier.place);
        if shifts.len() == MAX_SHIFTS || shifts.contains(&shift) || !is_possible(simulator, shift, period) {
            return Ok(None);
        }
        steps.iter_mut().for_each(|step| step.explain(shift));
        shifts.push(shift);
    }
    Ok(Some(shifts))
}

/// Whether each occupied cell of `after` has come from one of `before` by one of the shifts.
pub(super) fn explain_all(shifts: &[Shift], before: &Pattern, after: &Pattern) -> Result<bool, Error> {
    let mut unexplained = after.clone();
    for &shift in shifts {
        unexplained = unexplained.difference(&translated(before, shift)?, u64::MAX)?;
    }
    Ok(unexplained.is_empty())
}

fn is_possible(simulator: &Simulator, shift: Shift, period: u64) -> bool {
    let space = &simulator.space;
    let [endless_x, endless_y] = space.endless();
    let keeps_to_grid = (endless_x || shift.x == 0) && (endless_y || shift.y == 0);
    let keeps_to_light_speed = shift.x.abs().max(shift.y.abs()) <= period as i64 * space.range;
    keeps_to_grid && keeps_to_light_speed && space.is_alike_at(shift.x, shift.y)
}

/// The cells that no known shift brings from one period earlier.
struct Unexplained {
    earlier: HashSet<StateCell>,
    cells: Vec<StateCell>,
}

impl Unexplained {
    fn new(earlier: Vec<StateCell>, cells: Vec<StateCell>) -> Self {
        Self { earlier: earlier.into_iter().collect(), cells }
    }

    fn rightmost(&self) -> Option<StateCell> {
        self.cells.iter().max().copied()
    }

    fn explain(&mut self, shift: Shift) {
        self.cells.retain(|cell| !self.earlier.contains(&cell.shifted(-shift.x, -shift.y)));
    }
}
