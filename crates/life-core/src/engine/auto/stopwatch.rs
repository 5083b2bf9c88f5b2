//! Times an engine's advance, and cuts it short at a deadline.

use std::sync::LazyLock;
use std::time::Instant;

use crate::engine::{Request, Stepper, View};
use crate::{Error, Int};

/// Gives seconds since some fixed time.
pub(super) type Clock = fn() -> f64;

pub(super) fn real_clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

pub(super) enum Outcome {
    Advanced(Int),
    /// The generation is as it was.
    NotYet,
}

/// Also gives the seconds taken, less those of the caller's polls.
pub(super) fn timed_advance(engine: &mut dyn Stepper, request: &mut Request, now: Clock) -> (Result<Int, Error>, f64) {
    advance_until(|_, _| false, engine, request, now)
}

/// As [`timed_advance`], for at most about `allowance` seconds.
pub(super) fn advance_within(
    allowance: f64,
    engine: &mut dyn Stepper,
    request: &mut Request,
    now: Clock,
) -> (Result<Outcome, Error>, f64) {
    let mut is_out_of_time = false;
    let should_stop = |seconds, view: &dyn View| {
        is_out_of_time = seconds > allowance && !view.is_at_rest();
        is_out_of_time
    };
    match advance_until(should_stop, engine, request, now) {
        (Err(_), seconds) if is_out_of_time => (Ok(Outcome::NotYet), seconds),
        (done, seconds) => (done.map(Outcome::Advanced), seconds),
    }
}

fn advance_until(
    mut should_stop: impl FnMut(f64, &dyn View) -> bool + Send,
    engine: &mut dyn Stepper,
    request: &mut Request,
    now: Clock,
) -> (Result<Int, Error>, f64) {
    let mut began = now();
    let Request { most, odd, context, .. } = *request;
    let poll = &mut |view: &dyn View| {
        let paused = now();
        (request.poll)(view)?;
        let seconds = paused - began;
        began += now() - paused;
        if should_stop(seconds, view) { Err(Error::Cancelled) } else { Ok(()) }
    };
    let done = engine.advance(&mut Request { most, odd, context, poll });
    (done, now() - began)
}
