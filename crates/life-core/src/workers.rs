//! Threads that start only when there is first enough work for them.

use std::sync::OnceLock;
use std::thread::JoinHandle;
use std::{io, thread};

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
        let cores = || thread::available_parallelism().map_or(1, usize::from);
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

/// Starts a thread outside the pool, for work that goes on beside the caller's.
pub(crate) fn spawn_beside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    #[cfg(target_os = "linux")]
    let callers_core = rustix::thread::sched_getcpu();
    let handle = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = leave_core(callers_core);
        work()
    })?;
    // If it is waiting for this core, it can leave at once.
    thread::yield_now();
    Ok(handle)
}

/// In a virtual machine, Linux tends to start a thread on its parent's core, where one of them waits for milliseconds.
#[cfg(target_os = "linux")]
fn leave_core(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{sched_getaffinity, sched_setaffinity};

    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_thread_beside_the_caller_may_use_the_same_cores() {
        let allowed = || rustix::thread::sched_getaffinity(None).unwrap();
        assert_eq!(spawn_beside(allowed).unwrap().join().unwrap(), allowed());
    }
}
