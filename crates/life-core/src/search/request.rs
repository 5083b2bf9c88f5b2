//! What a search is asked to do, and why it may refuse.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::haul::{Conflict, Plan};
use super::symmetry::Symmetry;
use crate::{Error, Options, Pattern, Rule};

/// What is left open is as in the haul that is continued, if there is one.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// What the seeds start with. By default it is random, or made from the first of the given soups.
    pub root: Option<String>,
    /// Without one, a search runs until it is stopped or its soups end.
    pub plan: Option<Plan>,
    /// The most generations to wait for a soup to settle; 100,000 by default.
    pub generations: Option<u64>,
    /// The most live cells that a soup may grow to; 50,000 by default.
    pub population: Option<u64>,
    /// The threads and the memory of the whole search, on which no outcome depends.
    pub options: Options,
}

/// Where soups come from.
pub enum Soups<E> {
    /// From seeds, under a symmetry that is `C1` by default.
    Seeds(Option<Symmetry>),
    /// From the caller. An error ends the search, once the soups before it are counted.
    Given(GivenSoups<E>),
}

/// They are read on a thread of their own, and only as fast as they are needed.
pub type GivenSoups<E> = Box<dyn Iterator<Item = Result<GivenSoup, E>> + Send>;

/// A soup that is given as cells.
#[derive(Debug, Clone)]
pub struct GivenSoup {
    /// Its cells at generation 0.
    pub pattern: Pattern,
    /// What stands for it in a haul, in place of a seed.
    pub text: String,
}

/// Why a search does not start, or ends early.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// The rule has a bounded grid.
    #[error("soups are searched on the infinite plane; use --rule {}", .0.with_grid(None))]
    BoundedGrid(Box<Rule>),
    /// Shards with random roots would not add up to one search.
    #[error("--shard needs --root, the same for every shard")]
    ShardWithoutRoot,
    /// The root could not be shown safely, so its haul would not load.
    #[error("the root has control characters")]
    UnprintableRoot,
    /// Not even one thread fits in the memory.
    #[error(
        "a search needs {} MiB, and the memory limit is {} MiB; raise --memory{}",
        needed.div_ceil(1 << 20),
        limit >> 20,
        if *can_need_less { ", or lower --population-limit" } else { "" }
    )]
    TooLittleMemory {
        /// The bytes that one thread needs.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
        /// Whether a lower limit on population would help.
        can_need_less: bool,
    },
    /// The haul is not one of this search.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// The given soups ended before the plan did.
    #[error("the input ended after {soups} of {planned} soups; send more, or lower --soups")]
    TooFewSoups {
        /// How many are counted.
        soups: u64,
        /// How many were asked for.
        planned: u64,
    },
    /// The [`Control`](crate::Control) stopped it, or the system did.
    #[error(transparent)]
    Stopped(#[from] Error),
}

/// Why a search cannot continue a haul.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// It has other settings.
    #[error("it is another search than this, and {0}")]
    Settings(Conflict),
    /// It has several roots.
    #[error("it was merged from several roots")]
    SeveralRoots,
    /// It has the first root, and the search the second.
    #[error("its root is {0}, not {1}")]
    Root(String, String),
    /// It has soups that the plan leaves out.
    #[error("it has soups {} to {}, which --soups and --shard leave out", .0.start, .0.end - 1)]
    OutsidePlan(Range<u64>),
    /// Given soups can be checked only as one run.
    #[error("it has gaps; run the missing shards instead")]
    Gaps,
    /// The given soups are not those that it has counted.
    #[error("its soups are not those that the input starts with")]
    OtherSoups,
}

/// Twelve letters, so that it is plain where a seed's number starts. None can be taken for a digit.
pub fn random_root() -> String {
    const LETTERS: &[u8] = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
    let random = RandomState::new();
    (0..12).map(|place| char::from(LETTERS[(random.hash_one(place) % LETTERS.len() as u64) as usize])).collect()
}
