//! Why a computation stopped.

use std::time::Duration;

/// Why a pattern could not be built or a universe advanced.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The time that the caller allowed has passed.
    #[error("the time limit of {} s has passed", limit.as_secs_f64())]
    OutOfTime {
        /// The time allowed.
        limit: Duration,
    },
    /// The work does not fit in the memory allowed.
    #[error("the pattern does not fit in the memory limit of {:.1} MiB", *limit as f64 / f64::from(1 << 20))]
    OutOfMemory {
        /// The limit, in bytes.
        limit: u64,
    },
    /// A cell lies, or would come to lie, where 64-bit coordinates do not reach.
    #[error("a cell would pass the range of 64-bit coordinates")]
    OutOfRange,
    /// The pattern, or the distance that it could travel, needs a deeper quadtree than the limit.
    #[error("past the limit of 1,024 quadtree levels (2^1024 cells a side, 2^1020 generations at a time)")]
    TooDeep,
    /// The system gave no more memory, although the limit allowed it.
    #[error("the system refused more memory")]
    MemoryRefused,
    /// The system started no thread for work that needs one.
    #[error("the system refused to start a thread")]
    ThreadRefused,
}
