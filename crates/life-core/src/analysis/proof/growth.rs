//! Estimates how a pattern grows, from its population at ever longer intervals.

use crate::analysis::Growth;
use crate::analysis::simulation::Simulator;
use crate::{Error, Pattern};

/// Before this time, growth may be just a methuselah's early life.
const LEAST_TIME: f64 = 2000.0;
/// Unless the pattern has gained this many cells.
const MANY_CELLS: f64 = 20_000.0;
/// The powers of time that count as linear growth. Higher ones count as quadratic.
const LINEAR_POWERS: std::ops::Range<f64> = 0.6..1.45;
/// The power of two at which a pattern is checked for replication.
pub(super) const REPLICATION_TIME: u64 = 1024;

#[derive(Debug, Clone, Copy)]
struct Sample {
    time: f64,
    population: f64,
}

#[derive(Default)]
pub(super) struct Populations {
    samples: Vec<Sample>,
}

impl Populations {
    pub fn record(&mut self, time: u64, pattern: &Pattern) {
        let sample = Sample { time: time as f64, population: pattern.population().to_f64() };
        // Over a short interval, fluctuation would drown the trend.
        if self.samples.len() > 1 {
            self.samples.pop_if(|last| sample.time < 1.25 * last.time);
        }
        self.samples.push(sample);
    }

    /// Whether the last interval gained more than an oscillator is likely to.
    pub fn has_jumped(&self) -> bool {
        matches!(self.samples[..], [.., before, now] if now.population > 1.25 * before.population + 256.0)
    }

    pub fn has_fallen(&self) -> bool {
        matches!(self.samples[..], [.., before, now] if now.population < before.population)
    }

    pub fn looks_linear(&self) -> bool {
        power(&self.samples).is_some_and(|power| LINEAR_POWERS.contains(&power))
    }

    /// Whether a large population grows faster than any gun's or puffer's.
    pub fn looks_quadratic(&self) -> bool {
        self.has_jumped() && self.gain() > MANY_CELLS && power(&self.samples).is_some_and(|it| it >= LINEAR_POWERS.end)
    }

    /// Whether it has grown at least linearly over the last three intervals.
    pub fn is_steady(&self) -> bool {
        let is_fast = |samples| power(samples).is_some_and(|power| power >= LINEAR_POWERS.start);
        self.samples.split_last().is_some_and(|(_, earlier)| is_fast(earlier) && is_fast(&self.samples))
    }

    /// The kind of growth, if the population has risen steadily up to `latest`.
    pub fn growth(&self, latest: &Pattern) -> Option<Growth> {
        let is_established = self.samples.last()?.time >= LEAST_TIME || self.gain() > MANY_CELLS;
        if !self.is_steady() || !is_established {
            return None;
        }
        if self.looks_linear() {
            return Some(Growth::Linear);
        }
        self.has_multiplied().then(|| if is_chaotic(latest) { Growth::Explosive } else { Growth::Quadratic })
    }

    /// Whether the last two intervals gained half as much again. A large machine's swings can fit any power of time.
    fn has_multiplied(&self) -> bool {
        matches!(self.samples[..], [.., before, _, now] if now.population > 1.5 * before.population)
    }

    fn gain(&self) -> f64 {
        self.samples.last().zip(self.samples.first()).map_or(0.0, |(last, first)| last.population - first.population)
    }
}

/// Under a rule like B1357/S1357, a pattern falls back to a few copies of itself at each power of two, which is just
/// where the usual samples are taken. If `start` has done so `later`, at [`REPLICATION_TIME`], this gives the growth of
/// the peaks before those times.
pub(super) fn of_peaks(simulator: &mut Simulator, start: &Pattern, later: &Pattern) -> Result<Option<Growth>, Error> {
    let size = |pattern: &Pattern| pattern.bounds().map_or(0.0, |bounds| bounds.width().max(bounds.height()).to_f64());
    // The copies part faster than ships of speed c/2 can, so most patterns are spared a second run.
    if size(later) - size(start) < 1.5 * REPLICATION_TIME as f64 {
        return Ok(None);
    }
    let mut universe = simulator.universe(start.clone(), 0);
    let (mut peaks, mut time) = (Populations::default(), 0);
    // Even, since the background may flash.
    for peak_time in [8, 4, 2, 1].map(|parts| REPLICATION_TIME / parts - 2) {
        simulator.advance(&mut universe, peak_time - time)?;
        time = peak_time;
        peaks.record(time, &universe.pattern());
    }
    let peak = universe.pattern();
    let falls_back = later.population() * 4_u64 < peak.population();
    Ok(peaks.growth(&peak).filter(|_| falls_back))
}

/// The power of time by which the last three samples grow, if they do. It is found from the rates of growth, so that
/// cells which were there all along do not count.
fn power(samples: &[Sample]) -> Option<f64> {
    let &[first, second, third] = samples.last_chunk()?;
    let rate = |from: Sample, to: Sample| (to.population - from.population) / (to.time - from.time);
    let (early_rate, late_rate) = (rate(first, second), rate(second, third));
    let time_ratio = (second.time + third.time) / (first.time + second.time);
    (early_rate > 0.0 && late_rate > 0.0).then(|| 1.0 + (late_rate / early_rate).log(time_ratio))
}

/// Order repeats its 16×16 squares, and chaos does not.
fn is_chaotic(pattern: &Pattern) -> bool {
    pattern.nodes().leaves.len() as f64 > pattern.occupied_leaves() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_rise_is_not_called_quadratic() {
        let growth = |already_there: f64| {
            let sample = |time: f64| Sample { time, population: already_there + time * time / 10_000.0 };
            Populations { samples: [512.0, 1024.0, 2048.0, 4096.0].map(sample).to_vec() }.growth(&Pattern::default())
        };
        assert!(matches!(growth(100.0), Some(Growth::Quadratic | Growth::Explosive)));
        assert_eq!(growth(40_000.0), None);
    }
}
