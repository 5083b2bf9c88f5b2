//! The sizes at which engines poll, share work and tidy up. They affect speed, never results.

/// Work is measured under Conway's rule; a costlier rule does less of it in the same time.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// Whether to start more threads than there are cores, if asked to.
    pub(crate) threads_may_exceed_cores: bool,
    pub(crate) tiles: TileTuning,
    pub(crate) bounded: BoundedTuning,
    pub(crate) byte_tiles: ByteTileTuning,
    pub(crate) hashlife: HashLifeTuning,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct TileTuning {
    /// Tile steps that take a few milliseconds.
    pub(crate) work_between_polls: f64,
    /// Fewer tiles than this take less time than handing half of them to another thread.
    pub(crate) tiles_worth_sharing: usize,
    /// Tiles times generations that repay waking the threads.
    pub(crate) work_worth_waking: f64,
    /// New tiles between two searches for empty ones. In a small pattern, a tile freed at once is soon made again.
    pub(crate) tiles_between_sweeps: usize,
    /// Up to this many awake tiles stay in the cache, so prefetching gains nothing.
    pub(crate) tiles_in_cache: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct BoundedTuning {
    /// The dead cells kept around a pattern that is far from the grid's edges.
    pub(crate) margin: u64,
    pub(crate) rows_in_band: usize,
    /// Words times generations that take a few milliseconds.
    pub(crate) work_between_polls: f64,
    /// Words times generations that repay waking the threads.
    pub(crate) work_worth_sharing: f64,
}

/// Times are one thread's, by the rule's own estimate.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ByteTileTuning {
    /// The side of a tile under a rule of short range: a power of two, from 8.
    pub(crate) least_side: usize,
    pub(crate) nanoseconds_between_polls: f64,
    /// A shorter generation takes less time than handing half of it to another thread.
    pub(crate) nanoseconds_worth_sharing: f64,
    /// A run that repays waking the threads.
    pub(crate) nanoseconds_worth_waking: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct HashLifeTuning {
    /// In nodes made. A step with less work is over before other threads have woken.
    pub(crate) work_worth_sharing: f64,
    /// With less work in a batch, as among a few oscillators, threads only chase each other down the same path.
    pub(crate) batch_worth_sharing: f64,
    /// Spare branches in a new store, which save a short run its first few growths.
    pub(crate) spare_branches: usize,
    /// A table of up to this many entries stays in the cache, so one thread indexes it as quickly as several.
    pub(crate) entries_in_cache: usize,
    /// The bytes up to which a store grows before it tries collecting garbage instead.
    pub(crate) first_budget: u64,
}

impl Tuning {
    pub(crate) const SHIPPED: Self = Self {
        threads_may_exceed_cores: false,
        tiles: TileTuning {
            work_between_polls: 50_000.0,
            tiles_worth_sharing: 384,
            work_worth_waking: 20_000.0,
            tiles_between_sweeps: 128,
            tiles_in_cache: 512,
        },
        bounded: BoundedTuning { margin: 256, rows_in_band: 512, work_between_polls: 8e6, work_worth_sharing: 2e5 },
        byte_tiles: ByteTileTuning {
            least_side: 32,
            nanoseconds_between_polls: 4e6,
            nanoseconds_worth_sharing: 1.5e4,
            nanoseconds_worth_waking: 1e6,
        },
        hashlife: HashLifeTuning {
            work_worth_sharing: 2048.0,
            batch_worth_sharing: 3.0,
            spare_branches: 1 << 15,
            entries_in_cache: 1 << 16,
            first_budget: 512 << 20,
        },
    };

    /// Sends small patterns down the paths that otherwise only large ones take.
    #[cfg(test)]
    pub(crate) const SMALL: Self = Self {
        threads_may_exceed_cores: true,
        tiles: TileTuning {
            work_between_polls: 100.0,
            tiles_worth_sharing: 4,
            work_worth_waking: 0.0,
            tiles_between_sweeps: 4,
            tiles_in_cache: 8,
        },
        bounded: BoundedTuning { margin: 8, rows_in_band: 16, work_between_polls: 1e4, work_worth_sharing: 0.0 },
        byte_tiles: ByteTileTuning {
            least_side: 8,
            nanoseconds_between_polls: 200.0,
            nanoseconds_worth_sharing: 0.0,
            nanoseconds_worth_waking: 0.0,
        },
        hashlife: HashLifeTuning {
            work_worth_sharing: 1.0,
            batch_worth_sharing: 0.0,
            spare_branches: 0,
            entries_in_cache: 1 << 12,
            first_budget: 512 << 10,
        },
    };
}
