//! How far an analysis may go, and which limit it reached.

use std::fmt;
use std::time::Duration;

/// How far an analysis goes before it answers `Unknown`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// The most generations to wait for the pattern to settle, and the longest period to look for; 100,000 by default.
    pub generations: u64,
    /// The most live cells to take apart into objects; 1,000,000 by default. A pattern that grows past this is given
    /// up. One that starts past it can still be found periodic as a whole.
    pub population: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { generations: 100_000, population: 1_000_000 }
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

impl Limit {
    /// One word for it, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Generations(_) => "generations",
            Self::Population(_) => "population",
            Self::Memory(_) => "memory",
            Self::Extent | Self::ObjectExtent(_) => "extent",
            Self::Range(_) => "range",
            Self::Time(_) => "seconds",
        }
    }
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
