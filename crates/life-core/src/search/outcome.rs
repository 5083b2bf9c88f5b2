//! What becomes of one soup.

use std::sync::Arc;

use crate::analysis::Limit;

/// What becomes of a soup.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It ends as still lifes, oscillators and spaceships that never disturb each other.
    Settled {
        /// The apgcode of each, or a code like `ov_p46` for one that is too large.
        codes: Vec<Arc<str>>,
        /// It has settled by this generation. [`Searcher::lifespan`](super::Searcher::lifespan) finds the first.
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

/// The kinds of limit by which a haul counts its unsettled soups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoupLimit {
    /// [`Limit::Extent`].
    Extent,
    /// [`Limit::Generations`].
    Generations,
    /// [`Limit::Memory`].
    Memory,
    /// [`Limit::Population`].
    Population,
    /// [`Limit::Range`].
    Range,
    /// [`Outcome::Spreads`].
    Spread,
}

impl From<Limit> for SoupLimit {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Extent | Limit::ObjectExtent(_) => Self::Extent,
            Limit::Generations(_) | Limit::Time(_) => Self::Generations,
            Limit::Memory(_) => Self::Memory,
            Limit::Population(_) => Self::Population,
            Limit::Range(_) => Self::Range,
        }
    }
}
