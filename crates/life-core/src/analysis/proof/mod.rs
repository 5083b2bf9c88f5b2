//! Runs a pattern forward, trying the proofs at ever longer intervals, until one holds or a limit is reached.

mod ash;
mod component;
mod emitter;
mod encounter;
mod envelope;
mod growth;
mod settled;

use self::ash::Ash;
pub(super) use self::component::{Component, Orbits};
use self::emitter::Effort;
use self::encounter::collision;
use self::growth::Populations;
use self::settled::Remains;
pub(super) use self::settled::{Parts, Settled};
use super::simulation::{Cycle, CycleSearch, MAX_COORDINATE, Simulator, list, listable_rect, rect_around};
use super::{Emitter, Growth, Limit, Limits};
use crate::geometry::Rect;
use crate::{Error, Int, Pattern};

/// The longest period looked for while the pattern is young or growing.
const SHORT_PERIOD: u64 = 64;
/// The same for a pattern that is too large to take apart, and so has no other proof to wait for.
const SHORT_PERIOD_OF_WHOLE: u64 = 512;
/// A growing pattern with more cells than this is not taken apart until the last attempt.
const MANY_CELLS: u64 = 20_000;
/// Running a pattern costs far less than taking it apart. So if it is not ash at the start, it is left to run until it
/// has at most this many cells for each generation, or is mature.
const CELLS_PER_GENERATION: u64 = 8;
const MATURE_TIME: u64 = 8192;
/// How far a crowd of oscillators may reach beyond its first phase.
const SPARK_MARGIN: i64 = 32;
/// The cells that the search for an emitter's period may step, for each generation that the pattern has run.
const WATCHED_CELLS_PER_GENERATION: u64 = 3072;
const LEAST_WATCHED_CELLS: u64 = 1 << 25;

pub(super) enum Fate {
    /// It repeats from the start, or comes to.
    Settles(Settled),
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
        Err(Error::OutOfTime { limit }) => Ok(search.give_up(Limit::Time(limit))),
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
    let Some(ash) = search.try_ash(simulator)? else { return Ok(None) };
    Ok(Some(search.settled(simulator, Remains::Ash(ash))?.after))
}

struct FateSearch<'a> {
    start: &'a Pattern,
    limits: &'a Limits,
    /// The time of the present attempt, and of the last that there will be.
    time: u64,
    last_time: u64,
    /// The pattern at `time`.
    pattern: Pattern,
    /// Whether it is about as wide and high as at the attempt before.
    has_kept_its_size: bool,
    /// Looks for the start to come back.
    whole: CycleSearch,
    orbits: Orbits,
    populations: Populations,
    /// For a pattern that replicates, and so grows between the attempts only.
    growth_of_peaks: Option<Growth>,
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
            has_kept_its_size: false,
            whole: CycleSearch::of_whole(simulator, start),
            orbits: Orbits::new(limits.options.memory),
            populations: Populations::default(),
            growth_of_peaks: None,
            start_region: listable_rect(start).map(|rect| rect.grown(SPARK_MARGIN)),
        }
    }

    fn run(&mut self, simulator: &mut Simulator) -> Result<Fate, Error> {
        let mut universe = simulator.universe(self.start.clone(), 0);
        loop {
            self.populations.record(self.time, &self.pattern);
            if self.time == growth::REPLICATION_TIME && !self.populations.is_steady() {
                self.growth_of_peaks = growth::of_peaks(simulator, self.start, &self.pattern)?;
            }
            if let Some(fate) = self.attempt(simulator)? {
                return Ok(fate);
            }
            let next_time = (self.time * 2).max(SHORT_PERIOD).min(self.last_time);
            simulator.advance(&mut universe, next_time - self.time)?;
            let earlier = std::mem::replace(&mut self.pattern, universe.pattern());
            self.has_kept_its_size = are_of_like_size(&earlier, &self.pattern);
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
            None if self.is_growing() => SHORT_PERIOD,
            None => self.share_of_time(16),
        };
        if let Some(cycle) = self.whole.resume(simulator, max_period.min(self.last_time))? {
            let (population, remains) = (self.start.population(), Remains::Whole(self.start.clone(), cycle));
            return Ok(Some(Fate::Settles(Settled { after: 0, population, remains, found_at: 0 })));
        }
        if passed_limit.is_none() {
            if let Some(cycle) = self.try_whole(simulator)? {
                return Ok(Some(Fate::Settles(self.settled(simulator, Remains::Whole(self.pattern.clone(), cycle))?)));
            }
            if let Some(emitter) = self.try_emitter(simulator)? {
                return Ok(Some(Fate::Emits(emitter)));
            }
            if self.is_ash_worth_trying()
                && let Some(ash) = self.try_ash(simulator)?
            {
                return Ok(Some(Fate::Settles(self.settled(simulator, Remains::Ash(ash))?)));
            }
        }
        Ok(gives_up.then(|| self.give_up(passed_limit.unwrap_or(Limit::Generations(self.limits.generations)))))
    }

    fn give_up(&self, limit: Limit) -> Fate {
        Fate::Unknown { limit, growth: self.growth_of_peaks.or_else(|| self.populations.growth(&self.pattern)) }
    }

    /// The longest period for a proof to look for. Long periods are costly to rule out, so until the last attempt they
    /// get one part in `parts` of the time so far.
    fn share_of_time(&self, parts: u64) -> u64 {
        let share = if self.is_last_attempt() { self.last_time } else { self.time / parts };
        share.max(SHORT_PERIOD)
    }

    /// A large machine, like a gun with an eater, is shown to repeat sooner as a whole than in components.
    fn try_whole(&self, simulator: &mut Simulator) -> Result<Option<Cycle>, Error> {
        if !self.has_kept_its_size || self.is_growing() || simulator.space.rule.grid().is_some() {
            return Ok(None);
        }
        CycleSearch::of_whole(simulator, &self.pattern).resume(simulator, self.share_of_time(4).min(self.last_time))
    }

    fn try_emitter(&mut self, simulator: &mut Simulator) -> Result<Option<Emitter>, Error> {
        let is_too_early = self.time == 0 && !self.is_last_attempt();
        if is_too_early || simulator.space.is_finite() || self.populations.looks_quadratic() {
            return Ok(None);
        }
        let effort = Effort {
            max_period: self.share_of_time(if self.populations.looks_linear() { 4 } else { 32 }),
            max_cells: self.time.saturating_mul(WATCHED_CELLS_PER_GENERATION).max(LEAST_WATCHED_CELLS),
        };
        emitter::prove(simulator, &mut self.orbits, &self.pattern, effort, self.limits)
    }

    /// An oscillator's population may look linear by chance, so the last attempt asks for more.
    fn is_growing(&self) -> bool {
        let is_rising =
            if self.is_last_attempt() { self.populations.is_steady() } else { self.populations.looks_linear() };
        is_rising || self.populations.has_jumped() || self.growth_of_peaks.is_some()
    }

    fn is_ash_worth_trying(&self) -> bool {
        let population = self.pattern.population();
        let is_premature =
            (1..MATURE_TIME).contains(&self.time) && population > (self.time * CELLS_PER_GENERATION).into();
        let is_large_and_growing = self.is_growing() && population > MANY_CELLS.into();
        self.is_last_attempt() || !(is_premature || is_large_and_growing)
    }

    fn try_ash(&mut self, simulator: &mut Simulator) -> Result<Option<Ash>, Error> {
        let max_period = if self.is_growing() { SHORT_PERIOD } else { self.share_of_time(32) };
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

    /// Bisects for the earliest time at which the pattern is a phase of what remains of it now.
    fn settled(&self, simulator: &mut Simulator, remains: Remains) -> Result<Settled, Error> {
        let found_at = self.time;
        if found_at == 0 || self.is_phase_of(simulator, &remains, self.start, 0)? {
            return Ok(Settled { after: 0, population: self.start.population(), remains, found_at });
        }
        let (mut unsettled, mut unsettled_pattern) = (0, self.start.clone());
        let (mut after, mut population) = (found_at, self.pattern.population());
        while unsettled + 1 < after {
            let middle = unsettled.midpoint(after);
            let mut universe = simulator.universe(unsettled_pattern.clone(), unsettled);
            simulator.advance(&mut universe, middle - unsettled)?;
            let pattern = universe.pattern();
            if self.is_phase_of(simulator, &remains, &pattern, middle)? {
                after = middle;
                population = pattern.population();
            } else {
                unsettled = middle;
                unsettled_pattern = pattern;
            }
        }
        Ok(Settled { after, population, remains, found_at })
    }

    /// Whether the pattern that stands at `time` already goes on as the remains do.
    fn is_phase_of(
        &self,
        simulator: &mut Simulator,
        remains: &Remains,
        pattern: &Pattern,
        time: u64,
    ) -> Result<bool, Error> {
        match remains {
            Remains::Whole(_, cycle) => {
                let mut universe = simulator.universe(pattern.clone(), time);
                simulator.advance(&mut universe, cycle.period)?;
                Ok(universe.pattern() == pattern.translated(&cycle.dx.into(), &cycle.dy.into(), simulator.memory())?)
            }
            Remains::Ash(ash) => {
                let ash_time = time as i64 - self.time as i64;
                let is_sum = *pattern == ash.pattern_at(simulator, ash_time)?;
                Ok(is_sum && collision(simulator, &ash.components, ash_time)?.is_none())
            }
        }
    }
}

fn are_of_like_size(first: &Pattern, second: &Pattern) -> bool {
    let Some((first, second)) = first.bounds().zip(second.bounds()) else { return false };
    let is_small = |difference: Int| difference.abs() <= SPARK_MARGIN.into();
    is_small(first.width() - second.width()) && is_small(first.height() - second.height())
}
