//! How fast a run goes: first shorter ticks, then more generations in each.

use std::fmt;
use std::time::Duration;

use life_core::Int;

use crate::numbers;

/// From the slowest to one a screen refresh, in milliseconds.
const TICKS: [u64; 10] = [8000, 4000, 2000, 1000, 500, 250, 100, 50, 33, 16];

/// The least that a big step covers. A multiple of four keeps gliders in phase.
const BIG_STEP: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Speed {
    pub tick: Duration,
    /// Each tick advances 2^exponent generations.
    exponent: u32,
}

impl Speed {
    pub fn new(tick: Duration) -> Self {
        Self { tick, exponent: 0 }
    }

    /// Covers so many generations in at most 128 short ticks, or about four seconds.
    pub fn covering(generations: &Int) -> Self {
        Self { tick: Duration::from_millis(33), exponent: (generations >> 7).bits() as u32 }
    }

    pub fn generations_per_tick(self) -> Int {
        Int::from(1) << self.exponent
    }

    pub fn big_step(self) -> Int {
        self.generations_per_tick().max(BIG_STEP.into())
    }

    pub fn faster(self) -> Self {
        match ticks().find(|tick| *tick < self.tick) {
            Some(tick) if self.exponent == 0 => Self::new(tick),
            _ => Self { exponent: self.exponent + 1, ..self },
        }
    }

    pub fn slower(self) -> Self {
        match self.exponent.checked_sub(1) {
            Some(exponent) => Self { exponent, ..self },
            None => ticks().rfind(|tick| *tick > self.tick).map_or(self, Self::new),
        }
    }
}

fn ticks() -> impl DoubleEndedIterator<Item = Duration> {
    TICKS.into_iter().map(Duration::from_millis)
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tick.as_millis() {
            _ if self.exponent > 0 => write!(formatter, "step {}", numbers::power_of_two(self.exponent)),
            1000.. => write!(formatter, "tick {} s", self.tick.as_secs_f64()),
            milliseconds => write!(formatter, "tick {milliseconds} ms"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    fn ladder(start: Speed, next: fn(Speed) -> Speed) -> Vec<String> {
        successors(Some(start), |speed| Some(next(*speed))).take(6).map(|speed| speed.to_string()).collect()
    }

    #[test]
    fn ticks_shorten_and_then_steps_double() {
        let speeds = ladder(Speed::new(Duration::from_millis(70)), Speed::faster);
        assert_eq!(speeds, ["tick 70 ms", "tick 50 ms", "tick 33 ms", "tick 16 ms", "step 2", "step 4"]);
    }

    #[test]
    fn slowing_down_ends_at_seconds_per_generation() {
        let speeds = ladder(Speed::new(Duration::from_millis(500)), Speed::slower);
        assert_eq!(speeds, ["tick 500 ms", "tick 1 s", "tick 2 s", "tick 4 s", "tick 8 s", "tick 8 s"]);
    }
}
