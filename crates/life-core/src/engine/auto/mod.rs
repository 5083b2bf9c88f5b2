//! Passes the pattern between tiles and HashLife. One runs at a time, on all threads, from where the other stopped.
//!
//! Only a short run of a small pattern starts with a [`Race`], in which they have a thread each.

mod estimate;
mod policy;
mod race;
mod stopwatch;
#[cfg(test)]
mod tests;
mod trial;

use rayon::ThreadPool;

use self::estimate::{Estimate, estimate};
use self::policy::{Outlook, Policy};
use self::race::{Race, can_spare_threads};
use self::stopwatch::{Clock, Outcome, advance_within, real_clock, timed_advance};
use self::trial::Trial;
use super::lazy::{Algorithm, LazyEngine};
use super::{Context, Request, Stepper, View};
use crate::{Error, Int, Pattern};

/// The clock and the engines, which tests replace.
#[derive(Clone, Copy)]
struct Parts {
    now: Clock,
    engine: fn(Algorithm, Pattern) -> LazyEngine,
    estimate: fn(&Pattern, &Context) -> Estimate,
}

pub(super) struct Auto {
    /// Holds the present generation if there are no tiles, and else only its results.
    hashlife: LazyEngine,
    tiles: Option<LazyEngine>,
    policy: Policy,
    parts: Parts,
}

impl Auto {
    pub(super) fn new(pattern: Pattern, context: &Context) -> Self {
        Self::with_parts(pattern, context, Parts { now: real_clock, engine: LazyEngine::Resting, estimate })
    }

    fn with_parts(pattern: Pattern, context: &Context, parts: Parts) -> Self {
        let policy = Policy::new((parts.estimate)(&pattern, context), pattern.population().to_f64());
        Self { hashlife: (parts.engine)(Algorithm::HashLife, pattern), tiles: None, policy, parts }
    }

    /// One advance of the tiles, unless it is HashLife's turn or they fail.
    fn run_tiles(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        if self.tiles.as_ref().is_some_and(|tiles| self.suits_race(tiles, request)) {
            if let Some((pattern, pool)) = self.start_if_race_is_due(request) {
                return self.run_race(pattern, pool, request);
            }
        } else if let Some(pattern) = self.pattern_if_turn_is_due(request) {
            self.pass_to_hashlife(pattern);
            return Ok(Outcome::NotYet);
        }
        let context = &self.context_for_tiles(request.context);
        let request = &mut Request { context, poll: request.poll, ..*request };
        let tiles = self.tiles.as_mut().expect("it is the tiles' turn");
        let (done, seconds) = timed_advance(tiles, request, self.parts.now);
        self.policy.tiles_ran(seconds);
        match done {
            Ok(done) => {
                self.policy.tiles_measured_again(seconds / done.to_f64());
                return Ok(Outcome::Advanced(done));
            }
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

    fn suits_race(&self, tiles: &LazyEngine, request: &Request) -> bool {
        let Request { most, context, .. } = *request;
        self.policy.suits_race(most.to_f64()) && can_spare_threads(tiles, context) && context.workers().threads() > 1
    }

    fn start_if_race_is_due<'a>(&mut self, request: &Request<'a>) -> Option<(Pattern, &'a ThreadPool)> {
        if !self.policy.is_race_due(request.most.to_f64()) {
            return None;
        }
        self.policy.race_began();
        Some((self.copy_pattern(request.context), request.context.workers().pool()?))
    }

    /// The engine that gets further keeps the pattern.
    fn run_race(&mut self, start: Pattern, pool: &ThreadPool, request: &mut Request) -> Result<Outcome, Error> {
        self.restart_hashlife(start.clone());
        let mut tiles = self.tiles.take().expect("it is the tiles' turn");
        let mut remaining = request.most.to_f64();
        let race = Race { start: &start, tiles: &mut tiles, hashlife: &mut self.hashlife };
        let finish = race.run(pool, request, self.parts.now, |generations, seconds| {
            self.policy.tiles_ran(seconds);
            self.policy.tiles_measured_again(seconds / generations);
            remaining -= generations;
            self.policy.race_would_end_in_time(remaining)
        });
        let finish = finish.inspect_err(|_| self.restart_hashlife(start))?;
        if finish.hashlife > finish.tiles {
            return Ok(Outcome::Advanced(finish.hashlife));
        }
        self.pass_to_tiles(tiles);
        Ok(if finish.tiles.is_zero() { Outcome::NotYet } else { Outcome::Advanced(finish.tiles) })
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
                if is_finished || !favors_hashlife || self.suits_race(&trial.tiles, request) {
                    return Ok(self.keep_trial(trial));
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
            Ok(trial) => Ok(self.keep_trial(trial)),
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

    fn keep_trial(&mut self, trial: Trial) -> Outcome {
        self.pass_to_tiles(trial.tiles);
        Outcome::Advanced(trial.generations)
    }

    fn pass_to_tiles(&mut self, tiles: LazyEngine) {
        // HashLife lets go of the earlier generation.
        self.restart_hashlife(Pattern::default());
        self.tiles = Some(tiles);
        self.policy.tiles_took_over();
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
            let outcome = if self.tiles.is_some() { self.run_tiles(request)? } else { self.run_hashlife(request)? };
            if let Outcome::Advanced(done) = outcome {
                if done == *request.most {
                    self.policy.request_finished();
                }
                return Ok(done);
            }
        }
    }

    fn memory_used(&self) -> u64 {
        self.hashlife.memory_used() + self.tiles.as_ref().map_or(0, Stepper::memory_used)
    }
}
