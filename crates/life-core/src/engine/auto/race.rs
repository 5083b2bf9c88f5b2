//! Runs HashLife on a thread of its own, toward the end of a request that tiles are running on the caller's.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::{io, panic, thread};

use super::policy::LONG_RUN;
use super::stopwatch::Clock;
use crate::engine::lazy::LazyEngine;
use crate::engine::{Context, Request, Stepper, View};
use crate::workers::spawn_beside;
use crate::{Error, Int, budget};

/// Dropping it stops HashLife, and frees its results.
pub(super) struct Race {
    /// The generations that the tiles have still to run.
    tiles_remaining: Int,
    hashlife: Arc<Mutex<Standing>>,
    thread: Option<JoinHandle<LazyEngine>>,
}

/// What HashLife's thread shares with the caller's.
struct Standing {
    remaining: Int,
    bytes: u64,
    must_stop: bool,
}

impl Race {
    /// HashLife starts `lag` generations behind the present one.
    pub(super) fn start(mut hashlife: LazyEngine, lag: &Int, request: &Request, now: Clock) -> io::Result<Self> {
        let standing = Arc::new(Mutex::new(Standing { remaining: request.most + lag, bytes: 0, must_stop: false }));
        let (shared, odd, context) = (Arc::clone(&standing), request.odd != lag.is_odd(), request.context.in_race());
        let thread = spawn_beside(move || {
            // If HashLife fails, the tiles just go on alone.
            let _ = run(&mut hashlife, &shared, odd, &context, now);
            hashlife
        })?;
        Ok(Self { tiles_remaining: request.most.clone(), hashlife: standing, thread: Some(thread) })
    }

    pub(super) fn tiles_advanced(&mut self, generations: &Int) {
        self.tiles_remaining -= generations;
    }

    /// Whether HashLife is still running and not ahead, in the same request.
    pub(super) fn is_open(&self, request: &Request) -> bool {
        let is_ahead = lock(&self.hashlife).remaining < self.tiles_remaining;
        self.is_running() && !is_ahead && *request.most == self.tiles_remaining
    }

    pub(super) fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub(super) fn memory_used(&self) -> u64 {
        lock(&self.hashlife).bytes
    }

    /// Stops HashLife and returns it, with its lead if it has one that is within the request.
    pub(super) fn finish(mut self, request: &Request) -> (LazyEngine, Option<Int>) {
        let hashlife = self.stop().expect("only a race that is over has no thread");
        let lead = &self.tiles_remaining - &lock(&self.hashlife).remaining;
        (hashlife, Some(lead).filter(|lead| *lead > Int::default() && lead <= request.most))
    }

    fn stop(&mut self) -> Option<LazyEngine> {
        lock(&self.hashlife).must_stop = true;
        match self.thread.take()?.join() {
            Err(cause) if !thread::panicking() => panic::resume_unwind(cause),
            joined => joined.ok(),
        }
    }
}

impl Drop for Race {
    fn drop(&mut self) {
        self.stop();
    }
}

/// It has a deadline of its own, in case the caller panics between two advances.
fn run(
    hashlife: &mut LazyEngine,
    standing: &Mutex<Standing>,
    mut odd: bool,
    context: &Context,
    now: Clock,
) -> Result<(), Error> {
    let deadline = now() + LONG_RUN;
    let poll = &mut |view: &dyn View| {
        let mut standing = lock(standing);
        standing.bytes = view.bytes();
        let fits = standing.bytes <= budget::RACING_ENGINE.of(context.memory);
        if standing.must_stop || !fits || now() > deadline { Err(Error::Cancelled) } else { Ok(()) }
    };
    let mut remaining = lock(standing).remaining.clone();
    while !remaining.is_zero() {
        poll(hashlife.view())?;
        let done = hashlife.advance(&mut Request { most: &remaining, odd, context, poll })?;
        odd ^= done.is_odd();
        remaining -= done;
        lock(standing).remaining.clone_from(&remaining);
    }
    Ok(())
}

fn lock(standing: &Mutex<Standing>) -> MutexGuard<'_, Standing> {
    standing.lock().unwrap_or_else(PoisonError::into_inner)
}
