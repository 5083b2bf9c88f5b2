//! Runs patterns for an analysis, and has its tools for lists of cells.

mod cells;
mod cluster;
mod cycle;
mod partition;
mod rect_tree;
mod space;

pub(super) use self::cells::{
    LiveCell, MAX_COORDINATE, all_shifted, list, listable_rect, live_cells, pattern_of, rect_around, sorted,
};
pub(super) use self::cluster::{Cluster, clusters, connected_pieces};
pub(super) use self::cycle::{Cycle, CycleSearch, max_spread};
pub(super) use self::partition::{Overlaps, Partition};
pub(super) use self::rect_tree::RectTree;
pub(super) use self::space::Space;
use crate::{Control, Error, Pattern, Progress, Resources, Snapshot, Universe, budget};

/// Advances patterns under one rule, and asks the caller often whether to go on.
///
/// A *time* is a count of generations since the start of the analysis. Only its parity affects a step.
pub(crate) struct Simulator<'a> {
    pub space: Space,
    /// The generations examined so far, as told to the control.
    pub progress: u64,
    /// Those of the whole analysis.
    resources: Resources,
    control: &'a Control<'a>,
}

impl<'a> Simulator<'a> {
    pub fn new(start: &Snapshot, resources: &Resources, control: &'a Control<'a>) -> Self {
        let space = Space::new(start.rule.clone(), start.generation.is_odd());
        Self { space, progress: 0, resources: resources.clone(), control }
    }

    /// Does `work` as if the grid had no edges.
    pub fn unbounded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(self.space.unbounded(), work)
    }

    /// Does `work` as if time 0 were an even generation.
    pub fn at_even_generation<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(Space::new(self.space.rule.clone(), false), work)
    }

    fn in_space<T>(&mut self, space: Space, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.space, space);
        let result = work(self);
        self.space = own;
        result
    }

    /// The bytes that the whole analysis may use.
    pub fn memory(&self) -> u64 {
        self.resources.options().memory
    }

    /// Fails if the caller wants to stop.
    pub fn poll(&self) -> Result<(), Error> {
        self.control.check(Progress::Examined(self.progress))
    }

    /// [`poll`](Self::poll) for a loop over cells, which asks only now and then.
    pub fn poll_at(&mut self, index: usize) -> Result<(), Error> {
        if index.is_multiple_of(4096) { self.poll() } else { Ok(()) }
    }

    /// A universe in which `pattern` stands at `time`.
    pub fn universe(&self, pattern: Pattern, time: u64) -> Universe {
        let parity = time % 2 + u64::from(self.space.starts_odd);
        let share = self.resources.with_memory(budget::ANALYSIS_UNIVERSE.of(self.memory()));
        Universe::new(Snapshot { pattern, rule: self.space.rule.clone(), generation: parity.into() }, &share)
    }

    /// An error names the memory limit of the whole analysis, which is the one that the user knows.
    pub fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<(), Error> {
        self.poll()?;
        universe.advance_checked(&generations.into(), |_| self.poll()).map_err(|error| match error {
            Error::OutOfMemory { .. } => Error::OutOfMemory { limit: self.memory() },
            error => error,
        })
    }

    /// The places at which two patterns differ.
    pub fn differing_cells(&mut self, first: &Pattern, second: &Pattern) -> Result<Pattern, Error> {
        self.poll()?;
        first.differing_cells(second, self.memory())
    }

    /// The cells at the next time, sorted. For a few cells this beats starting an engine.
    pub fn step(&mut self, cells: &[LiveCell], time: u64) -> Result<Vec<LiveCell>, Error> {
        self.poll()?;
        self.space.step(cells, time)
    }
}
