//! The fast path under Larger than Life: runs a soup on tiles, and takes it apart only once its population repeats.
//!
//! A census tries every proof on the way, and each costs time with the square of the range.

use std::sync::Arc;

use super::codes::Codes;
use crate::analysis::{Limits, Namer};
use crate::{Control, Engine, Error, Options, Pattern, Resources, Rule, Snapshot, Universe};

/// The generations between counts of the population. It is even, since the background may flash.
const INTERVAL: u64 = 4;
/// The fewest counts that must be as they were a period before.
const LEAST_REPEATED: usize = 3;
/// A longer period, or a longer life, is left to the census.
const MAX_PERIOD: u64 = 1024;
const MAX_GENERATIONS: u64 = 16_384;
/// A soup has spread once it is this wide, and has more cells than so many ships that each fill a neighborhood.
const SPREAD_EXTENT: u64 = 1300;
const SPREAD_SHIPS: u64 = 64;
/// Takes a soup from the corner of four tiles to the inside of one. It is even, so that triangles keep their way.
const INTO_TILE: i64 = 32;

/// How a run ends.
pub(super) enum End {
    Settled { codes: Vec<Arc<str>>, by: u64 },
    OverPopulation,
    Outgrown { at: u64 },
    Undecided,
}

pub(super) struct LongRange {
    rule: Rule,
    limits: Limits,
    resources: Resources,
    codes: Codes,
}

impl LongRange {
    pub fn new(rule: &Rule, limits: Limits, options: Options) -> Self {
        let resources = Resources::new(Options { engine: Engine::Tiles, ..options });
        let codes = Codes::new(Namer::new(rule.clone(), &resources));
        Self { rule: rule.clone(), limits, resources, codes }
    }

    /// How a run ends depends only on the soup, and never on the soups before it.
    pub fn run(&mut self, soup: &Pattern, control: &Control) -> Result<End, Error> {
        let mut universe = self.universe(soup)?;
        let (mut populations, mut next_attempt) = (Vec::new(), 0);
        for time in (INTERVAL..=self.limits.generations.min(MAX_GENERATIONS)).step_by(INTERVAL as usize) {
            universe.advance(&INTERVAL.into(), control)?;
            let population = universe.population().to_u64().unwrap_or(u64::MAX);
            populations.push(population);
            if population == 0 {
                return Ok(End::Settled { codes: Vec::new(), by: time });
            }
            if population > self.limits.population {
                return Ok(End::OverPopulation);
            }
            if self.has_spread(&universe, population) {
                return Ok(End::Outgrown { at: time });
            }
            if time >= next_attempt && repeats(&populations) {
                if let Some(codes) = self.codes.of_ash(&universe.pattern(), self.max_period(), control)? {
                    return Ok(End::Settled { codes, by: time });
                }
                next_attempt = time + time / 2;
            }
        }
        Ok(End::Undecided)
    }

    /// Whether a quick check proves that the soup has settled by `time`. False says nothing.
    pub fn has_settled_by(&mut self, soup: &Pattern, time: u64, control: &Control) -> Result<bool, Error> {
        let mut universe = self.universe(soup)?;
        let even_time = if self.rule.background_flashes() { time / 2 * 2 } else { time };
        universe.advance(&even_time.into(), control)?;
        Ok(self.codes.of_ash(&universe.pattern(), self.max_period(), control)?.is_some())
    }

    fn universe(&self, soup: &Pattern) -> Result<Universe, Error> {
        let pattern = soup.translated(&INTO_TILE.into(), &INTO_TILE.into(), self.resources.options().memory)?;
        Ok(Universe::new(Snapshot { pattern, rule: self.rule.clone(), generation: 0.into() }, &self.resources))
    }

    fn max_period(&self) -> u64 {
        MAX_PERIOD.min(self.limits.generations)
    }

    fn has_spread(&self, universe: &Universe, population: u64) -> bool {
        let neighborhood = (2 * u64::from(self.rule.range()) + 1).pow(2);
        let is_wide = || universe.bounds().is_some_and(|it| it.width().max(it.height()) > SPREAD_EXTENT.into());
        population > SPREAD_SHIPS * neighborhood && is_wide()
    }
}

/// Whether the latest counts are the same as those before them, for a whole period.
fn repeats(counts: &[u64]) -> bool {
    let has_period = |period: usize| {
        let pairs = counts.iter().rev().zip(counts.iter().rev().skip(period));
        pairs.take_while(|(now, before)| now == before).nth(period.max(LEAST_REPEATED) - 1).is_some()
    };
    (1..=counts.len() / 2).any(has_period)
}
