//! Says what one soup leaves.
//!
//! The runner of [`small`](crate::small) patterns cuts what a soup leaves into clusters, and `codes` names those from a
//! cache. Larger than Life has `long_range` in its place. A soup that they cannot prove to have settled takes the
//! `slow_path`, which is the census's proof.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Outcome;
use super::codes::Codes;
use super::long_range::{self, LongRange};
use super::slow_path::SlowPath;
use crate::analysis::{Limit, Limits, Namer, pattern_of};
use crate::rule::Family;
use crate::small::{Cluster, End, Runner, Settler};
use crate::{Control, Error, Options, Pattern, Resources, Rule, StateCell};

/// The longest period that the first check of a lifespan looks for.
const SHORT_PERIOD: u64 = 30;

/// Runs one soup after another on the calling thread, and reuses its memory and what it has learned.
///
/// An outcome depends only on the soup, the rule and the limits.
///
/// # Errors
/// Each method fails if its [`Control`] stops it.
pub struct Searcher {
    slow: SlowPath,
    /// Only a Life-like or Generations rule on the plane has a fast path.
    fast: Option<FastPath>,
    long_range: Option<LongRange>,
}

struct FastPath {
    settler: Settler,
    codes: Codes,
}

/// What the fast path can tell of a soup's lifespan.
#[derive(Debug, PartialEq, Eq)]
enum Lifespan {
    TooShort,
    Exactly(u64),
    Unknown,
}

impl Searcher {
    /// Besides the memory in the options, which is for hard soups, a searcher takes up to 20 MiB, and 2 MiB for
    /// each bit of its dying states.
    pub fn new(rule: Rule, limits: Limits, options: Options) -> Self {
        let resources = Resources::new(Options { threads: 1, ..options });
        let is_on_plane = rule.grid().is_none();
        let has_fast_path = is_on_plane && matches!(rule.family(), Family::LifeLike | Family::Generations { .. });
        let fast = has_fast_path.then(|| FastPath {
            settler: Settler::new(Runner::new(resources.kernel(&rule), limits.generations, limits.population)),
            codes: Codes::new(Namer::new(rule.clone(), &resources)).with_islands(resources.kernel(&rule)),
        });
        let long_range =
            (is_on_plane && rule.is_larger_than_life()).then(|| LongRange::new(&rule, limits, resources.options()));
        Self { slow: SlowPath { rule, limits, resources, is_coarse: false }, fast, long_range }
    }

    /// The searcher for a haul without [fine kinds](super::Settings::has_fine_kinds), which only a census can continue.
    pub(super) fn coarse(self) -> Self {
        Self { slow: SlowPath { is_coarse: true, ..self.slow }, fast: None, long_range: None }
    }

    /// What becomes of the soup with these cells.
    pub fn run(&mut self, soup: &[impl Copy + Into<StateCell>], control: &Control) -> Result<Outcome, Error> {
        match self.try_run(soup, control) {
            Err(Error::OutOfMemory { .. }) => {
                Ok(Outcome::Unsettled(Limit::Memory(self.slow.resources.options().memory)))
            }
            outcome => outcome,
        }
    }

    fn try_run(&mut self, soup: &[impl Copy + Into<StateCell>], control: &Control) -> Result<Outcome, Error> {
        let Some(fast) = &mut self.fast else { return self.run_without_field(&as_pattern(soup), control) };
        match fast.settler.runner.run(soup, control)? {
            End::Settled { period, since } => {
                Ok(Outcome::Settled { codes: fast.settled_codes(period, control)?, settled_by: since })
            }
            End::OverPopulation => Ok(Outcome::Unsettled(Limit::Population(self.slow.limits.population))),
            End::Outgrown => self.slow.run_outgrown(&as_pattern(soup), fast.settler.runner.time(), control),
            End::Undecided => self.slow.run(&as_pattern(soup), self.slow.limits.generations, control),
        }
    }

    fn run_without_field(&mut self, soup: &Pattern, control: &Control) -> Result<Outcome, Error> {
        use long_range::End;
        match self.long_range.as_mut().map_or(Ok(End::Undecided), |runner| runner.run(soup, control))? {
            End::Settled { codes, by } => Ok(Outcome::Settled { codes, settled_by: by }),
            End::OverPopulation => Ok(Outcome::Unsettled(Limit::Population(self.slow.limits.population))),
            End::Outgrown { at } => self.slow.run_outgrown(soup, at, control),
            End::Undecided => self.slow.run(soup, self.slow.limits.generations, control),
        }
    }

    /// The first generation at which the soup has settled, as a census gives it, if that is `within` the range.
    /// The range ends with `settled_by` of the soup's [`Outcome`].
    ///
    /// Most soups that settle before the range are ruled out in the time of one run, and most others take two or three.
    /// The rest are left to the census, which takes a hundred, and gives none if it reaches a limit.
    pub fn lifespan(
        &mut self,
        soup: &[impl Copy + Into<StateCell>],
        within: RangeInclusive<u64>,
        control: &Control,
    ) -> Result<Option<u64>, Error> {
        if let Some(fast) = &mut self.fast {
            match fast.lifespan(soup, *within.start(), &self.slow, control)? {
                Lifespan::TooShort => return Ok(None),
                Lifespan::Exactly(lifespan) => return Ok(within.contains(&lifespan).then_some(lifespan)),
                Lifespan::Unknown => {}
            }
        }
        let soup = &as_pattern(soup);
        if let (Some(runner), Some(just_before)) = (&mut self.long_range, within.start().checked_sub(1))
            && runner.has_settled_by(soup, just_before, control)?
        {
            return Ok(None);
        }
        match self.slow.lifespan(soup, *within.end(), control) {
            Err(Error::OutOfMemory { .. }) => Ok(None),
            lifespan => Ok(lifespan?.filter(|lifespan| within.contains(lifespan))),
        }
    }
}

fn as_pattern(soup: &[impl Copy + Into<StateCell>]) -> Pattern {
    pattern_of(&soup.iter().map(|&cell| cell.into()).collect::<Vec<_>>())
}

impl FastPath {
    /// Tries the cheapest ways first. A lifespan of less than `least` need not be known exactly.
    fn lifespan(
        &mut self,
        soup: &[impl Copy + Into<StateCell>],
        least: u64,
        SlowPath { rule, limits, .. }: &SlowPath,
        control: &Control,
    ) -> Result<Lifespan, Error> {
        let is_too_short = |runner: &mut Runner, period| least > 0 && runner.has_settled_by(soup, least - 1, period);
        if is_too_short(&mut self.settler.runner, SHORT_PERIOD) {
            return Ok(Lifespan::TooShort);
        }
        let suits_settler = rule.is_life_like() && !rule.has_b0();
        if suits_settler && let Some(lifespan) = self.settler.settle(soup, limits.generations, control)? {
            return Ok(Lifespan::Exactly(lifespan));
        }
        // A long period is seen late, so its soups seem to be among the longest-lived.
        let runner = &mut self.settler.runner;
        Ok(match runner.run(soup, control)? {
            End::Settled { period, .. } if period > SHORT_PERIOD && is_too_short(runner, period) => Lifespan::TooShort,
            _ => Lifespan::Unknown,
        })
    }

    /// The codes of the soup that the runner has just seen to settle with this period.
    fn settled_codes(&mut self, period: u64, control: &Control) -> Result<Vec<Arc<str>>, Error> {
        let mut found = Vec::with_capacity(64);
        self.settler.runner.try_for_each_cluster(|cluster| match cluster {
            Cluster::Small { rows, .. } => self.codes.of_shape(rows, period, &mut found, control),
            Cluster::Rest(cells) => self.codes.of_cells(cells, period, control).map(|rest| found.extend(rest)),
        })?;
        for (shape, period) in self.settler.runner.ships.shapes() {
            self.codes.of_shape(shape.rows(), period, &mut found, control)?;
        }
        Ok(found)
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Searcher")
            .field("rule", &self.slow.rule)
            .field("limits", &self.slow.limits)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
