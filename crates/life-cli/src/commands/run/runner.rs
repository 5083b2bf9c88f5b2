//! Advances a universe under a monitor, and words its line of progress.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Instant;

use bytesize::ByteSize;
use life_core::{Control, Error, Int, Progress, Universe};

use crate::monitor::Monitor;

pub struct Runner {
    monitor: Monitor,
    started: Instant,
    first_generation: Int,
    generations: f64,
    shares_terminal: bool,
}

impl Runner {
    /// Begins a run of `generations` in all, which may take several advances.
    pub fn start(universe: &Universe, generations: &Int) -> Self {
        Self {
            monitor: Monitor::start(),
            started: Instant::now(),
            first_generation: universe.generation(),
            generations: generations.to_f64(),
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn advance(&mut self, universe: &mut Universe, generations: &Int) -> Result<(), Error> {
        // A short advance never calls its watcher, so a series of them has to be watched from outside.
        if self.watch(|| (universe.generation(), universe.memory_used())).is_break() {
            return Err(Error::Cancelled);
        }
        let control = Control::watched(|progress| match progress {
            Progress::Advancing(universe) => self.watch(|| (universe.generation(), universe.memory_used())),
            _ => ControlFlow::Continue(()),
        });
        universe.advance(generations, &control)
    }

    pub fn is_interrupted(&self) -> bool {
        self.monitor.is_interrupted()
    }

    /// Clears the line of progress, if standard output is about to be written over it.
    pub fn make_way(&mut self) {
        if self.shares_terminal {
            self.monitor.erase();
        }
    }

    fn watch(&mut self, generation_and_memory: impl FnOnce() -> (Int, u64)) -> ControlFlow<()> {
        self.monitor.poll(|| {
            let (generation, memory) = generation_and_memory();
            let done = (&generation - &self.first_generation).to_f64();
            let percent = (100.0 * done / self.generations).floor();
            let rate = readable(done / self.started.elapsed().as_secs_f64());
            format!(
                "generation {} ({percent}%), {rate} generations/s, {}",
                readable(generation.to_f64()),
                ByteSize(memory)
            )
        })
    }
}

fn readable(number: f64) -> String {
    if number < 1e9 { format!("{number:.0}") } else { format!("{number:.3e}") }
}
