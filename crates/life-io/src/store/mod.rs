//! Files that must outlast a failure or a kill.

pub(crate) mod atomic;
pub(crate) mod autosave;
pub(crate) mod haul;
mod lock;
mod permissions;
pub(crate) mod unfinished;
