//! Runs patterns for an analysis, and has its tools for lists of cells.

mod cells;
mod cluster;
mod component;
mod cycle;
mod footprint;
mod partition;
mod rect_tree;
mod space;

use std::sync::Arc;

pub(super) use self::cells::{MAX_COORDINATE, StateCell, all_shifted, listable_rect, rect_around, sorted, state_cells};
pub(crate) use self::cells::{list, pattern_of};
pub(super) use self::cluster::{Cluster, clusters, connected_pieces};
pub(super) use self::component::{Component, Orbits, Part, Velocity};
pub(super) use self::cycle::{Cycle, CycleSearch, max_spread};
pub(super) use self::footprint::Footprint;
pub(super) use self::partition::{Overlaps, Partition};
pub(super) use self::rect_tree::RectTree;
pub(super) use self::space::Space;
use super::{Isometry, Limit, Limits};
use crate::{Control, Error, Pattern, Progress, Resources, Snapshot, Universe, budget};

/// About the most that taking a pattern apart needs at range 1, chiefly for its table of zones of influence.
const BYTES_PER_CELL: u64 = 400;
/// Taking a pattern apart costs time with the square of the rule's range.
const MAX_RANGE: u32 = 10;

/// Advances patterns under one rule, and asks the caller often whether to go on.
///
/// A *time* is a count of generations since the start of the analysis. Only its parity affects a step.
pub(crate) struct Simulator<'a> {
    pub space: Space,
    pub limits: Limits,
    /// The generations examined so far, as told to the control.
    pub progress: u64,
    /// As in [`Analyzer::coarse`](super::Analyzer::coarse).
    pub is_coarse: bool,
    /// Those of the whole analysis.
    resources: Resources,
    control: &'a Control<'a>,
}

impl<'a> Simulator<'a> {
    pub fn new(space: Space, resources: &Resources, limits: Limits, control: &'a Control<'a>) -> Self {
        Self { space, limits, progress: 0, is_coarse: false, resources: resources.clone(), control }
    }

    /// Does `work` as if the grid had no edges.
    pub fn unbounded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(self.space.unbounded(), work)
    }

    /// Does `work`, which must involve no boundary cells, under the base rule.
    pub fn without_boundary<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(self.space.without_boundary(), work)
    }

    /// Does `work` as if time 0 were an even generation.
    pub fn at_even_generation<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(self.space.at_even_generation(), work)
    }

    /// Does `work` as if `time` were time 0.
    pub fn at_time<T>(&mut self, time: i64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_space(self.space.at_time(time), work)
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

    /// The turns and flips that leave an object the same kind.
    pub fn symmetries(&self) -> Arc<Vec<Isometry>> {
        let rule = self.space.base_rule();
        if self.is_coarse { Isometry::of_rule(rule).into() } else { self.resources.symmetries(rule) }
    }

    /// The limit that forbids taking the pattern apart, if one does.
    pub fn check(&self, pattern: &Pattern) -> Result<(), Limit> {
        let rule = &self.space.rule;
        if pattern.is_empty() && !rule.fills_empty_space() {
            Ok(())
        } else if rule.fills_empty_space() || rule.range() > MAX_RANGE {
            Err(Limit::Range(MAX_RANGE))
        } else if pattern.population() > self.limits.population.into() {
            Err(Limit::Population(self.limits.population))
        } else if pattern.population() * BYTES_PER_CELL > budget::ANALYSIS_CELLS.of(self.memory()).into() {
            Err(Limit::Memory(self.memory()))
        } else {
            listable_rect(pattern).map(drop).ok_or(Limit::Extent)
        }
    }

    /// The pattern's cells, or the limit that forbids listing them.
    pub fn list(&self, pattern: &Pattern) -> Result<Vec<StateCell>, Limit> {
        self.check(pattern)?;
        list(pattern).or(Err(Limit::Extent))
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

    /// The cells at the next time, sorted.
    pub fn step(&mut self, cells: &[StateCell], time: u64) -> Result<Vec<StateCell>, Error> {
        // For a few cells the plain step beats starting an engine, but its time grows with the fourth power of the range.
        if self.space.range == 1 {
            self.poll()?;
            return self.space.step(cells, time);
        }
        let mut universe = self.universe(pattern_of(cells), time);
        self.advance(&mut universe, 1)?;
        Ok(sorted(state_cells(&universe.pattern())?))
    }
}
