//! Runs work without the interpreter's lock, so that other threads go on, and stops it at Ctrl-C.
//!
//! Python handles signals only on its main thread, and work that waits for a thread pool cannot look for them. So long
//! work gets a thread of its own, and the calling thread watches.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use life_core::Control;
use pyo3::prelude::*;

use crate::error::Result;

/// The time between looks for a signal, and so also the longest that work stays on the calling thread.
pub const PATIENCE: Duration = Duration::from_millis(20);
/// HashLife recurses once for each level of its tree.
const STACK_BYTES: usize = 16 << 20;
/// An edit of patterns this small is over sooner than the lock would pass to another thread and back.
const SMALL_BYTES: u64 = 64 << 10;

/// For an edit of patterns that take so many bytes, which cannot be stopped.
pub fn edit<T: Send>(py: Python<'_>, bytes: u64, work: impl FnOnce() -> T + Send) -> T {
    if bytes <= SMALL_BYTES { work() } else { py.detach(work) }
}

/// For work that is often over in microseconds. If it is not, it is cancelled, and called again as [`long`] work.
pub fn brief<T: Send>(py: Python<'_>, mut work: impl FnMut(&Control) -> Result<T> + Send) -> Result<T> {
    let (started, was_cancelled) = (Instant::now(), AtomicBool::new(false));
    let is_overdue = || {
        let is_overdue = started.elapsed() > PATIENCE;
        was_cancelled.fetch_or(is_overdue, Ordering::Relaxed);
        is_overdue
    };
    let attempt = py.detach(|| work(&Control::until(is_overdue)));
    if was_cancelled.into_inner() { long(py, work) } else { attempt }
}

/// For work that must not be done twice, such as a save.
pub fn long<T: Send>(py: Python<'_>, work: impl FnOnce(&Control) -> Result<T> + Send) -> Result<T> {
    long_beside(py, work, || Ok(()))
}

/// Also calls `attend` on this thread every few milliseconds. An error of that stops the work as a signal does.
/// It is dropped before the work is waited for.
pub fn long_beside<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> Result<T> + Send,
    mut attend: impl FnMut() -> Result<()>,
) -> Result<T> {
    let is_stopped = AtomicBool::new(false);
    let (working, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _working = working;
            work(&Control::until(|| is_stopped.load(Ordering::Relaxed)))
        });
        let worker = worker.map_err(|_| life_core::Error::ThreadRefused)?;
        let watched = loop {
            if let Err(error) = attend().and_then(|()| Ok(py.check_signals()?)) {
                break Err(error);
            }
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(PATIENCE)) == Err(RecvTimeoutError::Disconnected) {
                break Ok(());
            }
        };
        is_stopped.store(true, Ordering::Relaxed);
        drop(attend);
        let result = py.detach(|| worker.join()).unwrap_or_else(|payload| panic::resume_unwind(payload));
        watched.and(result)
    })
}
