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
    OutOfTime,
}

/// Advances for at most about `allowance` seconds. Also gives the time taken, less that of the caller's polls.
pub(super) fn timed_advance(
    engine: &mut dyn Stepper,
    request: &mut Request,
    allowance: f64,
    now: Clock,
) -> (Result<Outcome, Error>, f64) {
    let mut began = now();
    let mut is_out_of_time = false;
    let Request { most, odd, context, .. } = *request;
    let poll = &mut |view: &dyn View| {
        let paused = now();
        (request.poll)(view)?;
        is_out_of_time = paused - began > allowance && !view.is_at_rest();
        began += now() - paused;
        if is_out_of_time { Err(Error::Cancelled) } else { Ok(()) }
    };
    let done = engine.advance(&mut Request { most, odd, context, poll });
    let seconds = now() - began;
    match done {
        Err(_) if is_out_of_time => (Ok(Outcome::OutOfTime), seconds),
        done => (done.map(Outcome::Advanced), seconds),
    }
}
