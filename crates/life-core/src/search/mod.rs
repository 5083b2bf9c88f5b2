//! Takes the census of small soups, thousands a second.
//!
//! A [`Symmetry`] makes a soup from a seed, and a [`Searcher`] says what it leaves. The objects are always those of
//! [a census](crate::analysis::Analyzer::census), which takes over any soup that the fast path cannot prove to have settled.
//!
//! ```
//! use life_core::{Control, Options, Rule};
//! use life_core::analysis::Limits;
//! use life_core::search::{Outcome, Searcher, Symmetry};
//!
//! let soup = Symmetry::default().soup("n_GcpqZ62YqD3310086454", &Rule::LIFE);
//! let outcome = Searcher::new(Rule::LIFE, Limits::default(), Options::default()).run(&soup, &Control::default())?;
//! let Outcome::Settled { codes, .. } = outcome else { panic!("the soup settles") };
//! assert!(codes.iter().any(|code| code.starts_with("xp46_")));
//! # Ok::<(), life_core::Error>(())
//! ```

// The `runner` steps a soup on the `field`, and lifts its `ships` off. Then `ash` cuts up what is left,
// and `codes` names it. Any other soup goes to the `slow_path`.
mod ash;
mod bits;
mod codes;
mod field;
mod growth;
mod orbit;
mod runner;
mod shape;
mod ships;
mod slow_path;
mod symmetry;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::ash::Cluster;
use self::codes::Codes;
use self::runner::{End, Runner};
use self::slow_path::SlowPath;
pub use self::symmetry::{ParseSymmetryError, Symmetry};
use crate::analysis::{Limit, Limits, Namer};
use crate::{Cell, Control, Error, Options, Resources, Rule};

/// What becomes of a soup.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It ends as still lifes, oscillators and spaceships that never disturb each other.
    Settled {
        /// The apgcode of each, or a code like `ov_p46` for one that is too large.
        codes: Vec<Arc<str>>,
        /// It has settled by this generation. [`Searcher::lifespan`] finds the first.
        settled_by: u64,
    },
    /// It grows forever.
    Grows {
        /// The `yl` code of each gun, puffer or rake in it, or `zz_LINEAR` if they cannot be told apart from the rest.
        codes: Vec<Arc<str>>,
        /// Each of them was proved to grow if left alone, but not that they never meet.
        is_proved_in_parts: bool,
    },
    /// It spread far without settling or proving to be a gun or puffer, as a replicator does, and was given up early.
    Spreads,
    /// Nothing was proved within a limit.
    Unsettled(Limit),
}

/// Runs one soup after another on the calling thread, and reuses its memory and what it has learned.
///
/// An outcome depends only on the soup, the rule and the limits.
///
/// # Errors
/// Each method fails if its [`Control`] stops it.
pub struct Searcher {
    limits: Limits,
    slow: SlowPath,
    /// Only a Life-like rule on the plane has a fast path.
    fast: Option<FastPath>,
}

struct FastPath {
    runner: Runner,
    codes: Codes,
}

impl Searcher {
    /// Besides the memory in the options, which is for hard soups, a searcher takes up to 20 MiB.
    pub fn new(rule: Rule, limits: Limits, options: Options) -> Self {
        let resources = Resources::new(Options { threads: 1, ..options });
        let has_fast_path = rule.is_life_like() && rule.grid().is_none();
        let fast = has_fast_path.then(|| FastPath {
            runner: Runner::new(resources.kernel(&rule), limits),
            codes: Codes::new(Namer::new(rule.clone(), &resources)),
        });
        Self { limits, slow: SlowPath { rule, limits, resources }, fast }
    }

    /// What becomes of the soup with these live cells.
    pub fn run(&mut self, soup: &[Cell], control: &Control) -> Result<Outcome, Error> {
        match self.try_run(soup, control) {
            Err(Error::OutOfMemory { .. }) => {
                Ok(Outcome::Unsettled(Limit::Memory(self.slow.resources.options().memory)))
            }
            outcome => outcome,
        }
    }

    fn try_run(&mut self, soup: &[Cell], control: &Control) -> Result<Outcome, Error> {
        let Some(fast) = &mut self.fast else {
            return self.slow.run(soup, self.limits.generations, control);
        };
        match fast.runner.run(soup, control)? {
            End::Settled { period, since } => {
                Ok(Outcome::Settled { codes: fast.settled_codes(period, control)?, settled_by: since })
            }
            End::OverPopulation => Ok(Outcome::Unsettled(Limit::Population(self.limits.population))),
            End::Outgrown => self.slow.run_outgrown(soup, fast.runner.time(), control),
            End::Undecided => self.slow.run(soup, self.limits.generations, control),
        }
    }

    /// The first generation at which the soup has settled, as a census gives it, if that is `within` the range.
    /// The range ends with `settled_by` of the soup's [`Outcome`].
    ///
    /// This takes as long as a hundred soups, but most that settle before the range are ruled out in the time of one.
    /// There is none if the census reaches a limit.
    pub fn lifespan(
        &mut self,
        soup: &[Cell],
        within: RangeInclusive<u64>,
        control: &Control,
    ) -> Result<Option<u64>, Error> {
        if let (Some(fast), Some(just_before)) = (&mut self.fast, within.start().checked_sub(1))
            && fast.runner.has_settled_by(soup, just_before)
        {
            return Ok(None);
        }
        match self.slow.lifespan(soup, *within.end(), control) {
            Err(Error::OutOfMemory { .. }) => Ok(None),
            lifespan => Ok(lifespan?.filter(|lifespan| within.contains(lifespan))),
        }
    }
}

impl FastPath {
    /// The codes of the soup that the runner has just seen to settle with this period.
    fn settled_codes(&mut self, period: u64, control: &Control) -> Result<Vec<Arc<str>>, Error> {
        let mut found = Vec::with_capacity(64);
        self.runner.ash.try_for_each_cluster(|cluster| match cluster {
            Cluster::Small(rows) => self.codes.of_shape(rows, period, &mut found, control),
            Cluster::Rest(cells) => self.codes.of_cells(&cells, period, control).map(|rest| found.extend(rest)),
        })?;
        for (shape, period) in self.runner.ships.shapes() {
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
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
