//! The algorithms that advance a universe, and the choice among them.

mod auto;
mod bounded;
mod byte_tiles;
mod driver;
mod hashlife;
mod lazy;
mod pages;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::Arc;

pub(crate) use self::driver::Driver;
use crate::kernel::Kernel;
use crate::tuning::Tuning;
use crate::workers::Workers;
use crate::{Bounds, Error, Int, Pattern, Raster, Resources, Rule, Viewport};

/// Read access to one complete generation, in whatever form an engine keeps it.
pub(crate) trait View: Sync {
    fn population(&self) -> Int;
    fn bounds(&self) -> Option<Bounds>;
    fn draw(&self, viewport: &Viewport) -> Raster;
    fn pattern(&self) -> Pattern;
    fn bytes(&self) -> u64;

    /// Whether this is a plain pattern. One stands in while an engine loads or rebuilds itself, which cannot resume.
    fn is_at_rest(&self) -> bool {
        false
    }

    fn density(&self, viewport: &Viewport) -> Vec<f32> {
        self.pattern().density(viewport)
    }

    /// How many cells are in an odd state.
    fn odd_population(&self) -> Int {
        self.pattern().odd_population()
    }
}

impl View for Pattern {
    fn is_at_rest(&self) -> bool {
        true
    }

    fn population(&self) -> Int {
        self.population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.bounds()
    }

    fn draw(&self, viewport: &Viewport) -> Raster {
        self.draw(viewport)
    }

    fn pattern(&self) -> Pattern {
        self.clone()
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }
}

/// Called every few milliseconds with the generation that an advance started from. An error ends the advance.
pub(crate) type Poll<'a> = dyn FnMut(&dyn View) -> Result<(), Error> + Send + 'a;

/// What every engine works with.
#[derive(Clone)]
struct Context {
    rule: Rule,
    kernel: Arc<Kernel>,
    resources: Resources,
    /// The most bytes that the engine may use. For tiles it may change from one advance to the next.
    memory: u64,
    /// In a race, each engine keeps to one thread.
    is_racing: bool,
}

impl Context {
    fn new(rule: &Rule, resources: &Resources) -> Self {
        Self {
            rule: rule.clone(),
            kernel: resources.kernel(rule),
            resources: resources.clone(),
            memory: resources.options().memory,
            is_racing: false,
        }
    }

    fn in_race(&self) -> Self {
        Self { is_racing: true, ..self.clone() }
    }

    fn workers(&self) -> &Workers {
        static ONE_THREAD: Workers = Workers::new(1, false);
        if self.is_racing { &ONE_THREAD } else { self.resources.workers() }
    }

    /// The work that tiles do in an advance. They learn only between two advances that they have lost a race.
    fn work_per_advance(&self, usual_work: f64) -> f64 {
        const SHORTENING_IN_RACE: f64 = 8.0;
        if self.is_racing { usual_work / SHORTENING_IN_RACE } else { usual_work }
    }

    fn tuning(&self) -> &Tuning {
        self.resources.tuning()
    }
}

/// Fails if the system would refuse this many more bytes now.
fn check_system_has(bytes: u64) -> Result<(), Error> {
    let bytes = usize::try_from(bytes).or(Err(Error::MemoryRefused))?;
    memmap2::MmapMut::map_anon(bytes).map(drop).or(Err(Error::MemoryRefused))
}

/// A request to move on by whatever suits the engine.
struct Request<'a> {
    /// At least 1.
    most: &'a Int,
    /// Whether the present generation is odd.
    odd: bool,
    context: &'a Context,
    poll: &'a mut Poll<'a>,
}

/// An engine.
trait Stepper {
    /// The present generation.
    fn view(&self) -> &dyn View;

    /// Advances by 1 to `most` generations, and says how many. After an error, the generation is as it was.
    fn advance(&mut self, request: &mut Request) -> Result<Int, Error>;

    /// Stops any work that goes on between advances, since the request will not be finished.
    fn pause(&mut self) {}

    /// All the memory that the engine holds.
    fn memory_used(&self) -> u64 {
        self.view().bytes()
    }

    /// The generations that the next advance will try for, if the engine cannot stop part of the way.
    fn next_step(&self, _most: &Int) -> Option<Int> {
        None
    }

    /// Whether the engine is trying a step far longer than any before, which it may give up for short ones.
    fn is_leaping(&self) -> bool {
        false
    }

    /// Whether the engine has long found little that repeats.
    fn is_in_chaos(&self) -> bool {
        false
    }

    /// The work of a step, as a multiple of the least that is worth sharing among threads.
    fn shareable_work(&self, _context: &Context) -> f64 {
        f64::INFINITY
    }

    /// Goes on from another pattern, if the engine has results to keep. False if it may as well start afresh.
    fn restart(&mut self, _pattern: &Pattern) -> bool {
        false
    }
}
