//! Why a problem is refused.

use crate::{Shard, Size, Symmetry};

/// Why a problem is refused. A search that is stopped is no error: see [`Outcome::stopped`](crate::Outcome).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The rule is not one that the solver takes.
    #[error(
        "cannot solve under {rule}, which {reason}; it takes rules of two states and range 1, on the plane and without B0"
    )]
    Rule {
        /// The rule, as it prints.
        rule: String,
        /// What it has or is, such as `has B0`.
        reason: String,
    },
    /// The period, or the number of generations back, is 0.
    #[error("the number of generations must be at least 1")]
    NoGenerations,
    /// A side of the box is 0.
    #[error("each side of the box must be at least 1")]
    EmptyBox,
    /// The given pattern has no cell to go by.
    #[error("the pattern has no live cells")]
    EmptySource,
    /// The given pattern has states that do not mean live or dead.
    #[error("the pattern has cells in state {0}, which is neither live nor dead")]
    State(u8),
    /// A symmetry that turns rows into columns has no center in this box.
    #[error("{symmetry} needs a box whose sides are both odd or both even, and this one is {size}")]
    Parity {
        /// The symmetry.
        symmetry: Symmetry,
        /// The box.
        size: Size,
    },
    /// A parent has no period to glide in.
    #[error("glide is a symmetry of oscillators and spaceships, not of parents")]
    GlidingParent,
    /// There is no such shard.
    #[error("there is no shard {}/{}: they count from 0, and there are at most {}", .0.index, .0.count, Shard::MOST)]
    Shard(Shard),
    /// A box that grows cannot be split.
    #[error("only the search of one box can be split into shards, so give its size or margin")]
    ShardWithoutBox,
    /// The box could never be searched within the memory limit.
    #[error("this search needs more than the memory limit of {:.1} MiB; a smaller box or period needs less", *limit as f64 / f64::from(1 << 20))]
    TooLarge {
        /// The limit, in bytes.
        limit: u64,
    },
}
