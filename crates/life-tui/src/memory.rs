//! Hands out the viewer's one [`Resources`] in the shares that [`budget`] names.

use life_core::{Error, Options, Pattern, Resources, Rule, budget};

/// Turning a pattern or changing its states takes up to this many times its memory.
const COPY_FACTOR: u64 = 3;

#[derive(Clone)]
pub struct Memory(Resources);

impl Memory {
    pub fn new(options: Options) -> Self {
        Self(Resources::new(options))
    }

    pub fn for_undo_steps(&self) -> u64 {
        budget::UNDO_STEPS.of(budget::HISTORY.of(self.limit()))
    }

    pub fn for_checkpoints(&self, undo_bytes: u64) -> u64 {
        budget::HISTORY.of(self.limit()).saturating_sub(undo_bytes)
    }

    pub fn for_job(&self) -> Resources {
        self.0.with_memory(budget::JOB.of(self.limit()))
    }

    /// What the other shares leave, less the patterns that are held beside the universe.
    pub fn for_universe(&self, held_bytes: u64) -> Resources {
        let others = budget::HISTORY.of(self.limit()) + budget::JOB.of(self.limit());
        self.0.with_memory((self.limit() - others).saturating_sub(held_bytes))
    }

    /// Makes an error name the limit that the user set, and not a share of it.
    pub fn restate(&self, error: Error) -> Error {
        if let Error::OutOfMemory { .. } = error { Error::OutOfMemory { limit: self.limit() } } else { error }
    }

    fn limit(&self) -> u64 {
        self.0.options().memory
    }
}

/// For the operations that copy a whole pattern and take no limit of their own.
pub fn check_copy(pattern: &Pattern, memory: u64) -> Result<(), Error> {
    if COPY_FACTOR * pattern.bytes() > memory { Err(Error::OutOfMemory { limit: memory }) } else { Ok(()) }
}

/// Another rule takes a copy only if some state has to change.
pub fn check_conversion(pattern: &Pattern, from: &Rule, to: &Rule, memory: u64) -> Result<(), Error> {
    if to.keeps_states(from, pattern) { Ok(()) } else { check_copy(pattern, memory) }
}
