//! How far an analysis may go, and which limit it reached.

use std::fmt;
use std::time::Duration;

use super::simulation::{LiveCell, Space, list, listable_rect};
use crate::{Options, Pattern, budget};

/// About the most that taking a pattern apart needs at range 1, chiefly for its table of zones of influence.
const BYTES_PER_CELL: u64 = 400;
/// Taking a pattern apart costs time with the square of the rule's range.
const MAX_RANGE: u32 = 10;

/// How far an analysis goes before it answers `Unknown`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The most generations to wait for the pattern to settle, and the longest period to look for; 100,000 by default.
    pub generations: u64,
    /// The most live cells to take apart into objects; 1,000,000 by default. A pattern that grows past this is given
    /// up. One that starts past it can still be found periodic as a whole.
    pub population: u64,
    /// What the analysis may use. The universes that it runs share the memory.
    pub options: Options,
}

impl Default for Limits {
    fn default() -> Self {
        Self { generations: 100_000, population: 1_000_000, options: Options::default() }
    }
}

impl Limits {
    /// The limit that forbids taking the pattern apart, if one does.
    pub(super) fn check(&self, pattern: &Pattern, space: &Space) -> Result<(), Limit> {
        if pattern.is_empty() && !space.rule.fills_empty_space() {
            Ok(())
        } else if space.rule.fills_empty_space() || space.rule.range() > MAX_RANGE {
            Err(Limit::Range(MAX_RANGE))
        } else if pattern.population() > self.population.into() {
            Err(Limit::Population(self.population))
        } else if pattern.population() * BYTES_PER_CELL > budget::ANALYSIS_CELLS.of(self.options.memory).into() {
            Err(Limit::Memory(self.options.memory))
        } else {
            listable_rect(pattern).map(drop).ok_or(Limit::Extent)
        }
    }

    /// The pattern's cells, or the limit that forbids listing them.
    pub(super) fn list(&self, pattern: &Pattern, space: &Space) -> Result<Vec<LiveCell>, Limit> {
        self.check(pattern, space)?;
        list(pattern).or(Err(Limit::Extent))
    }
}

/// The limit that an analysis reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// [`Limits::generations`].
    Generations(u64),
    /// [`Limits::population`].
    Population(u64),
    /// The pattern is too large to take apart within this many bytes.
    Memory(u64),
    /// A pattern over 2^61 cells across cannot be taken apart into objects.
    Extent,
    /// Nor can one under a rule whose range is over this, or that makes cells appear far from any other.
    Range(u32),
    /// An object that is wider than this cannot be looked for.
    ObjectExtent(u64),
    /// The time limit of the [`Control`](crate::Control).
    Time(Duration),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Generations(count) => write!(formatter, "the limit of {count} generations"),
            Self::Population(count) => write!(formatter, "the limit of {count} live cells"),
            Self::Memory(bytes) => write!(formatter, "the memory limit of {} MiB", bytes >> 20),
            Self::ObjectExtent(cells) => write!(formatter, "the limit of {cells} cells across"),
            Self::Time(time) if *time == Duration::from_secs(1) => formatter.write_str("the limit of 1 second"),
            Self::Time(time) => write!(formatter, "the limit of {} seconds", time.as_secs_f64()),
            Self::Extent => formatter.write_str("the limit of 2^61 cells across"),
            Self::Range(range) => {
                write!(formatter, "the limit of range {range}, past which only whole patterns are tested for a period")
            }
        }
    }
}
