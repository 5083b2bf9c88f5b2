//! Files that must outlast a failure or a kill.

pub(crate) mod atomic;
mod permissions;
pub(crate) mod unfinished;
