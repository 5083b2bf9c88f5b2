//! What universes may use, and the threads and kernels that they share.

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Rule;
use crate::analysis::Isometry;
use crate::kernel::Kernel;
use crate::tuning::Tuning;
use crate::window_step::WindowStep;
use crate::workers::Workers;

/// A program that tries rule after rule keeps only the kernels of its latest.
const KERNELS_KEPT: usize = 16;

/// The algorithm that advances a universe. Results never depend on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Engine {
    /// Whichever is faster, chosen again as the pattern changes.
    #[default]
    Auto,
    /// Steps only the tiles that change. Suits chaos.
    Tiles,
    /// Remembers the future of each square that it meets. Suits order.
    HashLife,
}

/// What a universe may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options {
    /// The engine for an unbounded universe. Bounded grids have one of their own.
    pub engine: Engine,
    /// The most threads to use; 0 means one for each core.
    pub threads: usize,
    /// The most bytes to use; 4 GiB by default.
    pub memory: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: 0, memory: 4 << 30 }
    }
}

/// [`Options`], with the one thread pool and the compiled rules that all universes made from it share.
///
/// Cloning is cheap. No thread starts, and no rule is compiled, until an advance needs it.
#[derive(Clone)]
pub struct Resources {
    options: Options,
    shared: Arc<Shared>,
}

struct Shared {
    tuning: Tuning,
    workers: Workers,
    kernels: Compiled<Kernel>,
    window_steps: Compiled<WindowStep>,
    symmetries: Compiled<Vec<Isometry>>,
    /// At most one for each thread that has worked at the same time as the others.
    scratch: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl Resources {
    /// Resources that share nothing with any others.
    pub fn new(options: Options) -> Self {
        Self::tuned(options, Tuning::SHIPPED)
    }

    pub(crate) fn tuned(options: Options, tuning: Tuning) -> Self {
        let workers = Workers::new(options.threads, tuning.threads_may_exceed_cores);
        let (kernels, window_steps, symmetries) = (Compiled::new(), Compiled::new(), Compiled::new());
        let shared = Shared { tuning, workers, kernels, window_steps, symmetries, scratch: Mutex::default() };
        Self { options, shared: Arc::new(shared) }
    }

    /// What each universe made from these may use.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The same threads and kernels under another memory limit, such as a share from [`budget`](crate::budget).
    #[must_use]
    pub fn with_memory(&self, bytes: u64) -> Self {
        Self { options: Options { memory: bytes, ..self.options }, shared: Arc::clone(&self.shared) }
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        &self.shared.tuning
    }

    pub(crate) fn workers(&self) -> &Workers {
        &self.shared.workers
    }

    /// The rule's kernel, compiled on first use.
    pub(crate) fn kernel(&self, rule: &Rule) -> Arc<Kernel> {
        self.shared.kernels.get(rule, Kernel::new)
    }

    /// The rule's step over bytes, compiled on first use.
    pub(crate) fn window_step(&self, rule: &Rule) -> Arc<WindowStep> {
        self.shared.window_steps.get(rule, WindowStep::new)
    }

    /// The rule's symmetries, proved on first use.
    pub(crate) fn symmetries(&self, rule: &Rule) -> Arc<Vec<Isometry>> {
        self.shared.symmetries.get(rule, Isometry::symmetries_of)
    }

    /// The scratch space that was kept last, if it is of this type.
    pub(crate) fn take_scratch<T: Any>(&self) -> Option<Box<T>> {
        let kept = self.shared.scratch.lock().unwrap_or_else(PoisonError::into_inner).pop()?;
        kept.downcast().ok()
    }

    /// Keeps scratch space that is costly to make, for the next work of its kind on any thread.
    pub(crate) fn keep_scratch(&self, scratch: Box<dyn Any + Send>) {
        self.shared.scratch.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
    }
}

/// What the latest rules were compiled to, the oldest first.
struct Compiled<T>(Mutex<Vec<(Rule, Arc<T>)>>);

impl<T> Compiled<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, rule: &Rule, compile: fn(&Rule) -> T) -> Arc<T> {
        let rule = rule.with_grid(None);
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, compiled)) = kept.iter().find(|(known, _)| *known == rule) {
            return Arc::clone(compiled);
        }
        if kept.len() == KERNELS_KEPT {
            kept.remove(0);
        }
        let compiled = Arc::new(compile(&rule));
        kept.push((rule, Arc::clone(&compiled)));
        compiled
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

// A panic cannot leave a thread pool or a finished kernel half changed.
impl UnwindSafe for Resources {}
impl RefUnwindSafe for Resources {}

impl fmt::Debug for Resources {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Resources").field("options", &self.options).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smaller_limit_shares_the_threads_and_kernels() {
        let whole = Resources::default();
        let part = whole.with_memory(1 << 20);
        assert_eq!(part.options(), Options { memory: 1 << 20, ..whole.options() });
        assert!(std::ptr::eq(whole.workers(), part.workers()));
        assert!(Arc::ptr_eq(&whole.kernel(&Rule::LIFE), &part.kernel(&"B3/S23:T9,9".parse().unwrap())));
        assert!(!Arc::ptr_eq(&whole.kernel(&Rule::LIFE), &part.kernel(&"B36/S23".parse().unwrap())));
    }
}
