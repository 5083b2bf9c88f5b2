//! Passes the pattern between tiles and HashLife, as the [`Policy`] says.
//!
//! Whichever engine is further on holds the present generation. Tiles that HashLife overtakes are dropped. HashLife
//! keeps its results between its turns. Through a trial of tiles and into a [`Race`] it also keeps its place, with any
//! step that it has begun.
//!
//! An engine that runs out of memory or coordinates hands over to the other. Among the viewer's short requests HashLife's
//! turns are short too, so that playing never stalls.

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
use self::policy::{Action, Outlook, Policy};
use self::race::Race;
use self::stopwatch::{Clock, Outcome, advance_within, real_clock, timed_advance};
use super::lazy::{Algorithm, LazyEngine};
use super::{Context, Request, Stepper, View};
use crate::{Error, Int, Pattern, budget};

/// A population is dying down if it falls by this share and by [`LEAST_FALL`] more. Small ones swing by chance.
const FALL: f64 = 1.0 / 8.0;
const LEAST_FALL: f64 = 4000.0;

/// The clock and the engines, which tests replace.
#[derive(Clone, Copy)]
struct Parts {
    now: Clock,
    engine: fn(Algorithm, Pattern) -> LazyEngine,
    estimate: fn(&Pattern, &Context) -> Estimate,
}

pub(super) struct Auto {
    tiles: Option<LazyEngine>,
    /// A race borrows it.
    hashlife: LazyEngine,
    /// How many generations HashLife is behind the present one. `None` if it holds only its results.
    lag: Option<Int>,
    race: Option<Race>,
    /// As last counted.
    population: f64,
    policy: Policy,
    parts: Parts,
}

impl Auto {
    pub(super) fn new(pattern: Pattern, context: &Context) -> Self {
        Self::with_parts(pattern, context, Parts { now: real_clock, engine: LazyEngine::Resting, estimate })
    }

    /// The engine that starts sooner goes first.
    fn with_parts(pattern: Pattern, context: &Context, parts: Parts) -> Self {
        let estimate = (parts.estimate)(&pattern, context);
        let mut auto = Self {
            tiles: None,
            hashlife: (parts.engine)(Algorithm::HashLife, pattern.clone()),
            lag: Some(Int::default()),
            race: None,
            population: pattern.population().to_f64(),
            policy: Policy::new(estimate),
            parts,
        };
        if estimate.tiles_start_up <= estimate.hashlife_start_up {
            auto.start_tiles(pattern);
        }
        auto
    }

    fn next_action(&self, request: &Request) -> Action {
        let step = self.lag.as_ref().and_then(|lag| self.hashlife.next_step(&(request.most + lag)));
        let step = step.map(|step| step.to_f64());
        self.policy.next_action(Outlook {
            remaining: request.most.to_f64(),
            step,
            is_in_chaos: self.hashlife.is_in_chaos(),
            has_tiles: self.tiles.is_some(),
            has_room_for_race: self.has_room_for_race(request.context),
        })
    }

    fn act(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        match self.next_action(request) {
            Action::StartTiles => self.offer_to_tiles(request),
            Action::StartHashLife | Action::StartRace if self.is_dying_down() => self.policy.postpone_hashlife(),
            Action::StartHashLife => self.offer_to_hashlife(request),
            Action::StartRace => self.start_race(request),
            Action::TryTiles { generations } => {
                let most = &request.most.clone().min(generations.into());
                return self.run_tiles(&mut Request { most, poll: request.poll, ..*request });
            }
            Action::RunTiles => {
                self.policy.tiles_took_over();
                if self.lag.is_some() {
                    self.release_hashlife();
                }
                return self.run_tiles(request);
            }
            Action::RunHashLife { seconds } => return self.run_hashlife(seconds, request),
        }
        Ok(Outcome::NotYet)
    }

    /// The present generation. The policy learns its size.
    fn copy_pattern(&mut self, context: &Context) -> Pattern {
        let pattern = self.view().pattern();
        self.policy.estimate = (self.parts.estimate)(&pattern, context);
        pattern
    }
}

/// The tiles' turn.
impl Auto {
    /// They start, unless the pattern has grown so much that HashLife had better go on.
    fn offer_to_tiles(&mut self, request: &Request) {
        let pattern = self.copy_pattern(request.context);
        if self.next_action(request) == Action::StartTiles {
            self.start_tiles(pattern);
        }
    }

    fn start_tiles(&mut self, pattern: Pattern) {
        self.tiles = Some((self.parts.engine)(Algorithm::Stepping, pattern));
        self.policy.trial_began();
    }

    /// One advance, unless they fail.
    fn run_tiles(&mut self, request: &mut Request) -> Result<Outcome, Error> {
        match self.advance_tiles(&self.context_for_tiles(request.context), request) {
            Ok(done) => return Ok(Outcome::Advanced(done)),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(Error::OutOfMemory { .. } | Error::MemoryRefused) if self.bytes_of_results() > 0 => {
                self.discard_hashlife();
            }
            Err(_) => {
                self.drop_tiles();
                self.policy.tiles_failed();
            }
        }
        Ok(Outcome::NotYet)
    }

    /// Under a context made from the request's.
    fn advance_tiles(&mut self, context: &Context, request: &mut Request) -> Result<Int, Error> {
        let tiles = self.tiles.as_mut().expect("it is the tiles' turn");
        let (done, seconds) =
            timed_advance(tiles, &mut Request { context, poll: request.poll, ..*request }, self.parts.now);
        let done = done?;
        self.policy.tiles_ran(done.to_f64(), seconds);
        if let Some(lag) = &mut self.lag {
            *lag += &done;
        }
        Ok(done)
    }

    /// Tiles get the memory that HashLife's results leave, for as long as that is enough.
    fn context_for_tiles(&self, context: &Context) -> Context {
        Context { memory: context.memory.saturating_sub(self.bytes_of_results()), ..context.clone() }
    }

    fn bytes_of_results(&self) -> u64 {
        if let LazyEngine::Running(hashlife) = &self.hashlife { hashlife.memory_used() } else { 0 }
    }

    fn tiles_fit_beside_hashlife(&self, context: &Context) -> bool {
        self.tiles.as_ref().map_or(0, Stepper::memory_used) <= budget::RACING_ENGINE.of(context.memory)
    }

    fn drop_tiles(&mut self) {
        if !self.lag.as_ref().is_some_and(Int::is_zero) {
            self.restart_hashlife(self.view().pattern());
        }
        self.tiles = None;
    }
}

/// HashLife's turn.
impl Auto {
    /// Since it was last counted. Chaos that is dying down gets cheaper than its forecast.
    fn is_dying_down(&mut self) -> bool {
        let population = self.view().population().to_f64();
        let before = std::mem::replace(&mut self.population, population);
        population < (1.0 - FALL) * before - LEAST_FALL
    }

    /// It starts, unless the pattern turns out to have grown too large for the turn.
    fn offer_to_hashlife(&mut self, request: &Request) {
        if self.lag.is_none() {
            let pattern = self.copy_pattern(request.context);
            if self.next_action(request) != Action::StartHashLife {
                return;
            }
            self.restart_hashlife(pattern);
        }
        if !self.tiles_fit_beside_hashlife(request.context) {
            self.drop_tiles();
        }
        self.policy.hashlife_took_over();
    }

    /// One step, unless that takes over so many seconds.
    fn run_hashlife(&mut self, seconds: f64, request: &mut Request) -> Result<Outcome, Error> {
        let lag = self.lag.as_ref().expect("it is HashLife's turn");
        let present = self.tiles.as_ref().map(Stepper::view);
        let poll = &mut |view: &dyn View| (request.poll)(present.unwrap_or(view));
        let (most, odd) = (&(request.most + lag), request.odd != lag.is_odd());
        let from_its_place = &mut Request { most, odd, context: request.context, poll };
        let was_leaping = self.hashlife.is_leaping();
        let (outcome, seconds) = advance_within(seconds, &mut self.hashlife, from_its_place, self.parts.now);
        self.policy.hashlife_ran(seconds);
        if was_leaping && !self.hashlife.is_leaping() {
            self.policy.hashlife_gave_up_leap();
        }
        match outcome {
            Ok(Outcome::Advanced(step)) => {
                let lead = &step - lag;
                self.policy.hashlife_stepped(step.to_f64());
                Ok(self.hashlife_reached(lead))
            }
            Ok(Outcome::NotYet) | Err(Error::Cancelled | Error::TooDeep) => outcome,
            Err(error) => self.fall_back_on_tiles(error, request),
        }
    }

    /// HashLife is `lead` generations past the present one, or short of it if that is negative.
    fn hashlife_reached(&mut self, lead: Int) -> Outcome {
        if lead <= Int::default() {
            self.lag = Some(-lead);
            return Outcome::NotYet;
        }
        self.policy.hashlife_gained(lead.to_f64());
        self.lag = Some(Int::default());
        self.tiles = None;
        Outcome::Advanced(lead)
    }

    /// Gives tiles all the memory, after HashLife's `error`.
    fn fall_back_on_tiles(&mut self, error: Error, request: &mut Request) -> Result<Outcome, Error> {
        let pattern = self.copy_pattern(request.context);
        self.discard_hashlife();
        if !self.policy.estimate.tiles_fit() {
            self.tiles = None;
            self.restart_hashlife(pattern);
            self.policy.tiles_failed();
            return Err(error);
        }
        self.start_tiles(pattern);
        let done = self.advance_tiles(request.context, request);
        self.policy.postpone_hashlife();
        match done {
            // The range of coordinates limits only tiles, so HashLife's lack of memory is the cause to name.
            Err(Error::OutOfRange) => Err(error),
            _ => done.map(Outcome::Advanced),
        }
    }

    /// Puts HashLife at the present generation, which is this pattern.
    fn restart_hashlife(&mut self, pattern: Pattern) {
        if !self.hashlife.restart(&pattern) {
            self.hashlife = (self.parts.engine)(Algorithm::HashLife, pattern);
        }
        self.lag = Some(Int::default());
        self.policy.hashlife_moved();
    }

    /// HashLife gives up its place, and keeps its results.
    fn release_hashlife(&mut self) {
        self.restart_hashlife(Pattern::default());
        self.lag = None;
    }

    /// HashLife gives up its place and its results.
    fn discard_hashlife(&mut self) {
        self.take_hashlife();
    }

    fn take_hashlife(&mut self) -> LazyEngine {
        self.lag = None;
        self.policy.hashlife_moved();
        std::mem::replace(&mut self.hashlife, (self.parts.engine)(Algorithm::HashLife, Pattern::default()))
    }
}

/// A race.
impl Auto {
    /// Whether tiles leave a thread idle, and both engines most of the memory.
    fn has_room_for_race(&self, context: &Context) -> bool {
        let has_second_thread = context.workers().threads() > 1;
        let tiles_need_one = self.tiles.as_ref().is_some_and(|tiles| tiles.shareable_work(context) < 1.0);
        let results_fit = self.bytes_of_results() <= budget::RACING_ENGINE.of(context.memory);
        has_second_thread && tiles_need_one && results_fit && self.tiles_fit_beside_hashlife(context)
    }

    fn start_race(&mut self, request: &Request) {
        if self.lag.is_none() {
            self.restart_hashlife(self.view().pattern());
        }
        let lag = self.lag.clone().unwrap_or_default();
        self.policy.tiles_took_over();
        self.race = Race::start(self.take_hashlife(), &lag, request, self.parts.now).ok();
        if self.race.is_none() {
            self.policy.race_lost();
        }
    }

    /// One advance of the tiles, unless the race is over.
    fn run_race(&mut self, mut race: Race, request: &mut Request) -> Result<Outcome, Error> {
        let is_outgrown = self.policy.is_long_run(request.most.to_f64()) || !self.has_room_for_race(request.context);
        if is_outgrown || !race.is_open(request) {
            return Ok(self.finish_race(race, request));
        }
        match self.advance_tiles(&request.context.in_race(), request) {
            Ok(done) => {
                race.tiles_advanced(&done);
                self.race = (done < *request.most).then_some(race);
                Ok(Outcome::Advanced(done))
            }
            Err(error) => {
                self.policy.race_lost();
                // The tiles meet any other error again outside the race.
                if error == Error::Cancelled { Err(error) } else { Ok(Outcome::NotYet) }
            }
        }
    }

    fn finish_race(&mut self, race: Race, request: &Request) -> Outcome {
        let lead;
        (self.hashlife, lead) = race.finish(request);
        if let Some(lead) = lead {
            self.policy.hashlife_took_over();
            return self.hashlife_reached(lead);
        }
        self.policy.race_lost();
        self.release_hashlife();
        Outcome::NotYet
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
                None => self.act(request)?,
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
        if self.race.take().is_some() {
            self.policy.race_lost();
        }
    }

    fn memory_used(&self) -> u64 {
        let hashlife = self.race.as_ref().map_or_else(|| self.hashlife.memory_used(), Race::memory_used);
        hashlife + self.tiles.as_ref().map_or(0, Stepper::memory_used)
    }
}
