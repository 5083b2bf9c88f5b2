//! Passes the pattern between tiles and HashLife. One runs at a time, on all threads, from where the other stopped.
//!
//! Only a short run of a small pattern starts with a [`Race`], in which they have a thread each.

mod estimate;
mod policy;
mod race;
#[cfg(test)]
mod race_tests;
mod stopwatch;
#[cfg(test)]
mod tests;
mod trial;

use self::estimate::{Estimate, estimate};
use self::policy::{Outlook, Policy};
use self::race::Race;
use self::stopwatch::{Clock, Outcome, advance_within, real_clock, timed_advance};
use self::trial::Trial;
use super::lazy::{Algorithm, LazyEngine};
use super::{Context, Request, Stepper, View};
use crate::{Error, Int, Pattern, budget};

/// Tiles gain little from a second thread until they have this many times the work that is worth sharing.
const MOST_WORK_IN_RACE: f64 = 2.0;

/// The clock and the engines, which tests replace.
#[derive(Clone, Copy)]
struct Parts {
    now: Clock,
    engine: fn(Algorithm, Pattern) -> LazyEngine,
    estimate: fn(&Pattern, &Context) -> Estimate,
}

pub(super) struct Auto {
    /// Holds the present generation if there are no tiles, and else only its results. A race borrows it.
    hashlife: LazyEngine,
    tiles: Option<LazyEngine>,
    race: Option<Race>,
    policy: Policy,
    parts: Parts,
}

impl Auto {
    pub(super) fn new(pattern: Pattern, context: &Context) -> Self {
        Self::with_parts(pattern, context, Parts { now: real_clock, engine: LazyEngine::Resting, estimate })
    }

    fn with_parts(pattern: Pattern, context: &Context, parts: Parts) -> Self {
        let policy = Policy::new((parts.estimate)(&pattern, context), pattern.population().to_f64());
        Self { hashlife: (parts.engine)(Algorithm::HashLife, pattern), tiles: None, race: None, policy, parts }
    }

    /// One advance of the tiles, unless it is HashLife's turn or they fail.
    fn run_tiles(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        if self.may_race(self.tiles(), request) {
            if self.policy.is_race_due(request.most.to_f64()) {
                self.start_race(request);
                return Ok(Outcome::NotYet);
            }
        } else if let Some(pattern) = self.pattern_if_turn_is_due(request) {
            self.pass_to_hashlife(pattern);
            return Ok(Outcome::NotYet);
        }
        match self.advance_tiles(&self.context_for_tiles(request.context), request) {
            Ok(done) => return Ok(Outcome::Advanced(done)),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) if self.results_are_in_the_way(&error) => {
                self.reset_hashlife(Pattern::default());
                self.tiles = Some((self.parts.engine)(Algorithm::Stepping, self.view().pattern()));
            }
            Err(_) => {
                self.policy.tiles_failed();
                self.pass_to_hashlife(self.view().pattern());
            }
        }
        Ok(Outcome::NotYet)
    }

    fn tiles(&self) -> &LazyEngine {
        self.tiles.as_ref().expect("it is the tiles' turn")
    }

    fn advance_tiles(&mut self, context: &Context, request: &mut Request) -> Result<Int, Error> {
        let request = &mut Request { context, poll: request.poll, ..*request };
        let tiles = self.tiles.as_mut().expect("it is the tiles' turn");
        let (done, seconds) = timed_advance(tiles, request, self.parts.now);
        self.policy.tiles_ran(seconds);
        done.inspect(|done| self.policy.tiles_measured_again(seconds / done.to_f64()))
    }

    /// Counting and copying the pattern take time, so the policy is asked before each, and again after.
    fn pattern_if_turn_is_due(&mut self, request: &Request) -> Option<Pattern> {
        let remaining = request.most.to_f64();
        if !self.policy.is_turn_due(remaining) {
            return None;
        }
        self.policy.population_counted(self.view().population().to_f64());
        if !self.policy.is_turn_due(remaining) {
            return None;
        }
        let pattern = self.copy_pattern(request.context);
        self.policy.is_turn_due(remaining).then_some(pattern)
    }

    fn may_race(&self, tiles: &LazyEngine, request: &Request) -> bool {
        self.policy.may_race(request.most.to_f64()) && self.suits_race(tiles, request)
    }

    /// Whether the tiles would finish soon, and leave a thread and most of the memory idle.
    fn suits_race(&self, tiles: &LazyEngine, Request { most, context, .. }: &Request) -> bool {
        self.policy.is_short_run(most.to_f64())
            && tiles.shareable_work(context) <= MOST_WORK_IN_RACE
            && tiles.memory_used() <= budget::RACING_ENGINE.of(context.memory)
            && context.workers().threads() > 1
    }

    fn start_race(&mut self, request: &Request) {
        self.policy.race_began();
        self.restart_hashlife(self.view().pattern());
        let idle = (self.parts.engine)(Algorithm::HashLife, Pattern::default());
        self.race = Race::start(std::mem::replace(&mut self.hashlife, idle), request, self.parts.now).ok();
    }

    /// One advance of the tiles, unless the race is over.
    fn run_race(&mut self, mut race: Race, request: &mut Request) -> Result<Outcome, Error> {
        if !race.is_open(request) || !self.suits_race(self.tiles(), request) {
            return Ok(self.finish_race(race, request));
        }
        match self.advance_tiles(&request.context.in_race(), request) {
            Ok(done) => {
                race.tiles_advanced(&done);
                self.race = (done < *request.most).then_some(race);
                Ok(Outcome::Advanced(done))
            }
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // The tiles meet the error again outside the race.
            Err(_) => Ok(Outcome::NotYet),
        }
    }

    /// The engine that has got further keeps the pattern.
    fn finish_race(&mut self, race: Race, request: &Request) -> Outcome {
        let lead;
        (self.hashlife, lead) = race.finish(request);
        let Some(lead) = lead else {
            // The tiles' limit was set before there were these results.
            if self.bytes_of_results() > budget::RACING_ENGINE.of(request.context.memory) {
                self.reset_hashlife(Pattern::default());
            }
            self.restart_hashlife(Pattern::default());
            return Outcome::NotYet;
        };
        self.tiles = None;
        Outcome::Advanced(lead)
    }

    fn pass_to_hashlife(&mut self, pattern: Pattern) {
        self.tiles = None;
        self.restart_hashlife(pattern);
    }

    /// Keeps HashLife's results.
    fn restart_hashlife(&mut self, pattern: Pattern) {
        if !self.hashlife.restart(&pattern) {
            self.reset_hashlife(pattern);
        }
    }

    /// One step of HashLife, or the first advance of tiles that take over.
    fn run_hashlife(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        let time_left = self.policy.time_left(self.outlook(request));
        if time_left <= 0.0 {
            return self.try_tiles(request);
        }
        let (outcome, seconds) = advance_within(time_left, &mut self.hashlife, request, self.parts.now);
        self.policy.hashlife_ran(seconds);
        if let Ok(Outcome::Advanced(done)) = &outcome {
            self.policy.hashlife_stepped(done.to_f64());
        }
        match outcome {
            Ok(_) | Err(Error::Cancelled | Error::TooDeep) => outcome,
            Err(error) => self.fall_back_on_tiles(error, request),
        }
    }

    /// Measures tiles on the present pattern. They take over, unless HashLife turns out not to be behind after all.
    fn try_tiles(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        let pattern = self.copy_pattern(request.context);
        if self.policy.time_left(self.outlook(request)) > 0.0 {
            return Ok(Outcome::NotYet);
        }
        match self.run_trial(pattern.clone(), request) {
            Ok(trial) => {
                let is_finished = trial.generations == *request.most;
                let favors_hashlife = self.policy.favors_hashlife_after_trial(trial.seconds, self.outlook(request));
                if is_finished || !favors_hashlife || self.may_race(&trial.tiles, request) {
                    return Ok(self.pass_to_tiles(trial));
                }
                self.policy.trial_discarded(trial.seconds);
            }
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) if self.results_are_in_the_way(&error) => self.reset_hashlife(pattern),
            Err(_) => self.policy.tiles_failed(),
        }
        Ok(Outcome::NotYet)
    }

    /// Gives tiles all the memory, after HashLife's `error`.
    fn fall_back_on_tiles(&mut self, error: Error, request: &mut Request) -> Result<Outcome, Error> {
        let pattern = self.copy_pattern(request.context);
        self.reset_hashlife(pattern.clone());
        self.policy.hashlife_failed();
        if !self.policy.estimate.tiles_fit() {
            return Err(error);
        }
        match self.run_trial(pattern, request) {
            Ok(trial) => Ok(self.pass_to_tiles(trial)),
            // The range of coordinates limits only tiles, so HashLife's lack of memory is the cause to name.
            Err(Error::OutOfRange) => Err(error),
            Err(tiles_error) => Err(tiles_error),
        }
    }

    fn run_trial(&mut self, pattern: Pattern, request: &mut Request) -> Result<Trial, Error> {
        let context = &self.context_for_tiles(request.context);
        let request = &mut Request { context, poll: request.poll, ..*request };
        let tiles = (self.parts.engine)(Algorithm::Stepping, pattern);
        let trial = Trial::run(tiles, self.hashlife.view(), request, self.parts.now)?;
        self.policy.tiles_tried(&trial);
        self.policy.population_counted(trial.tiles.view().population().to_f64());
        Ok(trial)
    }

    fn pass_to_tiles(&mut self, trial: Trial) -> Outcome {
        // HashLife lets go of the earlier generation.
        self.restart_hashlife(Pattern::default());
        self.tiles = Some(trial.tiles);
        self.policy.tiles_took_over();
        Outcome::Advanced(trial.generations)
    }

    /// Frees HashLife's results.
    fn reset_hashlife(&mut self, pattern: Pattern) {
        self.hashlife = (self.parts.engine)(Algorithm::HashLife, pattern);
    }

    /// The present generation. The policy learns its size.
    fn copy_pattern(&mut self, context: &Context) -> Pattern {
        let pattern = self.view().pattern();
        self.policy.estimate = (self.parts.estimate)(&pattern, context);
        pattern
    }

    fn outlook(&self, request: &Request) -> Outlook {
        let remaining = request.most.to_f64();
        match self.hashlife.next_step(request.most) {
            Some(step) => Outlook { remaining, step: step.to_f64() },
            None => Outlook::before_first_step(remaining),
        }
    }

    /// Tiles get the memory that HashLife's results leave, for as long as that is enough.
    fn context_for_tiles(&self, context: &Context) -> Context {
        Context { memory: context.memory.saturating_sub(self.bytes_of_results()), ..context.clone() }
    }

    fn results_are_in_the_way(&self, error_of_tiles: &Error) -> bool {
        matches!(error_of_tiles, Error::OutOfMemory { .. } | Error::MemoryRefused) && self.bytes_of_results() > 0
    }

    fn bytes_of_results(&self) -> u64 {
        if let LazyEngine::Running(hashlife) = &self.hashlife { hashlife.memory_used() } else { 0 }
    }
}

impl Stepper for Auto {
    fn view(&self) -> &dyn View {
        self.tiles.as_ref().unwrap_or(&self.hashlife).view()
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        self.policy.asked_for(request.most.to_f64());
        loop {
            let outcome = match self.race.take() {
                Some(race) => self.run_race(race, request)?,
                None if self.tiles.is_some() => self.run_tiles(request)?,
                None => self.run_hashlife(request)?,
            };
            if let Outcome::Advanced(done) = outcome {
                if done == *request.most {
                    self.policy.request_finished();
                }
                return Ok(done);
            }
        }
    }

    fn pause(&mut self) {
        self.race = None;
    }

    fn memory_used(&self) -> u64 {
        let hashlife = self.race.as_ref().map_or_else(|| self.hashlife.memory_used(), Race::memory_used);
        hashlife + self.tiles.as_ref().map_or(0, Stepper::memory_used)
    }
}
