//! The one way to watch long work and to stop it: by a watcher's word, or at a time limit.

mod pool;
mod queue;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use self::pool::Pool;
use crate::{Advancing, Error};

/// How far a piece of work has come.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// A universe is being advanced.
    Advancing(&'a Advancing<'a>),
    /// An analysis has examined this many generations.
    Examined(u64),
    /// This many items of a series are done, such as frames, soups or patterns.
    Done(u64),
}

/// What long work asks, every few milliseconds, whether to go on. The default never stops it.
#[derive(Default)]
pub struct Control<'a> {
    watcher: Option<Box<Watcher<'a>>>,
    time_limit: Option<TimeLimit>,
}

type Watcher<'a> = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a;

#[derive(Debug, Clone, Copy)]
struct TimeLimit {
    started: Instant,
    allowed: Duration,
}

impl<'a> Control<'a> {
    /// Tells `watcher` of the progress, perhaps on another thread, and cancels the work if it breaks.
    pub fn watched(watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        let watcher = Mutex::new(watcher);
        let watch = move |progress: Progress| watcher.lock().unwrap_or_else(PoisonError::into_inner)(progress);
        Self { watcher: Some(Box::new(watch)), time_limit: None }
    }

    /// Cancels the work once `is_cancelled` holds. Threads that share this do not wait for each other.
    pub fn until(is_cancelled: impl Fn() -> bool + Send + Sync + 'a) -> Self {
        let watch = move |_: Progress| if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        Self { watcher: Some(Box::new(watch)), time_limit: None }
    }

    /// Also stops the work when this much time has passed from now.
    #[must_use]
    pub fn with_time_limit(self, allowed: Duration) -> Self {
        Self { time_limit: Some(TimeLimit { started: Instant::now(), allowed }), ..self }
    }

    /// For a part of the work: it has the same watcher, and a time limit from now, unless this one's ends sooner.
    pub fn within(&self, allowed: Duration) -> Control<'_> {
        let watcher = self.watcher.as_ref().map(|watch| Box::new(move |progress: Progress| watch(progress)) as _);
        let ends_sooner = |limit: &TimeLimit| limit.allowed.saturating_sub(limit.started.elapsed()) < allowed;
        let own = TimeLimit { started: Instant::now(), allowed };
        Control { watcher, time_limit: Some(self.time_limit.filter(ends_sooner).unwrap_or(own)) }
    }

    /// Reports the progress, and fails with [`Error::Cancelled`] or [`Error::OutOfTime`] if the work should stop.
    pub fn check(&self, progress: Progress) -> Result<(), Error> {
        if self.watcher.as_ref().is_some_and(|watch| watch(progress).is_break()) {
            return Err(Error::Cancelled);
        }
        match self.time_limit {
            Some(TimeLimit { started, allowed }) if started.elapsed() >= allowed => {
                Err(Error::OutOfTime { limit: allowed })
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Control").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watcher_cancels_and_a_time_limit_says_that_time_is_up() {
        let control = Control::watched(|progress| match progress {
            Progress::Done(3..) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        assert_eq!(control.check(Progress::Done(2)), Ok(()));
        let control = control.with_time_limit(Duration::ZERO);
        assert_eq!(control.check(Progress::Done(2)), Err(Error::OutOfTime { limit: Duration::ZERO }));
        assert!(control.within(Duration::MAX).check(Progress::Done(2)).is_err());
        assert_eq!(control.check(Progress::Done(3)), Err(Error::Cancelled));
    }
}
