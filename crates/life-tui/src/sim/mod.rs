//! The simulation thread: it owns the universe, takes commands in order, and sends frames back.
//!
//! Start at [`worker`]. The [`history`] says which moment is the present, and the user's [`moves`] through time change
//! that at once. The universe then has to [`seek`] it: the [`timeline`] runs it forward, from where it is or from one of
//! the [`checkpoints`], some of which a [`prefetch`] computes ahead of need.

mod checkpoints;
mod drawable;
mod edit;
mod frames;
mod history;
mod inbox;
mod moves;
mod prefetch;
mod protocol;
mod schedule;
mod seek;
mod speed;
mod timeline;
mod tones;
mod worker;

use std::sync::Arc;
use std::time::Instant;

pub use edit::Edit;
pub use prefetch::Prefetch;
pub use protocol::{Autosave, Command, Frame, JumpProgress, Metadata, Move, Output, Playback};
pub use speed::Speed;
#[cfg(test)]
pub use worker::State;
pub use worker::Worker;

/// The simulation's only source of time, so that a test can set it.
pub type Clock = Arc<dyn Fn() -> Instant + Send + Sync>;
