//! Whose turn it is. It is handed all times, in seconds.
//!
//! Tiles keep a steady speed, so the length of a run on tiles can be foreseen. HashLife starts slower and may then gain
//! without limit, and only running it can tell. So HashLife has the pattern for as long as its *loss*, the time that it
//! takes beyond what tiles would have, stays within [`SHARE`] of that length:
//!
//! - If HashLife never gains, the run takes about `1 + SHARE` times as long as on tiles at most, plus the [`GRACE`].
//! - If it gains well within that share, less the start-up of tiles, and keeps within [`SLACK`], it is never stopped.
//! - However slow it is at first, it gets turns that grow with the run, and keeps its results between them.
//! - If it slows down in the middle of a step, that step is given up, at a further loss of its time on tiles.
//! - Among short requests, as in the viewer, a turn loses at most [`REQUESTS_IN_TURN`] requests' time. Once that much
//!   is lost, HashLife gets another only when tiles have slowed down.
//!
//! At worst HashLife is stopped just before it gains, and the run takes about `(1 + SHARE) / SHARE` times as long as it
//! would have. Only a core for each engine avoids that, which is what a race is for.

use super::estimate::{Estimate, FIRST_GENERATIONS};
use super::trial::Trial;

/// The share of a run that HashLife may lose.
pub(super) const SHARE: f64 = 0.3;
/// Too short for a user to notice, and enough for HashLife to learn a small machine. It gets this on top of its shares.
pub(super) const GRACE: f64 = 8e-3;
/// Tiles do not slow down faster than this from one advance to the next, but a busy processor can make it seem so.
const STEEPEST_RISE: f64 = 2.0;
/// HashLife is up to this many times slower than tiles while it learns a machine, and far slower in dense chaos.
pub(super) const SLACK: f64 = 16.0;
/// Beyond the slack, HashLife gets only this share of the time that tiles have had.
pub(super) const SHARE_OF_PAST: f64 = 0.25;
/// A turn is worth this many times the cost of starting an engine.
const START_UPS_IN_TURN: f64 = 2.0;
/// HashLife gains little on short requests, and a long loss would show as a stall.
pub(super) const REQUESTS_IN_TURN: f64 = 32.0;
/// A population is dying down if it falls by this share and by [`LEAST_FALL`] more. Small ones swing by chance.
const FALL: f64 = 1.0 / 8.0;
const LEAST_FALL: f64 = 4000.0;
/// In a longer run, HashLife's share is enough for most machines, and it learns them sooner on all threads.
pub(super) const LONGEST_RACE: f64 = 4.0;
/// The cost of tiles that cannot run the pattern. It is finite, since zero times infinity is not a number.
const PROHIBITIVE: f64 = f64::MAX;

/// What lies ahead, in generations.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outlook {
    pub(super) remaining: f64,
    /// HashLife's next step.
    pub(super) step: f64,
}

impl Outlook {
    pub(super) fn before_first_step(remaining: f64) -> Self {
        Self { remaining, step: remaining.min(FIRST_GENERATIONS) }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Policy {
    /// For the pattern as it was last copied.
    pub(super) estimate: Estimate,
    population: f64,
    /// At first, if they start sooner than HashLife.
    are_tiles_next: bool,
    /// The time of a generation, as last measured.
    tile_cost: f64,
    /// What tiles took, when they last started, beyond that.
    tiles_start_up: f64,
    elapsed: f64,
    time_on_tiles: f64,
    /// The value of `time_on_tiles` before which HashLife gets no turn.
    wait_until: f64,
    /// In generations.
    longest_request: f64,
    finished_requests: f64,
    has_raced: bool,
    /// The loss of HashLife's past turns, and the time of discarded trials.
    lost: f64,
    /// HashLife's time since tiles last ran.
    time_since_tiles: f64,
    turn: Turn,
}

/// HashLife's present turn.
#[derive(Clone, Copy, Default)]
struct Turn {
    /// Its time and its generations since it was last ahead of tiles.
    seconds: f64,
    generations: f64,
    last_step: Step,
    time_in_step: f64,
}

#[derive(Clone, Copy, Default)]
struct Step {
    seconds: f64,
    seconds_per_generation: f64,
    /// That, as a share of what the step before took. Below 1, HashLife is starting to gain.
    trend: f64,
}

impl Step {
    fn followed_by(self, generations: f64, seconds: f64) -> Self {
        let seconds_per_generation = seconds / generations;
        Self { seconds, seconds_per_generation, trend: (seconds_per_generation / self.seconds_per_generation).min(1.0) }
    }

    /// The time of the next one. A step that is over twice as long may well be no dearer.
    fn predict(self, generations: f64) -> f64 {
        (generations * self.seconds_per_generation * self.trend).min(2.0 * self.seconds)
    }
}

impl Policy {
    pub(super) fn new(estimate: Estimate, population: f64) -> Self {
        let are_tiles_next = estimate.tiles_start_up <= estimate.hashlife_start_up;
        Self { estimate, population, are_tiles_next, tile_cost: estimate.tile_cost, ..Self::default() }
    }

    /// Whether HashLife would get long enough to start, and to lose as much again as it has so far.
    pub(super) fn is_turn_due(&self, remaining: f64) -> bool {
        self.favors_hashlife(Outlook::before_first_step(remaining)) && self.budget(remaining) >= self.lost
    }

    /// A race suits only a first request. In a series, HashLife gains by keeping the pattern from one to the next.
    ///
    /// It starts with time to spare, so that one slow advance does not end it.
    pub(super) fn may_race(&self, remaining: f64) -> bool {
        !self.has_raced && self.finished_requests == 0.0 && self.is_short_run(STEEPEST_RISE * remaining)
    }

    pub(super) fn is_short_run(&self, remaining: f64) -> bool {
        self.elapsed + remaining * self.tile_cost <= LONGEST_RACE
    }

    /// Whether HashLife would have time to start, and at least half of the run is still to be won.
    pub(super) fn is_race_due(&self, remaining: f64) -> bool {
        remaining * self.tile_cost >= self.elapsed.max(START_UPS_IN_TURN * self.estimate.hashlife_start_up)
    }

    /// Whether HashLife should go on, although that wastes a trial of so many seconds.
    pub(super) fn favors_hashlife_after_trial(&self, seconds: f64, outlook: Outlook) -> bool {
        Self { lost: self.lost + seconds, ..*self }.favors_hashlife(outlook)
    }

    /// Never with an allowance of zero, even if starting is free, or tiles would be tried and discarded without end.
    fn favors_hashlife(&self, outlook: Outlook) -> bool {
        let is_worth_starting = self.allowance(outlook) > START_UPS_IN_TURN * self.estimate.hashlife_start_up;
        is_worth_starting && self.time_on_tiles >= self.wait_until
    }

    /// How long HashLife goes on with its step before tiles are tried.
    pub(super) fn time_left(&self, outlook: Outlook) -> f64 {
        if self.are_tiles_next {
            return 0.0;
        }
        // Starting tiles for the last step alone cannot win back what earlier steps have lost.
        let is_last_step = outlook.step >= outlook.remaining && self.finished_requests == 0.0;
        let spent = if is_last_step { self.turn.time_in_step } else { self.time_since_tiles };
        self.allowance(outlook).max(START_UPS_IN_TURN * self.estimate.tiles_start_up - spent)
    }

    /// How much longer HashLife's step may take. A step that it would not finish at its last speed gets nothing.
    fn allowance(&self, Outlook { remaining, step }: Outlook) -> f64 {
        let within_budget = self.budget(remaining) - self.loss() + step * self.tile_cost;
        let patience = GRACE + SHARE_OF_PAST * self.time_on_tiles;
        let within_slack = patience - self.time_beyond_slack() + SLACK * step * self.tile_cost;
        let rest_of_step = self.turn.last_step.predict(step) - self.turn.time_in_step;
        if rest_of_step > within_budget { 0.0 } else { within_budget.min(within_slack) }
    }

    /// What the present turn may lose, and leave enough to start tiles again.
    fn budget(&self, remaining: f64) -> f64 {
        let past_without_loss = self.elapsed - self.lost - self.loss().max(0.0);
        let forecast = past_without_loss + remaining * self.tile_cost;
        let of_whole_run = (GRACE + SHARE * forecast).min(forecast);
        // No more may be lost than could be won back, in this request and in as many as came before it.
        let requests_ahead = (1.0 + self.finished_requests).min(REQUESTS_IN_TURN);
        (of_whole_run - self.lost - self.tiles_start_up).min(requests_ahead * remaining * self.tile_cost)
    }

    fn loss(&self) -> f64 {
        self.turn.seconds - self.turn.generations * self.tile_cost
    }

    fn time_beyond_slack(&self) -> f64 {
        self.turn.seconds - SLACK * self.turn.generations * self.tile_cost
    }
}

/// What the policy is told.
impl Policy {
    /// After much shorter requests, HashLife waits only until tiles have shown their speed on a long one.
    pub(super) fn asked_for(&mut self, generations: f64) {
        if generations > REQUESTS_IN_TURN * self.longest_request {
            self.wait_until = self.time_on_tiles.min(GRACE);
            self.time_on_tiles = 0.0;
        }
        self.longest_request = self.longest_request.max(generations);
    }

    pub(super) fn request_finished(&mut self) {
        self.finished_requests += 1.0;
    }

    pub(super) fn tiles_ran(&mut self, seconds: f64) {
        self.elapsed += seconds;
        self.time_on_tiles += seconds;
        self.time_since_tiles = 0.0;
        self.are_tiles_next = false;
    }

    pub(super) fn tiles_tried(&mut self, trial: &Trial) {
        self.tiles_ran(trial.seconds);
        self.tile_cost = trial.seconds_per_generation.unwrap_or(self.estimate.tile_cost);
        self.tiles_start_up = (trial.seconds - trial.generations.to_f64() * self.tile_cost).max(0.0);
    }

    pub(super) fn tiles_measured_again(&mut self, seconds_per_generation: f64) {
        self.tile_cost = seconds_per_generation.min(STEEPEST_RISE * self.tile_cost);
    }

    pub(super) fn race_began(&mut self) {
        self.has_raced = true;
    }

    pub(super) fn trial_discarded(&mut self, seconds: f64) {
        self.lost += seconds;
    }

    pub(super) fn tiles_failed(&mut self) {
        self.tile_cost = PROHIBITIVE;
        self.are_tiles_next = false;
    }

    /// Chaos that is dying down gets cheaper than its forecast, so it stays on tiles until their time has doubled.
    pub(super) fn population_counted(&mut self, population: f64) {
        if population < (1.0 - FALL) * self.population - LEAST_FALL {
            self.wait_until = self.wait_until.max(2.0 * self.time_on_tiles);
        }
        self.population = population;
    }

    pub(super) fn hashlife_ran(&mut self, seconds: f64) {
        self.elapsed += seconds;
        self.time_since_tiles += seconds;
        self.turn.seconds += seconds;
        self.turn.time_in_step += seconds;
    }

    pub(super) fn hashlife_stepped(&mut self, generations: f64) {
        self.turn.generations += generations;
        let seconds = std::mem::take(&mut self.turn.time_in_step);
        self.turn.last_step = self.turn.last_step.followed_by(generations, seconds);
        if self.loss() <= 0.0 {
            self.turn = Turn { last_step: self.turn.last_step, ..Turn::default() };
        }
    }

    /// It has lost its results, and so all its time counts as lost.
    pub(super) fn hashlife_failed(&mut self) {
        self.turn = Turn { seconds: self.time_since_tiles, ..Turn::default() };
    }

    pub(super) fn tiles_took_over(&mut self) {
        self.lost += self.loss().max(0.0);
        self.wait_until = self.wait_until.max(self.time_on_tiles + self.time_beyond_slack() / SHARE_OF_PAST);
        self.turn = Turn::default();
    }
}
