//! When the next tick and the next autosave are due.

use std::time::{Duration, Instant};

use life_core::Int;

use super::Speed;

/// An edit or a random soup cannot be computed again, so it is autosaved sooner than a run.
pub const AUTOSAVE_AFTER_EDIT: Duration = Duration::from_secs(2);
pub const AUTOSAVE_AFTER_RUN: Duration = Duration::from_secs(15);

/// A large pattern waits at least this many times the cost of a snapshot between autosaves.
const AUTOSAVE_COST_FACTOR: u32 = 300;

pub struct Ticks {
    speed: Speed,
    /// The generation at which this run is to end.
    goal: Option<Int>,
    /// None while paused.
    due: Option<Instant>,
}

impl Ticks {
    pub fn paused(speed: Speed) -> Self {
        Self { speed, goal: None, due: None }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn is_running(&self) -> bool {
        self.due.is_some()
    }

    pub fn run(&mut self, now: Instant) {
        self.due = Some(now + self.speed.tick);
    }

    pub fn run_to(&mut self, goal: Int, speed: Speed, now: Instant) {
        self.speed = speed;
        self.goal = Some(goal);
        self.due = Some(now);
    }

    pub fn is_at_goal(&self, generation: &Int) -> bool {
        self.goal.as_ref().is_some_and(|goal| generation >= goal)
    }

    pub fn pause(&mut self) {
        self.goal = None;
        self.due = None;
    }

    /// A shorter tick takes effect at once, without waiting out the longer one.
    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        self.due = self.due.map(|due| due.min(now + speed.tick));
    }

    /// The generation that the tick leads to, if one is due. Ticks that were missed are not made up.
    pub fn take_due(&mut self, generation: &Int, now: Instant) -> Option<Int> {
        let due = self.due.filter(|due| *due <= now)?;
        self.due = Some(now.max(due + self.speed.tick));
        let next = generation + self.speed.generations_per_tick();
        Some(match &self.goal {
            Some(goal) => next.min(goal.clone()),
            None => next,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NextAutosave {
    /// The pattern is as it was opened, so there is no work to lose.
    Needless,
    Due(Instant),
    /// Nothing has changed since the last one.
    Sent,
}

impl NextAutosave {
    pub fn due(self) -> Option<Instant> {
        if let Self::Due(due) = self { Some(due) } else { None }
    }

    pub fn is_due(self, now: Instant) -> bool {
        self.due().is_some_and(|due| due <= now)
    }

    /// Asks for one after `delay`, unless one is due sooner.
    pub fn plan(&mut self, now: Instant, delay: Duration, snapshot_cost: Duration) {
        let due = now + delay.max(snapshot_cost * AUTOSAVE_COST_FACTOR);
        *self = Self::Due(self.due().map_or(due, |planned| planned.min(due)));
    }
}
