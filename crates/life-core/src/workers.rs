//! Threads that start only when there is first enough work for them.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// HashLife recurses once for each level of the tree.
pub(crate) const STACK_BYTES: usize = 16 << 20;

pub(crate) struct Workers {
    /// 0 means one for each core.
    wanted: usize,
    may_exceed_cores: bool,
    threads: OnceLock<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(crate) const fn new(wanted: usize, may_exceed_cores: bool) -> Self {
        Self { wanted, may_exceed_cores, threads: OnceLock::new(), pool: OnceLock::new() }
    }

    /// How many threads may work at once.
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        *self.threads.get_or_init(|| match self.wanted {
            0 => cores(),
            wanted if wanted == 1 || self.may_exceed_cores => wanted,
            wanted => wanted.min(cores()),
        })
    }

    /// `None` when one thread is all there is, or the system will not start more.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads()).stack_size(STACK_BYTES).build().ok();
        self.pool.get_or_init(|| (self.threads() > 1).then(start).flatten()).as_ref()
    }
}
