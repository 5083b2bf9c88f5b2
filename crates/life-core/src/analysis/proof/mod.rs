//! Runs a pattern forward, and tries each proof when the [`schedule`] says, until one holds or a limit is reached.

mod ash;
mod emitter;
mod encounter;
mod envelope;
mod growth;
mod schedule;
mod settled;

use self::ash::Ash;
use self::schedule::Schedule;
use self::settled::Remains;
pub(super) use self::settled::Settled;
use super::simulation::{CycleSearch, Orbits, Part, Simulator, StateCell, list};
use super::{Emitter, Growth, Limit};
use crate::{Error, Pattern};

/// What has been shown of a pattern.
pub(super) enum Proof {
    /// It repeats from the start, or comes to.
    Settles(Settled),
    /// It is or becomes a gun, puffer or rake.
    Emits(Emitter),
    None {
        limit: Limit,
        growth: Option<Growth>,
    },
}

pub(super) fn search(simulator: &mut Simulator, start: &Pattern) -> Result<Proof, Error> {
    let mut prover = Prover::new(simulator, start);
    match prover.run(simulator) {
        Err(Error::OutOfMemory { .. }) => Ok(prover.give_up(Limit::Memory(simulator.memory()))),
        Err(Error::OutOfTime { limit }) => Ok(prover.give_up(Limit::Time(limit))),
        outcome => outcome,
    }
}

/// The time at which a pattern settles, if it is ash of short periods at `time`. This spares the attempts before that.
pub(super) fn time_to_settle(simulator: &mut Simulator, start: &Pattern, time: u64) -> Result<Option<u64>, Error> {
    let mut universe = simulator.universe(start.clone(), 0);
    simulator.advance(&mut universe, time)?;
    let mut prover = Prover::new(simulator, start);
    prover.schedule.time = time;
    prover.schedule.pattern = universe.pattern();
    let Some(ash) = prover.try_ash(simulator)? else { return Ok(None) };
    Ok(Some(prover.settled(simulator, Remains::Ash(ash))?.after))
}

/// The components of the cells, if they can be shown to have settled with no period over `max_period`.
pub(super) fn parts_of_ash(
    simulator: &mut Simulator,
    orbits: &mut Orbits,
    cells: &[StateCell],
    max_period: u64,
) -> Result<Option<Vec<Part>>, Error> {
    Ok(Ash::of(simulator, orbits, cells, max_period)?.map(|ash| ash.parts().collect()))
}

struct Prover<'a> {
    start: &'a Pattern,
    schedule: Schedule,
    /// Looks for the start to come back.
    return_of_start: CycleSearch,
    orbits: Orbits,
}

impl<'a> Prover<'a> {
    fn new(simulator: &Simulator, start: &'a Pattern) -> Self {
        Self {
            start,
            schedule: Schedule::new(simulator, start),
            return_of_start: CycleSearch::of_whole(simulator, start),
            orbits: Orbits::new(simulator.memory()),
        }
    }

    fn run(&mut self, simulator: &mut Simulator) -> Result<Proof, Error> {
        let mut universe = simulator.universe(self.start.clone(), 0);
        loop {
            let passed_limit = simulator.check(&self.schedule.pattern).err();
            let is_too_large = passed_limit.is_some();
            if let Some(cycle) = self.return_of_start.resume(simulator, self.schedule.period_of_start(is_too_large))? {
                let remains = Remains::Whole(self.start.clone(), cycle);
                return Settled::new(simulator, self.start, self.start, 0, remains).map(Proof::Settles);
            }
            if !is_too_large && let Some(proof) = self.try_present(simulator)? {
                return Ok(proof);
            }
            if self.schedule.gives_up(is_too_large) {
                return Ok(self.give_up(passed_limit.unwrap_or(Limit::Generations(simulator.limits.generations))));
            }
            let time = self.schedule.next_time();
            simulator.advance(&mut universe, time - self.schedule.time)?;
            self.schedule.reach(simulator, self.start, time, universe.pattern())?;
        }
    }

    /// Tries to show that the present pattern repeats as a whole, that it is an emitter, and that it is ash.
    fn try_present(&mut self, simulator: &mut Simulator) -> Result<Option<Proof>, Error> {
        let pattern = self.schedule.pattern.clone();
        if simulator.space.rule.grid().is_none()
            && let Some(max_period) = self.schedule.period_of_whole()
            && let Some(cycle) = CycleSearch::of_whole(simulator, &pattern).resume(simulator, max_period)?
        {
            return Ok(Some(Proof::Settles(self.settled(simulator, Remains::Whole(pattern, cycle))?)));
        }
        if !simulator.space.is_finite()
            && let Some(effort) = self.schedule.effort_for_emitter()
            && let Some(emitter) = emitter::prove(simulator, &mut self.orbits, &pattern, effort)?
        {
            return Ok(Some(Proof::Emits(emitter)));
        }
        if self.schedule.is_ash_worth_trying()
            && let Some(ash) = self.try_ash(simulator)?
        {
            return Ok(Some(Proof::Settles(self.settled(simulator, Remains::Ash(ash))?)));
        }
        Ok(None)
    }

    fn try_ash(&mut self, simulator: &mut Simulator) -> Result<Option<Ash>, Error> {
        let max_period = self.schedule.period_of_ash();
        let cells = list(&self.schedule.pattern)?;
        let ash = Ash::of(simulator, &mut self.orbits, &cells, max_period)?;
        if ash.is_some() || simulator.space.is_finite() || !self.schedule.may_be_a_crowd() {
            return Ok(ash);
        }
        let Some(groups) = envelope::groups(simulator, &cells, max_period)? else { return Ok(None) };
        Ash::of_clusters(simulator, &mut self.orbits, groups, max_period)
    }

    fn settled(&self, simulator: &mut Simulator, remains: Remains) -> Result<Settled, Error> {
        Settled::new(simulator, self.start, &self.schedule.pattern, self.schedule.time, remains)
    }

    fn give_up(&self, limit: Limit) -> Proof {
        Proof::None { limit, growth: self.schedule.growth() }
    }
}
