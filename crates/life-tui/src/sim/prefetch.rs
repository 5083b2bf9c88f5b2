//! Computes the last few generations in the background, so that a step back finds them ready.
//!
//! Without this a step back starts a fresh engine, which for millions of cells takes most of a second. The
//! generation before the present also tells which cells are newborn.

use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use life_core::{Control, Error, Int, Resources, Snapshot, Universe};

use super::Clock;
use super::checkpoints::Checkpoints;
use super::history::{EpochId, Moment};

/// Checkpoints are wanted for this many generations before the present, and are computed this many at a time.
const GENERATIONS: u64 = 6;

/// A long way to the first generation leaves a checkpoint this far short of it, for the next prefetch to start from.
const CHECKPOINT_BEFORE_FIRST: u32 = 24;

/// A paused viewer should soon be idle, so a prefetch that takes longer is given up.
const LONGEST_PREFETCH: Duration = Duration::from_secs(5);

/// Decides what to prefetch, and takes in the results.
pub struct Prefetcher {
    resources: Resources,
    clock: Clock,
    /// The last present that was considered, or for which prefetching was called off.
    considered: Option<Moment>,
    pending: Option<Pending>,
}

/// The simulation's end of a prefetch. Dropping it cancels the work.
struct Pending {
    epoch: EpochId,
    generations: RangeInclusive<Int>,
    /// Each generation, with the time that it took.
    results: Receiver<(Snapshot, Duration)>,
    _is_wanted: Arc<()>,
}

/// The work itself, for another thread.
pub struct Prefetch {
    universe: Universe,
    generations: RangeInclusive<Int>,
    clock: Clock,
    results: Sender<(Snapshot, Duration)>,
    is_wanted: Weak<()>,
}

/// Whether the results for a pattern of this size fit in the checkpoints' budget beside as many others.
pub fn fits(bytes: u64, budget: u64) -> bool {
    2 * GENERATIONS * bytes <= budget
}

impl Prefetcher {
    pub fn new(resources: Resources, clock: Clock) -> Self {
        Self { resources, clock, considered: None, pending: None }
    }

    /// True only the first time, so that a prefetch that fails or is cancelled is not begun again.
    pub fn considers(&mut self, present: &Moment) -> bool {
        self.considered.replace(present.clone()).as_ref() != Some(present)
    }

    /// Begins with the latest generation before `present` that is missing. `first` is the first of the epoch.
    pub fn begin(&mut self, present: &Moment, first: &Snapshot, checkpoints: &mut Checkpoints) -> Option<Prefetch> {
        let earlier = (1..=GENERATIONS).map(|back| present.clone().later_by(-Int::from(back)));
        let mut in_epoch = earlier.take_while(|moment| moment.generation > first.generation);
        let missing = in_epoch.find(|moment| checkpoints.get(moment).is_none())?;
        let covers =
            |pending: &Pending| pending.epoch == missing.epoch && pending.generations.contains(&missing.generation);
        if self.pending.as_ref().is_some_and(covers) {
            return None;
        }
        let from = checkpoints.before(&missing).unwrap_or(first).clone();
        let earliest = (&missing.generation - GENERATIONS).max(from.generation.clone()) + 1;
        let generations = earliest..=missing.generation;

        let (sender, results) = channel();
        let is_wanted = Arc::new(());
        let prefetch = Prefetch {
            universe: Universe::new(from, &self.resources),
            generations: generations.clone(),
            clock: self.clock.clone(),
            results: sender,
            is_wanted: Arc::downgrade(&is_wanted),
        };
        self.pending = Some(Pending { epoch: missing.epoch, generations, results, _is_wanted: is_wanted });
        Some(prefetch)
    }

    pub fn cancel(&mut self, present: Moment) {
        self.pending = None;
        self.considered = Some(present);
    }

    /// Stores the generations that have been computed since the last call.
    pub fn store_results(&self, checkpoints: &mut Checkpoints, budget: u64) {
        let Some(Pending { epoch, results, .. }) = &self.pending else { return };
        for (snapshot, work) in results.try_iter() {
            let moment = Moment { epoch: *epoch, generation: snapshot.generation.clone() };
            checkpoints.store(moment, snapshot, work, budget);
        }
    }
}

impl Prefetch {
    /// A failure costs only time later, so it is not reported.
    pub fn run(mut self) {
        _ = self.try_run();
    }

    fn try_run(&mut self) -> Result<(), Error> {
        let Self { universe, generations, clock, results, is_wanted } = self;
        let deadline = clock() + LONGEST_PREFETCH;
        let goes_on = || is_wanted.strong_count() > 0 && clock() < deadline;
        let control = &Control::until(|| !goes_on());
        let early = generations.start() - CHECKPOINT_BEFORE_FIRST;
        let is_long_way = early > universe.generation() + CHECKPOINT_BEFORE_FIRST;
        let mut next = if is_long_way { early } else { generations.start().clone() };
        while next <= *generations.end() && goes_on() {
            let began = clock();
            universe.advance(&(&next - universe.generation()), control)?;
            let work = clock() - began;
            _ = results.send((universe.snapshot(), work));
            next = (next + 1).max(generations.start().clone());
        }
        Ok(())
    }
}
