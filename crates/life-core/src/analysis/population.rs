//! Follows the population over any number of generations, in a bounded number of spans.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::{Control, Error, Int, Progress, Resources, Snapshot, Universe};

/// There are between 2 to this power and twice as many spans, which is one or two for each pixel of a plot.
const SPAN_BITS: u64 = 10;
/// A span may step about this many cells one generation at a time. A generation costs some even if it is empty.
const CELLS_PER_SPAN: u64 = 1 << 17;
const CELLS_PER_GENERATION: u64 = 256;
/// A span as short as this is counted in full, whatever the population.
const SHORT_SPAN: u64 = 8;
/// A sampled span counts at most about this many generations in a row.
const LONGEST_SERIES: u64 = 8;

/// The population of the live cells over time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Populations {
    /// In order. The first holds the starting generation alone.
    pub spans: Vec<Span>,
    /// How many generations were counted.
    pub samples: u64,
    /// Why the run ended early, if it did.
    pub stopped: Option<Error>,
}

/// The generations after those of the span before.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The last of them.
    pub generation: Int,
    /// The least population that was counted.
    pub least: Int,
    /// The greatest.
    pub most: Int,
}

impl Populations {
    /// Runs a pattern, and counts every generation where that is affordable.
    ///
    /// Elsewhere a span counts a few in a row and jumps over the rest. Their number varies, so that no period can hide.
    /// If `is_logarithmic`, spans are spread for a logarithmic axis. What was reached before a stop is kept.
    pub fn over(
        start: Snapshot,
        generations: &Int,
        is_logarithmic: bool,
        resources: &Resources,
        control: &Control,
    ) -> Self {
        let mut universe = Universe::new(start, resources);
        let mut populations = Self { spans: vec![Span::now(&universe)], samples: 1, stopped: None };
        populations.stopped = populations.follow(&mut universe, generations, is_logarithmic, control).err();
        populations
    }

    /// The first generation.
    pub fn first(&self) -> &Int {
        &self.spans[0].generation
    }

    /// The span that covers all the others.
    pub fn whole(&self) -> Span {
        self.spans.iter().cloned().reduce(Span::joined).expect("the start has a span")
    }

    /// Whether some generations were not counted, so that the population may have been lower or higher than it shows.
    pub fn is_sampled(&self) -> bool {
        self.whole().generation - self.first() >= Int::from(self.samples)
    }

    fn follow(
        &mut self,
        universe: &mut Universe,
        total: &Int,
        is_logarithmic: bool,
        control: &Control,
    ) -> Result<(), Error> {
        let mut random = SplitMix64::seed_from_u64(0);
        let mut done = Int::from(0);
        while done < *total {
            let length = span_length(&done, total, is_logarithmic).min(total - &done);
            let population = universe.population().to_u64().unwrap_or(u64::MAX);
            let affordable = CELLS_PER_SPAN / population.saturating_add(CELLS_PER_GENERATION);
            let (series, jump) = match length.to_u64().filter(|&length| length <= affordable.max(SHORT_SPAN)) {
                Some(length) => (length, None),
                None => (affordable.min(LONGEST_SERIES) + random.next_u64() % 3, Some(length)),
            };
            let spans_before = self.spans.len();
            for step in (0..series).map(|_| Int::from(1)).chain(jump) {
                let step = step.min(total - &done);
                if step.is_zero() {
                    break;
                }
                // A short advance never checks its control.
                control.check(Progress::Examined(done.to_u64().unwrap_or(u64::MAX)))?;
                universe.advance(&step, control)?;
                done += step;
                let span = self.spans.drain(spans_before..).fold(Span::now(universe), |now, before| before.joined(now));
                self.spans.push(span);
                self.samples += 1;
            }
        }
        Ok(())
    }
}

impl Span {
    fn now(universe: &Universe) -> Self {
        let population = universe.live_population();
        Self { generation: universe.generation(), least: population.clone(), most: population }
    }

    fn joined(self, later: Self) -> Self {
        Self { generation: later.generation, least: self.least.min(later.least), most: self.most.max(later.most) }
    }
}

/// A power of two, which HashLife takes in one step.
fn span_length(done: &Int, total: &Int, is_logarithmic: bool) -> Int {
    // On a logarithmic axis, each doubling of the generation gets an equal share of the spans.
    let bits_per_doubling = SPAN_BITS.saturating_sub(total.bits().max(1).ilog2().into());
    let power = match is_logarithmic {
        true => done.bits().saturating_sub(1 + bits_per_doubling),
        false => total.bits().saturating_sub(1 + SPAN_BITS),
    };
    Int::from(1) << power as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_gets_a_few_thousand_spans_at_most_and_a_short_one_a_span_for_every_generation() {
        for (total, is_logarithmic, expected) in [
            ("2000", false, 2000..2001),
            ("1e18", false, 1024..2049),
            ("1e18", true, 900..2049),
            ("2^1000", true, 900..2049),
        ] {
            let total = Int::parse_count(total).unwrap();
            let next = |done: &Int| Some(done + span_length(done, &total, is_logarithmic));
            let spans = std::iter::successors(Some(Int::from(0)), next).take_while(|done| *done < total).count();
            assert!(expected.contains(&spans), "{spans} for {total}");
        }
    }
}
