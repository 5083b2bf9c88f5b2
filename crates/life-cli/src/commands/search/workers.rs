//! The threads of a search. Each takes a batch of soups at a time, and sends back its haul.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use life_core::search::{Outcome, Searcher};
use life_core::{Control, Options};

use super::collector::Collector;
use super::haul::{Haul, Lifespan, Sample};
use super::setup::Search;
use super::soups::{self, Soups};

/// A batch is sized to take about this long, which is also about how often a stop is looked for.
const BATCH_TIME: Duration = Duration::from_millis(20);
/// The memory for the census of a hard soup: this much for each cell of the limit on population, and at least that.
const BYTES_PER_CELL: u64 = 1024;
const LEAST_CENSUS_BYTES: u64 = 64 << 20;
/// What a searcher takes besides.
const SEARCHER_BYTES: u64 = 20 << 20;
/// HashLife recurses once for each level of the tree.
const STACK_BYTES: usize = 16 << 20;

/// What each thread may use. That does not depend on the machine, and so neither does any outcome.
pub fn options(mut options: Options, population_limit: u64) -> Options {
    options.memory = population_limit.saturating_mul(BYTES_PER_CELL).max(LEAST_CENSUS_BYTES);
    options
}

/// As many threads as the flags, the cores and the memory allow.
pub fn count(search: &Search, allowed: &Options) -> Result<usize> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let wanted = if allowed.threads == 0 { cores } else { allowed.threads.min(cores) };
    let bytes_per_thread = search.options.memory.saturating_add(SEARCHER_BYTES);
    let fitting = allowed.memory / bytes_per_thread;
    if fitting == 0 {
        let (needed, limit) = (bytes_per_thread.div_ceil(1 << 20), allowed.memory >> 20);
        let can_need_less = search.options.memory > LEAST_CENSUS_BYTES;
        let otherwise = if can_need_less { ", or lower --population-limit" } else { "" };
        bail!("a search needs {needed} MiB, and the memory limit is {limit} MiB; raise --memory{otherwise}");
    }
    Ok(fitting.min(wanted as u64) as usize)
}

/// A batch's place in the order, and its haul or what kept it from being run.
type Message = (u64, Result<Haul>);

/// What the workers and the collector have in common.
struct Shared<'a> {
    search: &'a Search,
    queue: Mutex<Queue>,
    /// That of the batches collected so far, which stay in the haul however the search ends.
    lifespan_to_beat: Mutex<Option<Lifespan>>,
    stop: AtomicBool,
}

struct Queue {
    soups: Soups,
    batches_taken: u64,
}

/// Runs the soups until they end, the collector breaks or something fails.
pub fn run(search: &Search, soups: Soups, threads: usize, collector: &mut Collector) -> Result<()> {
    let lifespan_to_beat = Mutex::new(collector.haul().lifespan_to_beat().cloned());
    let queue = Mutex::new(Queue { soups, batches_taken: 0 });
    let shared = &Shared { search, queue, lifespan_to_beat, stop: false.into() };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let started = std::iter::repeat_n(sender, threads).try_for_each(|sender| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || shared.work(&sender)).map(drop)
        });
        let outcome = started.map_err(Into::into).and_then(|()| shared.collect(&receiver, collector));
        shared.stop.store(true, Ordering::Relaxed);
        outcome
    })
}

impl Shared<'_> {
    /// Hands on the batches in order, so that a haul always has the first soups of its search and no later ones.
    fn collect(&self, receiver: &Receiver<Message>, collector: &mut Collector) -> Result<()> {
        let mut early = BTreeMap::new();
        let mut next = 0;
        while collector.poll()?.is_continue() {
            match receiver.recv_timeout(BATCH_TIME) {
                Ok((place, batch)) => _ = early.insert(place, batch),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            while let Some(batch) = early.remove(&next) {
                collector.add(&batch?)?;
                next += 1;
            }
            *locked(&self.lifespan_to_beat) = collector.haul().lifespan_to_beat().cloned();
        }
        Ok(())
    }

    fn work(&self, sender: &Sender<Message>) {
        let mut searcher = Searcher::new(self.search.rule.clone(), self.search.limits, self.search.options);
        let mut size = 1;
        while !self.is_stopped() {
            let Some((place, samples)) = self.take(size) else { return };
            let start = Instant::now();
            let count = samples.as_ref().map_or(0, Vec::len) as u64;
            let batch = samples.and_then(|samples| self.run_batch(&mut searcher, samples));
            let was_quick = start.elapsed() < BATCH_TIME;
            size = u64::max(1, if was_quick { count * 2 } else { count / 2 });
            // Nobody listens once the search has stopped.
            _ = sender.send((place, batch));
        }
    }

    /// The next batch, of up to `size` soups, and its place in the order.
    fn take(&self, size: u64) -> Option<(u64, Result<Vec<Sample>>)> {
        let mut queue = locked(&self.queue);
        let samples = queue.soups.take(&self.search.root, size).transpose()?;
        let place = queue.batches_taken;
        queue.batches_taken += 1;
        Some((place, samples))
    }

    fn run_batch(&self, searcher: &mut Searcher, samples: Vec<Sample>) -> Result<Haul> {
        let mut haul = self.search.empty_haul.clone();
        let control = &Control::until(|| self.is_stopped());
        let mut settled = Vec::new();
        for sample in samples {
            let outcome = searcher.run(&soups::cells(self.search.origin, &sample)?, control)?;
            haul.add_soup(&self.search.root, &sample, &outcome);
            if let Outcome::Settled { settled_by, .. } = outcome {
                settled.push((settled_by, sample));
            }
        }
        // An exact lifespan is costly, so the likeliest soups go first and rule out the rest.
        settled.sort_by_key(|&(settled_by, _)| Reverse(settled_by));
        let collected = locked(&self.lifespan_to_beat).clone();
        for (settled_by, sample) in settled {
            let rivals = collected.iter().chain(haul.lifespan_to_beat());
            let needed = rivals.map(|rival| rival.needed_by(&sample)).max().unwrap_or(0);
            if settled_by < needed {
                continue;
            }
            let cells = soups::cells(self.search.origin, &sample)?;
            if let Some(settled_at) = searcher.lifespan(&cells, needed..=settled_by, control)? {
                haul.add_lifespan(sample, settled_at);
            }
        }
        Ok(haul)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
