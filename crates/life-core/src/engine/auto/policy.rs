//! Whose turn it is. It is handed all times, in seconds.
//!
//! Tiles keep a steady speed, so the length of a run on tiles can be forecast. HashLife starts slower and may then gain
//! without limit, and only running it can tell. If tiles leave a thread idle in a short run, HashLife races them on it.
//! Otherwise, or after a lost race, it has all threads for as long as its *loss*, the time that it takes beyond what
//! tiles would have, stays within [`SHARE`] of the forecast. Apart from the [`GRACE`] and the start-up of the engines:
//!
//! - If HashLife never gains, the run takes at most `1 + SHARE` times as long as on tiles.
//! - If it gains within that share, and keeps within [`SLACK`], it is never stopped.
//! - If it is stopped just before it gains, the run takes `(1 + SHARE) / SHARE` times as long as it would have.
//!   That is also the most by which more generations can be quicker.
//! - However slow it is at first, it gets turns that grow with the run, and keeps its results between them. The run
//!   takes at most `1 + (1 + LEAST_TURN) / SHARE` times as long as it would have.
//! - If it slows down in the middle of a step, that step is given up, at a further loss of the step's time on tiles.
//!   A leap may be the whole run, but HashLife itself gives that up after a bounded amount of work.
//!
//! The forecast is too long for chaos that will settle, so HashLife waits while the population falls. And a count that
//! tiles could never reach would be HashLife's to try for ever, so while it is hopelessly slow, or finds nothing but
//! chaos, its share is only of the time that tiles have had.

use super::estimate::Estimate;
use super::trial::Trial;

/// The share of a run that HashLife may lose.
pub(super) const SHARE: f64 = 0.3;
/// Too short for a user to notice, and enough for HashLife to learn a small machine.
pub(super) const GRACE: f64 = 6e-3;
/// While HashLife learns a machine, its loss stays within this many times its next step's time on tiles. Beyond that,
/// or in chaos, its share is only of the time that tiles have had.
pub(super) const SLACK: f64 = 32.0;
/// Enough to go on if it is about as fast as tiles, as it is when only a puffer's front is chaos.
const SLACK_IN_CHAOS: f64 = 2.0;
/// A new turn for HashLife is at least this part of what it has lost, so there are few changes of engine.
pub(super) const LEAST_TURN: f64 = 1.0 / 3.0;
/// A change of engine is worth this many times the cost of starting one.
pub(super) const START_UPS: f64 = 2.0;
/// In a series of requests, as in the viewer, HashLife may stall for the time of this many.
pub(super) const REQUESTS_IN_TURN: f64 = 32.0;
/// In a run that is longer than this on tiles, HashLife's share is enough for most machines.
pub(super) const LONG_RUN: f64 = 1.0;

/// What to do next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Action {
    StartTiles,
    /// HashLife keeps its place meanwhile.
    TryTiles {
        generations: u64,
    },
    RunTiles,
    StartRace,
    StartHashLife,
    RunHashLife {
        seconds: f64,
    },
}

/// How things stand. Lengths are in generations.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) remaining: f64,
    /// HashLife's next step, once it has started.
    pub(super) step: Option<f64>,
    /// Whether HashLife has long found little that repeats.
    pub(super) is_in_chaos: bool,
    pub(super) has_tiles: bool,
    pub(super) has_room_for_race: bool,
}

#[derive(Clone, Copy)]
enum Turn {
    Trial(Trial),
    Tiles,
    HashLife,
    /// Tiles have failed.
    OnlyHashLife,
}

pub(super) struct Policy {
    /// For the pattern as it was last copied.
    pub(super) estimate: Estimate,
    /// The time of a generation in the faster of the last two advances, since a busy processor can spoil one.
    tile_cost: f64,
    last_tile_cost: f64,
    turn: Turn,
    last_step: Option<Step>,
    /// What HashLife has spent on its next step.
    time_in_step: f64,
    account: Account,
}

/// A step that HashLife has finished.
#[derive(Clone, Copy)]
struct Step {
    generations: f64,
    seconds: f64,
}

/// Covers one request, or a series in which none is far longer than those before.
#[derive(Default)]
struct Account {
    longest_request: f64,
    is_series: bool,
    has_lost_race: bool,
    time_on_tiles: f64,
    /// The value of `time_on_tiles` before which HashLife does not run.
    wait_until: f64,
    /// HashLife's gains pay it off, but are not saved up.
    loss: f64,
    /// Spent on a leap that HashLife gave up. Its results will repay it, but not in the short steps that come next.
    lost_in_leap: f64,
}

impl Policy {
    /// It is HashLife's turn until tiles are started.
    pub(super) fn new(estimate: Estimate) -> Self {
        Self {
            estimate,
            tile_cost: estimate.tile_cost,
            last_tile_cost: estimate.tile_cost,
            turn: Turn::HashLife,
            last_step: None,
            time_in_step: 0.0,
            account: Account::default(),
        }
    }

    pub(super) fn next_action(&self, outlook: Outlook) -> Action {
        let allowance = self.allowance(outlook);
        match self.turn {
            Turn::Trial(trial) => Action::TryTiles { generations: trial.next_length() },
            Turn::OnlyHashLife => Action::RunHashLife { seconds: f64::INFINITY },
            Turn::HashLife if allowance > 0.0 => Action::RunHashLife { seconds: allowance },
            _ if !outlook.has_tiles => Action::StartTiles,
            _ if self.account.time_on_tiles < self.account.wait_until => Action::RunTiles,
            _ if outlook.has_room_for_race && self.is_worth_a_race(outlook.remaining) => Action::StartRace,
            _ if self.is_worth_a_turn(allowance) => Action::StartHashLife,
            _ => Action::RunTiles,
        }
    }

    /// How much longer HashLife's step may take.
    fn allowance(&self, Outlook { remaining, step, is_in_chaos, has_tiles, .. }: Outlook) -> f64 {
        let step = step.unwrap_or(0.0);
        let step_on_tiles = step * self.tile_cost;
        let change_of_engine = if has_tiles { 0.0 } else { START_UPS * self.estimate.tiles_start_up };
        let budget = self.budget(remaining) + change_of_engine;
        // The step repays its time on tiles only if it is finished.
        let is_likely_to_finish =
            self.last_step.is_none_or(|last| last.predict(step) - self.time_in_step <= budget + step_on_tiles);
        let within_budget = if is_likely_to_finish { budget + step_on_tiles } else { budget };
        let start_ups = START_UPS * self.estimate.hashlife_start_up + change_of_engine;
        let time_to_learn =
            if is_in_chaos { SLACK_IN_CHAOS * step_on_tiles } else { start_ups + SLACK * step_on_tiles };
        let allowance = within_budget.min(self.patience() + time_to_learn);
        // Starting tiles for the last step alone cannot win back what earlier steps have lost.
        let is_last_step = step >= remaining && !self.account.is_series;
        if is_last_step { allowance.max(change_of_engine - self.time_in_step) } else { allowance }
    }

    /// What HashLife may still lose. It is never more than it could win back.
    fn budget(&self, remaining: f64) -> f64 {
        let forecast = self.forecast(remaining);
        let requests_ahead = if self.account.is_series { REQUESTS_IN_TURN } else { 1.0 };
        let of_whole_run = (SHARE * forecast + GRACE).min(forecast);
        (of_whole_run - self.account.loss).min(requests_ahead * remaining * self.tile_cost)
    }

    /// What HashLife may still lose, however slow it is.
    fn patience(&self) -> f64 {
        let Account { time_on_tiles, loss, lost_in_leap, .. } = self.account;
        GRACE + lost_in_leap + SHARE * time_on_tiles - loss
    }

    /// The time of the whole run, if tiles take the rest of it.
    fn forecast(&self, remaining: f64) -> f64 {
        self.account.time_on_tiles + remaining * self.tile_cost
    }

    pub(super) fn is_long_run(&self, remaining: f64) -> bool {
        self.forecast(remaining) > LONG_RUN
    }

    fn is_worth_a_turn(&self, allowance: f64) -> bool {
        allowance > (LEAST_TURN * self.account.loss).max(START_UPS * self.estimate.hashlife_start_up)
    }

    /// In a series there is no race, as HashLife gains there by keeping the pattern from one request to the next.
    fn is_worth_a_race(&self, remaining: f64) -> bool {
        let has_time_to_start = remaining * self.tile_cost > START_UPS * self.estimate.hashlife_start_up;
        let Account { is_series, has_lost_race, .. } = self.account;
        has_time_to_start && !self.is_long_run(remaining) && !is_series && !has_lost_race
    }

    /// In a long run HashLife gets its turn whatever a trial shows, so a rough forecast will do.
    fn may_cut_short(&self, trial: Trial) -> bool {
        let hashlife_starts_quickly = self.estimate.hashlife_start_up < GRACE;
        trial.has_measured() && self.is_long_run(self.account.longest_request) && hashlife_starts_quickly
    }
}

impl Step {
    /// The time of the next one. A step that is over twice as long may well be no dearer.
    fn predict(self, generations: f64) -> f64 {
        self.seconds * (generations / self.generations).min(2.0)
    }
}

/// What the policy is told.
impl Policy {
    /// What was measured on much shorter requests says little about this one.
    pub(super) fn asked_for(&mut self, generations: f64) {
        if generations > REQUESTS_IN_TURN * self.account.longest_request {
            self.account = Account::default();
            if matches!(self.turn, Turn::Trial(_) | Turn::Tiles) {
                self.trial_began();
            }
        }
        self.account.longest_request = self.account.longest_request.max(generations);
    }

    pub(super) fn request_finished(&mut self) {
        self.account.is_series = true;
    }

    /// In the time that HashLife would need to start, tiles may find a cycle and skip the rest.
    pub(super) fn trial_began(&mut self) {
        self.turn = Turn::Trial(Trial::new(self.estimate.hashlife_start_up));
    }

    pub(super) fn tiles_ran(&mut self, generations: f64, seconds: f64) {
        self.account.time_on_tiles += seconds;
        let cost = seconds / generations;
        self.tile_cost = cost.min(self.last_tile_cost);
        self.last_tile_cost = cost;
        if let Turn::Trial(trial) = self.turn {
            let trial = trial.followed_by(generations, seconds);
            self.turn = if trial.is_over() || self.may_cut_short(trial) { Turn::Tiles } else { Turn::Trial(trial) };
        }
    }

    pub(super) fn tiles_took_over(&mut self) {
        self.turn = Turn::Tiles;
    }

    pub(super) fn tiles_failed(&mut self) {
        self.turn = Turn::OnlyHashLife;
    }

    pub(super) fn hashlife_took_over(&mut self) {
        self.turn = Turn::HashLife;
    }

    pub(super) fn hashlife_ran(&mut self, seconds: f64) {
        self.account.loss += seconds;
        self.time_in_step += seconds;
    }

    /// These generations are beyond what tiles had reached.
    pub(super) fn hashlife_gained(&mut self, generations: f64) {
        self.account.loss = (self.account.loss - generations * self.tile_cost).max(0.0);
    }

    pub(super) fn hashlife_stepped(&mut self, generations: f64) {
        self.last_step = Some(Step { generations, seconds: std::mem::take(&mut self.time_in_step) });
    }

    pub(super) fn hashlife_gave_up_leap(&mut self) {
        self.account.lost_in_leap = std::mem::take(&mut self.time_in_step);
    }

    pub(super) fn hashlife_moved(&mut self) {
        self.last_step = None;
        self.time_in_step = 0.0;
    }

    pub(super) fn race_lost(&mut self) {
        self.account.has_lost_race = true;
    }

    /// HashLife does not run until the time on tiles has doubled.
    pub(super) fn postpone_hashlife(&mut self) {
        self.account.wait_until = 2.0 * self.account.time_on_tiles;
    }
}
