//! Proves that a pattern is a gun, puffer or rake, or several of them that move apart.
//!
//! Looked at once a period, such a pattern is made of *bodies* and *streams*. A body keeps its shape, and moves by the
//! same shift in each period: an emitter, the ash of the start, the first ship that was fired. A stream runs between
//! two bodies and repeats along its length, so it gets longer as they move apart.
//!
//! 1. [`guess`] finds a period from the population, and the shifts of the bodies.
//! 2. [`layout`] finds the bodies and streams, and [`sweep`] proves that they go on forever as they do now.
//! 3. [`ring`] takes one length of each stream apart into objects.
//! 4. [`output`] counts what leaves each body, and so finds the emitters.

mod guess;
mod layout;
mod output;
mod ring;
mod sweep;

use num_integer::Integer;

pub(super) use self::guess::Effort;
use self::guess::PopulationWatch;
use self::layout::Layout;
use crate::analysis::Emitter;
use crate::analysis::simulation::{Orbits, Simulator};
use crate::{Cell, Error, Grid, Pattern};

/// The pattern's period may be a multiple of its population's, since a mirror image has the same population.
const MULTIPLES: [u64; 6] = [1, 2, 4, 3, 6, 12];
/// The fewest and the most periods to wait for the bodies to get clear of each other.
const FIRST_WAIT: u64 = 8;
const MAX_WAIT: u64 = 1024;
/// A longer period would take too long to wait for.
const MAX_PERIOD_AROUND_TUBE: u64 = 1 << 16;

/// A displacement in one period.
type Shift = Cell;

enum Outcome {
    Proved(Box<Emitter>),
    /// The pattern goes on as guessed, but was not shown to do so forever.
    Unproved,
    WrongGuess,
}

/// The pattern's emitter, if its period is found with this effort and the proof succeeds.
pub(super) fn prove(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    pattern: &Pattern,
    effort: Effort,
) -> Result<Option<Emitter>, Error> {
    let mut watch = PopulationWatch::new(simulator, pattern, effort);
    while let Some(base) = watch.next_period(simulator)? {
        let around_tube = simulator.space.rule.grid().and_then(|tube| period_around(tube, base));
        for period in MULTIPLES.into_iter().map(|multiple| base * multiple).chain(around_tube) {
            match prove_with_period(simulator, orbits, pattern, period)? {
                Outcome::Proved(emitter) => return Ok(Some(*emitter)),
                Outcome::Unproved => return Ok(None),
                Outcome::WrongGuess => {}
            }
        }
    }
    Ok(None)
}

/// A glider repeats only once it has been around a tube. This is the multiple of `base` for that, if not too long.
fn period_around(tube: Grid, base: u64) -> Option<u64> {
    let lap = tube.width().max(tube.height()).checked_mul(4)?;
    (lap / lap.gcd(&base)).checked_mul(base).filter(|&period| period <= MAX_PERIOD_AROUND_TUBE)
}

/// Runs the pattern on until its bodies are clear of each other.
fn prove_with_period(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    pattern: &Pattern,
    mut period: u64,
) -> Result<Outcome, Error> {
    let Some(mut shifts) = guess::shifts(simulator, pattern, period)? else { return Ok(Outcome::WrongGuess) };
    let mut universe = simulator.universe(pattern.clone(), 0);
    let mut is_lengthened = false;
    // Each round runs half this many periods and the next round twice as many, so it is about the periods run in all.
    // When the period is lengthened, it is counted in the new periods.
    let mut wait = FIRST_WAIT;
    while wait <= MAX_WAIT {
        simulator.advance(&mut universe, (wait / 2 - 1) * period)?;
        let before = universe.pattern();
        simulator.advance(&mut universe, period)?;
        let after = universe.pattern();
        if !Layout::is_within(&simulator.limits, &after) {
            break;
        }
        if !guess::explain_all(&shifts, &before, &after)? {
            return Ok(Outcome::WrongGuess);
        }
        let layout = Layout::new(simulator, [before, after], period, &shifts, wait)?;
        if layout.is_permanent(simulator)?
            && let Some(streams) = layout.streams(simulator)?
        {
            let emitter = output::emitter(simulator, orbits, &layout, &streams)?;
            return Ok(emitter.map_or(Outcome::Unproved, |emitter| Outcome::Proved(Box::new(emitter))));
        }
        wait *= 2;
        let multiple = layout.multiple_for_passing_streams();
        if !is_lengthened && (2..=MAX_WAIT).contains(&multiple) {
            is_lengthened = true;
            period *= multiple;
            shifts.iter_mut().for_each(|shift| *shift = times(*shift, multiple as i64));
            wait = (wait / multiple).max(FIRST_WAIT);
        }
    }
    Ok(Outcome::Unproved)
}

fn times(shift: Shift, count: i64) -> Shift {
    Cell::new(shift.x * count, shift.y * count)
}

fn difference(to: Shift, from: Shift) -> Shift {
    to.shifted(-from.x, -from.y)
}

fn dot(first: Cell, second: Cell) -> i128 {
    i128::from(first.x) * i128::from(second.x) + i128::from(first.y) * i128::from(second.y)
}

/// A quarter turn anticlockwise.
fn left_of(shift: Shift) -> Shift {
    Cell::new(-shift.y, shift.x)
}

fn translated(pattern: &Pattern, shift: Shift) -> Result<Pattern, Error> {
    pattern.translated(&shift.x.into(), &shift.y.into(), u64::MAX)
}
