//! Decides when each proof is tried, and how long a period it looks for. Nothing here can make an answer wrong.

use super::emitter::Effort;
use super::growth::{self, Populations};
use crate::analysis::Growth;
use crate::analysis::simulation::{MAX_COORDINATE, Simulator, listable_rect};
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

/// A series of attempts at ever longer intervals.
pub(super) struct Schedule {
    /// The time of the present attempt, and of the last that there will be.
    pub time: u64,
    last_time: u64,
    /// The pattern at `time`.
    pub pattern: Pattern,
    /// Whether it is about as wide and high as at the attempt before.
    has_kept_its_size: bool,
    populations: Populations,
    /// For a pattern that replicates, and so grows between the attempts only.
    growth_of_peaks: Option<Growth>,
    /// Where oscillators that were there from the start would stay.
    start_region: Option<Rect>,
}

impl Schedule {
    pub fn new(simulator: &Simulator, start: &Pattern) -> Self {
        let generations = simulator.limits.generations.min((MAX_COORDINATE / 4 / simulator.space.range) as u64);
        let mut populations = Populations::default();
        populations.record(0, start);
        Self {
            time: 0,
            last_time: generations.next_multiple_of(simulator.space.background_period()),
            pattern: start.clone(),
            has_kept_its_size: false,
            populations,
            growth_of_peaks: None,
            start_region: listable_rect(start).map(|rect| rect.grown(SPARK_MARGIN)),
        }
    }

    pub fn next_time(&self) -> u64 {
        (self.time * 2).max(SHORT_PERIOD).min(self.last_time)
    }

    /// Moves on to an attempt at `time`, by which `start` has become `pattern`.
    pub fn reach(
        &mut self,
        simulator: &mut Simulator,
        start: &Pattern,
        time: u64,
        pattern: Pattern,
    ) -> Result<(), Error> {
        self.has_kept_its_size = are_of_like_size(&self.pattern, &pattern);
        self.populations.record(time, &pattern);
        self.time = time;
        self.pattern = pattern;
        simulator.progress = time;
        if time == growth::REPLICATION_TIME && !self.populations.is_steady() {
            self.growth_of_peaks = growth::of_peaks(simulator, start, &self.pattern)?;
        }
        Ok(())
    }

    /// Whether no attempt is to follow. A pattern that stays too large to take apart can only be found periodic.
    pub fn gives_up(&self, is_too_large: bool) -> bool {
        let stays_too_large = is_too_large && self.time > 0 && !self.populations.has_fallen();
        stays_too_large || self.is_last_attempt()
    }

    pub fn growth(&self) -> Option<Growth> {
        self.growth_of_peaks.or_else(|| self.populations.growth(&self.pattern))
    }

    /// The longest period in which to look for the start to come back.
    pub fn period_of_start(&self, is_too_large: bool) -> u64 {
        let period = if self.gives_up(is_too_large) {
            self.last_time
        } else if is_too_large {
            (self.time / 4).max(SHORT_PERIOD_OF_WHOLE)
        } else if self.is_growing() {
            SHORT_PERIOD
        } else {
            self.share_of_time(16)
        };
        period.min(self.last_time)
    }

    /// The same for the present pattern, if that is worth trying. A large machine, like a gun with an eater, is shown
    /// to repeat sooner as a whole than in components.
    pub fn period_of_whole(&self) -> Option<u64> {
        (self.has_kept_its_size && !self.is_growing()).then(|| self.share_of_time(4).min(self.last_time))
    }

    /// How hard to look for an emitter, if at all.
    pub fn effort_for_emitter(&self) -> Option<Effort> {
        let is_too_early = self.time == 0 && !self.is_last_attempt();
        (!is_too_early && !self.populations.looks_quadratic()).then(|| Effort {
            max_period: self.share_of_time(if self.populations.looks_linear() { 4 } else { 32 }),
            max_cells: self.time.saturating_mul(WATCHED_CELLS_PER_GENERATION).max(LEAST_WATCHED_CELLS),
        })
    }

    pub fn is_ash_worth_trying(&self) -> bool {
        let population = self.pattern.population();
        let is_premature =
            (1..MATURE_TIME).contains(&self.time) && population > (self.time * CELLS_PER_GENERATION).into();
        let is_large_and_growing = self.is_growing() && population > MANY_CELLS.into();
        self.is_last_attempt() || !(is_premature || is_large_and_growing)
    }

    /// The longest period of a component of ash.
    pub fn period_of_ash(&self) -> u64 {
        if self.is_growing() { SHORT_PERIOD } else { self.share_of_time(32) }
    }

    /// Whether the pattern has run, and still lies where oscillators that were there from the start would.
    pub fn may_be_a_crowd(&self) -> bool {
        let rects = self.start_region.zip(listable_rect(&self.pattern));
        self.time > 0 && rects.is_some_and(|(region, rect)| region.encloses(rect))
    }

    fn is_last_attempt(&self) -> bool {
        self.time == self.last_time
    }

    /// The longest period for a proof to look for. Long periods are costly to rule out, so until the last attempt they
    /// get one part in `parts` of the time so far.
    fn share_of_time(&self, parts: u64) -> u64 {
        let share = if self.is_last_attempt() { self.last_time } else { self.time / parts };
        share.max(SHORT_PERIOD)
    }

    /// An oscillator's population may look linear by chance, so the last attempt asks for more.
    fn is_growing(&self) -> bool {
        let is_rising =
            if self.is_last_attempt() { self.populations.is_steady() } else { self.populations.looks_linear() };
        is_rising || self.populations.has_jumped() || self.growth_of_peaks.is_some()
    }
}

fn are_of_like_size(first: &Pattern, second: &Pattern) -> bool {
    let Some((first, second)) = first.bounds().zip(second.bounds()) else { return false };
    let is_small = |difference: Int| difference.abs() <= SPARK_MARGIN.into();
    is_small(first.width() - second.width()) && is_small(first.height() - second.height())
}
