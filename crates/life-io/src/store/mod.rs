//! Files that must outlast a failure or a kill.

pub(crate) mod atomic;
pub(crate) mod autosave;
mod permissions;
pub(crate) mod unfinished;
