//! Works through a series of inputs on several threads, and delivers the results in the order of the inputs.
//!
//! One thread reads the inputs into a queue, the workers take them from it, and the calling thread delivers. Waking a
//! thread costs more than a small input does, so none is woken for each: the reader once the queue is half empty, and
//! the calling thread once a worker has nothing to do or [`CHECK_INTERVAL`] has passed.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::queue::{OnDrop, Queue, locked, wait};
use super::{Control, Progress};
use crate::Error;
use crate::workers::{STACK_BYTES, Workers};

/// The longest that the calling thread sleeps.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// A batch is sized to take about this long.
const BATCH_TIME: Duration = Duration::from_millis(20);
/// How many results of each worker may wait behind one that is slow.
const RESULTS_PER_WORKER: usize = 1024;

/// Threads that turn inputs into results.
///
/// The inputs are read on a thread of their own, which is left behind if it is still waiting for one when the work
/// stops. Results are delivered, and the caller's [`Control`] is checked with [`Progress::Done`], on the calling thread
/// alone. The workers get a `Control` of their own, which cancels them once no more results are wanted.
///
/// ```
/// use life_core::{Control, Error, Pool};
///
/// let mut squares = Vec::new();
/// let keep = |square| {
///     squares.push(square);
///     Ok::<(), Error>(())
/// };
/// Pool::new(0, 16).map(1..=4, &Control::default(), || (), |_, number, _| number * number, keep)?;
/// assert_eq!(squares, [1, 4, 9, 16]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Pool {
    threads: usize,
    read_ahead: usize,
}

impl Pool {
    /// At most `threads` workers, and at most one for each core, which is also what 0 means. Up to `read_ahead`
    /// inputs wait for them.
    pub fn new(threads: usize, read_ahead: usize) -> Self {
        Self { threads: Workers::new(threads, false).threads(), read_ahead: read_ahead.max(1) }
    }

    /// The same with no more than `most` workers, and at least one.
    #[must_use]
    pub fn at_most(self, most: usize) -> Self {
        Self { threads: self.threads.min(most).max(1), ..self }
    }

    /// How many workers there are.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Delivers what `work` makes of each input. Each worker first makes a state of its own with `new_state`.
    ///
    /// # Errors
    /// Stops at the first error of `deliver` or of the control.
    pub fn map<I: Send + 'static, S, R: Send, E: From<Error>>(
        &self,
        inputs: impl Iterator<Item = I> + Send + 'static,
        control: &Control,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I, &Control) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let deliver_each = |ready: Vec<R>| ready.into_iter().try_for_each(&mut deliver);
        let work_on_one = |state: &mut S, mut batch: Vec<I>, control: &Control| work(state, batch.remove(0), control);
        Run::new(self, 1).run(inputs, control, new_state, work_on_one, deliver_each)
    }

    /// As [`map`](Self::map), with one result for each batch of consecutive inputs. A batch is never empty, and never
    /// waits for inputs to fill it. `deliver` gets all results that are ready, and is called even while there are none.
    pub(crate) fn map_batches<I: Send + 'static, S, R: Send, E: From<Error>>(
        &self,
        inputs: impl Iterator<Item = I> + Send + 'static,
        control: &Control,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Vec<I>, &Control) -> R + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        Run::new(self, self.read_ahead).run(inputs, control, new_state, work, deliver)
    }
}

/// One call of a pool.
struct Run<I, R> {
    threads: usize,
    largest_batch: usize,
    /// Shared with the reader, which may outlive the call.
    queue: Arc<Queue<I>>,
    results: Mutex<Results<R>>,
    has_results: Condvar,
    has_room: Condvar,
}

struct Results<R> {
    /// How many batches the calling thread has taken.
    taken: usize,
    /// The later ones in order, each with the number of its inputs. `None` while it is being worked on.
    waiting: VecDeque<Option<(usize, R)>>,
    working_threads: usize,
}

impl<I: Send + 'static, R: Send> Run<I, R> {
    fn new(pool: &Pool, largest_batch: usize) -> Self {
        Self {
            threads: pool.threads,
            largest_batch,
            queue: Arc::new(Queue::new(pool.read_ahead)),
            results: Mutex::new(Results { taken: 0, waiting: VecDeque::new(), working_threads: 0 }),
            has_results: Condvar::new(),
            has_room: Condvar::new(),
        }
    }

    fn run<S, E: From<Error>>(
        &self,
        inputs: impl Iterator<Item = I> + Send + 'static,
        control: &Control,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Vec<I>, &Control) -> R + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let queue = Arc::clone(&self.queue);
        let builder = || thread::Builder::new().stack_size(STACK_BYTES);
        let reader = builder().spawn(move || queue.fill(inputs)).map_err(|_| Error::ThreadRefused)?;
        thread::scope(|scope| {
            let _stop = OnDrop(|| self.stop());
            let mut results = locked(&self.results);
            for _ in 0..self.threads {
                let worker = builder().spawn_scoped(scope, || self.work(&new_state, &work));
                results.working_threads += usize::from(worker.is_ok());
            }
            // The work gets done if one worker starts.
            if results.working_threads == 0 {
                return Err(Error::ThreadRefused.into());
            }
            drop(results);
            self.deliver_all(control, deliver)
        })?;
        reader.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        Ok(())
    }

    fn work<S>(&self, new_state: impl Fn() -> S, work: impl Fn(&mut S, Vec<I>, &Control) -> R) {
        let _leave = OnDrop(|| {
            if thread::panicking() {
                self.stop();
            }
            locked(&self.results).working_threads -= 1;
            self.has_results.notify_one();
        });
        let control = Control::until(|| self.queue.is_closed());
        let mut state = new_state();
        let mut size = 1;
        while let Some((place, batch)) = self.queue.take(size, || self.has_results.notify_one()) {
            let count = batch.len();
            let start = Instant::now();
            let result = work(&mut state, batch, &control);
            let wanted = if start.elapsed() < BATCH_TIME { count * 2 } else { count / 2 };
            size = wanted.clamp(1, self.largest_batch);
            self.hand_in(place, count, result);
        }
    }

    /// Then waits while too many results do.
    fn hand_in(&self, place: usize, count: usize, result: R) {
        let mut results = locked(&self.results);
        let index = place - results.taken;
        if results.waiting.len() <= index {
            results.waiting.resize_with(index + 1, || None);
        }
        results.waiting[index] = Some((count, result));
        // The worker of the next result in order has not come here yet, so it is never among those that wait.
        while results.waiting.len() >= RESULTS_PER_WORKER * self.threads && !self.queue.is_closed() {
            self.has_results.notify_one();
            results = wait(&self.has_room, results);
        }
    }

    fn deliver_all<E: From<Error>>(
        &self,
        control: &Control,
        mut deliver: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut done = 0;
        loop {
            control.check(Progress::Done(done))?;
            let Some(ready) = self.take_ready() else { return Ok(()) };
            done += ready.iter().map(|&(count, _)| count as u64).sum::<u64>();
            deliver(ready.into_iter().map(|(_, result)| result).collect())?;
        }
    }

    /// The next results in order, which may be none after a short wait. `None` at the end.
    fn take_ready(&self) -> Option<Vec<(usize, R)>> {
        let is_busy = |results: &mut Results<R>| results.ready() == 0 && results.working_threads > 0;
        let waited = self.has_results.wait_timeout_while(locked(&self.results), CHECK_INTERVAL, is_busy);
        let (mut results, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let ready = results.ready();
        if ready == 0 && results.working_threads == 0 {
            return None;
        }
        results.taken += ready;
        self.has_room.notify_all();
        Some(results.waiting.drain(..ready).flatten().collect())
    }

    fn stop(&self) {
        self.queue.close();
        // Under the lock, no worker is between its look at the queue and its wait.
        let _results = locked(&self.results);
        self.has_room.notify_all();
    }
}

impl<R> Results<R> {
    fn ready(&self) -> usize {
        self.waiting.iter().take_while(|result| result.is_some()).count()
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::mpsc;

    use super::*;

    const POOL: Pool = Pool { threads: 3, read_ahead: 8 };

    fn collect<T>(all: &mut Vec<T>) -> impl FnMut(T) -> Result<(), Error> {
        |result| {
            all.push(result);
            Ok(())
        }
    }

    #[test]
    fn results_come_in_order_although_the_first_ends_after_others() {
        let (has_passed, passed) = mpsc::channel();
        let passed = Mutex::new(passed);
        let work = |_: &mut (), number: u32, _: &Control| {
            match number {
                0 => locked(&passed).recv().unwrap(),
                100 => has_passed.send(()).unwrap(),
                _ => {}
            }
            number
        };
        let mut all = Vec::new();
        POOL.map(0..20_000, &Control::default(), || (), work, collect(&mut all)).unwrap();
        assert!(all.into_iter().eq(0..20_000));
    }

    #[test]
    fn batches_have_every_input_once_and_in_order() {
        let mut all = Vec::new();
        POOL.map_batches(0..5_000, &Control::default(), || (), |_, batch, _| batch, collect(&mut all)).unwrap();
        assert!(all.concat().concat().into_iter().eq(0..5_000));
    }

    #[test]
    fn a_stalled_input_holds_up_neither_results_nor_a_stop() {
        let (sender, inputs) = mpsc::channel();
        (0..5).for_each(|number| sender.send(number).unwrap());
        let caller = thread::current().id();
        let control = Control::watched(|progress| {
            assert_eq!(thread::current().id(), caller);
            if matches!(progress, Progress::Done(5)) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut all = Vec::new();
        let outcome = POOL.map(inputs.into_iter(), &control, || (), |_, number, _| number, collect(&mut all));
        assert_eq!((outcome, all), (Err(Error::Cancelled), vec![0, 1, 2, 3, 4]));
    }

    #[test]
    fn reading_waits_for_a_slow_input_which_is_cancelled_in_the_end() {
        let read = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&read);
        let inputs = (0..).inspect(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
        let work = |_: &mut (), number: u64, control: &Control| {
            while number == 0 && control.check(Progress::Done(0)).is_ok() {
                thread::yield_now();
            }
        };
        let most_waiting = RESULTS_PER_WORKER * POOL.threads;
        let control = Control::until(|| read.load(Ordering::Relaxed) >= most_waiting);
        assert_eq!(POOL.map(inputs, &control, || (), work, Ok), Err(Error::Cancelled));
        assert!(read.load(Ordering::Relaxed) <= most_waiting + POOL.threads + POOL.read_ahead);
    }

    #[test]
    fn a_panic_of_a_worker_or_the_reader_reaches_the_caller() {
        let check = |number: u32| assert_ne!(number, 50);
        let in_worker = || POOL.map(0.., &Control::default(), || (), |_, number, _| check(number), Ok::<(), Error>);
        let in_reader = || POOL.map((0..).map(check), &Control::default(), || (), |_, (), _| (), Ok::<(), Error>);
        assert!(panic::catch_unwind(in_worker).is_err());
        assert!(panic::catch_unwind(in_reader).is_err());
    }
}
