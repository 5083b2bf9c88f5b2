//! Runs a pattern forward, trying the proofs at ever longer intervals, until one holds or a limit is reached.

mod ash;
mod component;
mod emitter;
mod encounter;
mod envelope;
mod growth;

use self::ash::Ash;
pub(super) use self::component::{Component, Orbits};
pub(super) use self::emitter::{Emitter, Output};
use self::encounter::collision;
use self::growth::Populations;
use super::simulation::{Cycle, CycleSearch, MAX_COORDINATE, Simulator, list, listable_rect, rect_around};
use super::{Growth, Limit, Limits};
use crate::geometry::Rect;
use crate::{Error, Int, Pattern};

/// The longest period looked for while the pattern is young or growing.
const SHORT_PERIOD: u64 = 64;
/// The same for a pattern that is too large to take apart, and so has no other proof to wait for.
const SHORT_PERIOD_OF_WHOLE: u64 = 512;
/// A growing pattern with more cells than this is not taken apart until the last attempt.
const MANY_CELLS: u64 = 20_000;
/// How far a crowd of oscillators may reach beyond its first phase.
const SPARK_MARGIN: i64 = 32;

pub(super) enum Fate {
    /// It repeats from the start. `ash` is there if the proof divided it into components.
    Periodic {
        cycle: Cycle,
        ash: Option<Ash>,
        /// The generations from the start to time 0 of the ash.
        ash_age: u64,
    },
    /// `after` generations it has `population` cells, and is an earlier phase of `ash`.
    Settles {
        after: u64,
        population: Int,
        ash: Ash,
        ash_age: u64,
    },
    /// It is or becomes a gun, puffer or rake.
    Emits(Emitter),
    Unknown {
        limit: Limit,
        growth: Option<Growth>,
    },
}

pub(super) fn fate(simulator: &mut Simulator, start: &Pattern, limits: &Limits) -> Result<Fate, Error> {
    let mut search = FateSearch::new(simulator, start, limits);
    match search.run(simulator) {
        Err(Error::OutOfMemory { .. }) => Ok(search.give_up(Limit::Memory(limits.options.memory))),
        Err(Error::Cancelled) => match limits.time {
            Some((started, allowed)) if started.elapsed() >= allowed => Ok(search.give_up(Limit::Time(allowed))),
            _ => Err(Error::Cancelled),
        },
        outcome => outcome,
    }
}

/// The time at which a pattern settles, if it is ash of short periods at `time`. This spares the attempts before that.
pub(super) fn time_to_settle(
    simulator: &mut Simulator,
    start: &Pattern,
    time: u64,
    limits: &Limits,
) -> Result<Option<u64>, Error> {
    let mut universe = simulator.universe(start.clone(), 0);
    simulator.advance(&mut universe, time)?;
    let mut search = FateSearch { time, pattern: universe.pattern(), ..FateSearch::new(simulator, start, limits) };
    search.try_ash(simulator)?.map(|ash| search.first_settled(simulator, &ash)).transpose()
}

/// The cycle of ash that repeats as a whole, with the range of its population if the period is within the limit.
pub(super) fn whole_cycle(simulator: &mut Simulator, ash: &Ash, limits: &Limits) -> Result<Option<Cycle>, Error> {
    let Some(cycle) = ash.common_cycle() else { return Ok(None) };
    if cycle.period > limits.generations {
        return Ok(Some(cycle));
    }
    let pattern = ash.pattern_at(simulator, 0)?;
    let measured = search_for_whole(simulator, &pattern).resume(simulator, cycle.period)?;
    Ok(measured.or(Some(cycle)))
}

fn search_for_whole(simulator: &Simulator, pattern: &Pattern) -> CycleSearch {
    let extent = pattern.bounds().map_or_else(Int::default, |bounds| bounds.width().max(bounds.height()));
    CycleSearch::new(simulator, pattern.clone(), (extent >> 2) + 512).around_torus(simulator)
}

struct FateSearch<'a> {
    start: &'a Pattern,
    limits: &'a Limits,
    /// The time of the present attempt, and of the last that there will be.
    time: u64,
    last_time: u64,
    /// The pattern at `time`.
    pattern: Pattern,
    /// Looks for the start to come back.
    whole: CycleSearch,
    orbits: Orbits,
    populations: Populations,
    /// Where oscillators that were there from the start would stay.
    start_region: Option<Rect>,
}

impl<'a> FateSearch<'a> {
    fn new(simulator: &Simulator, start: &'a Pattern, limits: &'a Limits) -> Self {
        let generations = limits.generations.min((MAX_COORDINATE / 4 / simulator.space.range) as u64);
        Self {
            start,
            limits,
            time: 0,
            last_time: generations.next_multiple_of(simulator.space.background_period()),
            pattern: start.clone(),
            whole: search_for_whole(simulator, start),
            orbits: Orbits::new(limits.options.memory),
            populations: Populations::default(),
            start_region: listable_rect(start).map(|rect| rect.grown(SPARK_MARGIN)),
        }
    }

    fn run(&mut self, simulator: &mut Simulator) -> Result<Fate, Error> {
        let mut universe = simulator.universe(self.start.clone(), 0);
        loop {
            self.populations.record(self.time, &self.pattern);
            if let Some(fate) = self.attempt(simulator)? {
                return Ok(fate);
            }
            let next_time = (self.time * 2).max(SHORT_PERIOD).min(self.last_time);
            simulator.advance(&mut universe, next_time - self.time)?;
            self.pattern = universe.pattern();
            self.time = next_time;
            simulator.progress = next_time;
        }
    }

    fn is_last_attempt(&self) -> bool {
        self.time == self.last_time
    }

    /// Tries each proof on the present pattern. The last attempt always gives a fate.
    fn attempt(&mut self, simulator: &mut Simulator) -> Result<Option<Fate>, Error> {
        let passed_limit = self.limits.check(&self.pattern, &simulator.space).err();
        // A pattern that stays too large to take apart can only be found periodic.
        let stays_too_large = passed_limit.is_some() && self.time > 0 && !self.populations.has_fallen();
        let gives_up = stays_too_large || self.is_last_attempt();
        let max_period = match passed_limit {
            _ if gives_up => self.last_time,
            Some(_) => (self.time / 4).max(SHORT_PERIOD_OF_WHOLE),
            None => (self.time / 4).max(SHORT_PERIOD),
        };
        if let Some(cycle) = self.whole.resume(simulator, max_period.min(self.last_time))? {
            return Ok(Some(Fate::Periodic { cycle, ash: None, ash_age: 0 }));
        }
        if passed_limit.is_none() {
            if let Some(emitter) = self.try_emitter(simulator)? {
                return Ok(Some(Fate::Emits(emitter)));
            }
            if let Some(ash) = self.try_ash(simulator)? {
                return self.settled(simulator, ash).map(Some);
            }
        }
        Ok(gives_up.then(|| self.give_up(passed_limit.unwrap_or(Limit::Generations(self.limits.generations)))))
    }

    fn give_up(&self, limit: Limit) -> Fate {
        Fate::Unknown { limit, growth: self.populations.growth(&self.pattern) }
    }

    /// Long periods are costly to rule out, so they get a small share of the time until the last attempt.
    fn long_period(&self) -> u64 {
        let share = if self.is_last_attempt() { self.last_time } else { self.time / 32 };
        share.max(SHORT_PERIOD)
    }

    fn try_emitter(&mut self, simulator: &mut Simulator) -> Result<Option<Emitter>, Error> {
        let is_too_early = self.time == 0 && !self.is_last_attempt();
        if is_too_early || simulator.space.is_finite() || self.populations.looks_quadratic() {
            return Ok(None);
        }
        let eager_period = if self.populations.looks_linear() { self.time / 2 } else { 0 };
        let max_period = self.long_period().max(eager_period);
        emitter::prove(simulator, &mut self.orbits, &self.pattern, max_period, self.limits)
    }

    fn try_ash(&mut self, simulator: &mut Simulator) -> Result<Option<Ash>, Error> {
        let is_growing = self.populations.has_jumped();
        if is_growing && self.pattern.population() > MANY_CELLS.into() && !self.is_last_attempt() {
            return Ok(None);
        }
        let max_period = if is_growing { SHORT_PERIOD } else { self.long_period() };
        let cells = list(&self.pattern)?;
        let ash = Ash::of(simulator, &mut self.orbits, &cells, max_period)?;
        let has_stayed_put = self.start_region.is_some_and(|region| region.encloses(rect_around(&cells)));
        let may_be_a_crowd = self.time > 0 && has_stayed_put && !simulator.space.is_finite();
        if ash.is_some() || !may_be_a_crowd {
            return Ok(ash);
        }
        let Some(groups) = envelope::groups(simulator, &cells, max_period, self.limits)? else { return Ok(None) };
        Ash::of_clusters(simulator, &mut self.orbits, groups, max_period)
    }

    /// The fate of a pattern that is now `ash`.
    fn settled(&mut self, simulator: &mut Simulator, ash: Ash) -> Result<Fate, Error> {
        let after = self.first_settled(simulator, &ash)?;
        if after == 0
            && let Some(cycle) = whole_cycle(simulator, &ash, self.limits)?
        {
            return Ok(Fate::Periodic { cycle, ash: Some(ash), ash_age: self.time });
        }
        let population = ash.pattern_at(simulator, after as i64 - self.time as i64)?.population();
        Ok(Fate::Settles { after, population, ash, ash_age: self.time })
    }

    /// The earliest time from which the pattern is the sum of the components, found by bisection.
    fn first_settled(&self, simulator: &mut Simulator, ash: &Ash) -> Result<u64, Error> {
        let is_settled = |simulator: &mut Simulator, pattern: &Pattern, time: u64| -> Result<bool, Error> {
            let ash_time = time as i64 - self.time as i64;
            let is_sum = *pattern == ash.pattern_at(simulator, ash_time)?;
            Ok(is_sum && collision(simulator, &ash.components, ash_time)?.is_none())
        };
        if self.time == 0 || is_settled(simulator, self.start, 0)? {
            return Ok(0);
        }
        let (mut unsettled, mut settled) = (0, self.time);
        let mut unsettled_pattern = self.start.clone();
        while unsettled + 1 < settled {
            let middle = unsettled.midpoint(settled);
            let mut universe = simulator.universe(unsettled_pattern.clone(), unsettled);
            simulator.advance(&mut universe, middle - unsettled)?;
            let pattern = universe.pattern();
            if is_settled(simulator, &pattern, middle)? {
                settled = middle;
            } else {
                unsettled = middle;
                unsettled_pattern = pattern;
            }
        }
        Ok(settled)
    }
}
