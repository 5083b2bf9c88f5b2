//! The slow path: leaves a soup to the census.

use std::sync::Arc;

use num_integer::Integer;

use super::growth::Emitters;
use super::{Outcome, codes};
use crate::analysis::{Analyzer, Fate, Growth, Limit, Limits};
use crate::{Control, Error, Pattern, Resources, Rule, Snapshot, Universe};

/// A soup that outgrows the field is given this many times as long as that took.
const PATIENCE: u64 = 4;
/// The generations in which its largest active part must first settle, or prove to be a gun or puffer.
const PROBE: u64 = 2048;
/// How long before the runner sees a soup to have settled it has usually done so.
const USUAL_LAG: u64 = 256;
/// Catagolue's code for linear growth of no known kind.
const UNKNOWN_GROWTH: &str = "zz_LINEAR";

pub(super) struct SlowPath {
    pub rule: Rule,
    pub limits: Limits,
    pub resources: Resources,
    /// As in [`Analyzer::coarse`].
    pub is_coarse: bool,
}

impl SlowPath {
    /// What becomes of the soup within so many generations.
    pub fn run(&self, soup: &Pattern, generations: u64, control: &Control) -> Result<Outcome, Error> {
        let census = self.census(soup, generations, control)?;
        if let Some(period) = period_of_growth(&census) {
            let codes = self.codes_of_emitter(soup, period, generations, control)?;
            return Ok(Outcome::Grows { codes, is_proved_in_parts: false });
        }
        Ok(match census {
            Fate::Settles { ref generation, .. } | Fate::Dies { ref generation, .. } => Outcome::Settled {
                codes: codes::listed(census.objects()),
                settled_by: generation.to_u64().unwrap_or(u64::MAX),
            },
            Fate::Unknown { limit: limit @ Limit::Generations(_), growth: Some(Growth::Linear) } => {
                let codes = self.codes_of_emitters_apart(soup, generations, control)?;
                codes.map_or(Outcome::Unsettled(limit), |codes| Outcome::Grows { codes, is_proved_in_parts: true })
            }
            Fate::Unknown { limit, .. } => Outcome::Unsettled(limit),
            Fate::Emits(_) | Fate::Periodic(_) => {
                unreachable!("an emitter has a period of growth, and a census takes the rest apart")
            }
        })
    }

    /// What becomes of a soup that outgrew the field at `time`.
    pub fn run_outgrown(&self, soup: &Pattern, time: u64, control: &Control) -> Result<Outcome, Error> {
        match self.run_briefly(soup, time, control)? {
            // Conway's soups have no replicators, so the few that get here can be given the full limits.
            Outcome::Spreads if self.rule == Rule::LIFE => self.run(soup, self.limits.generations, control),
            outcome => Ok(outcome),
        }
    }

    /// Gives up early on replicators and spreading chaos.
    fn run_briefly(&self, soup: &Pattern, time: u64, control: &Control) -> Result<Outcome, Error> {
        let parts = self.emitters(control).active_parts(soup, time)?;
        if let Some(largest) = parts.iter().max_by_key(|part| part.population())
            && let Fate::Unknown { .. } = self.census(largest, PROBE, control)?
        {
            return Ok(Outcome::Spreads);
        }
        let generations = self.limits.generations.min(PATIENCE * time);
        Ok(match self.run(soup, generations, control)? {
            Outcome::Unsettled(Limit::Generations(_)) if generations < self.limits.generations => Outcome::Spreads,
            outcome => outcome,
        })
    }

    /// The whole soup is proved to grow with this period, from about `generations` on if not before.
    fn codes_of_emitter(
        &self,
        soup: &Pattern,
        period: u64,
        generations: u64,
        control: &Control,
    ) -> Result<Vec<Arc<str>>, Error> {
        let mut emitters = self.emitters(control);
        let mut codes = Vec::new();
        for time in [generations / PATIENCE, generations] {
            for part in emitters.active_parts(soup, time.next_multiple_of(2))? {
                codes.extend(emitters.code(part, period)?);
            }
            if !codes.is_empty() {
                return Ok(codes);
            }
        }
        Ok(vec![UNKNOWN_GROWTH.into()])
    }

    /// A symmetric soup sends puffers off in several directions, which a census may not prove as a whole.
    /// This gives their codes, if each part that is still active is proved either to settle or to grow on its own.
    fn codes_of_emitters_apart(
        &self,
        soup: &Pattern,
        generations: u64,
        control: &Control,
    ) -> Result<Option<Vec<Arc<str>>>, Error> {
        let mut codes = Vec::new();
        for part in self.emitters(control).active_parts(soup, generations.next_multiple_of(2))? {
            let census = self.census(&part, generations, control)?;
            if let Some(period) = period_of_growth(&census) {
                codes.push(self.emitters(control).code(part, period)?.unwrap_or_else(|| UNKNOWN_GROWTH.into()));
            } else if census.settled_at().is_none() {
                return Ok(None);
            }
        }
        Ok((!codes.is_empty()).then_some(codes))
    }

    /// Looks back from `by`, and further only while the soup had settled even earlier.
    pub fn lifespan(&self, soup: &Pattern, by: u64, control: &Control) -> Result<Option<u64>, Error> {
        let start = self.snapshot(soup.clone());
        let mut lag = USUAL_LAG;
        loop {
            let from = by.saturating_sub(lag) / 2 * 2;
            let mut universe = Universe::new(start.clone(), &self.resources);
            universe.advance(&from.into(), control)?;
            let analyzer = Analyzer::new(&self.resources, self.limits);
            match analyzer.time_to_settle(&universe.snapshot(), by - from, control)? {
                Some(0) if from > 0 => lag *= 8,
                time => return Ok(time.map(|time| from + time)),
            }
        }
    }

    fn census(&self, pattern: &Pattern, generations: u64, control: &Control) -> Result<Fate, Error> {
        let analyzer = Analyzer::new(&self.resources, Limits { generations, ..self.limits }).coarse(self.is_coarse);
        analyzer.census_by_proof(&self.snapshot(pattern.clone()), control)
    }

    fn snapshot(&self, pattern: Pattern) -> Snapshot {
        Snapshot { pattern, rule: self.rule.clone(), generation: 0.into() }
    }

    fn emitters<'a>(&'a self, control: &'a Control) -> Emitters<'a> {
        Emitters { rule: self.rule.clone(), resources: &self.resources, control }
    }
}

fn period_of_growth(census: &Fate) -> Option<u64> {
    match census {
        Fate::Emits(puffer) => {
            Some(puffer.others.iter().fold(puffer.motion.period, |period, other| period.lcm(&other.motion.period)))
        }
        _ => None,
    }
}
