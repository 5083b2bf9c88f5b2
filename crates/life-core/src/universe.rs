//! A pattern that evolves: the one door to every engine.

use std::fmt;
use std::sync::OnceLock;

use crate::engine::{Driver, View};
use crate::{Bounds, Control, Error, Int, Pattern, Progress, Raster, Resources, Rule, Snapshot, Viewport};

/// The plane on which a pattern evolves, with its rule and current generation.
///
/// To edit it, rewind it or change its rule, make a new one from a [`Pattern`]: that costs nothing until the
/// first advance.
pub struct Universe {
    driver: Driver,
    rule: Rule,
    generation: Int,
}

impl Universe {
    /// A universe at this generation. Cells outside the rule's bounded grid are dropped, and a state that the rule
    /// lacks becomes 1.
    ///
    /// It shares threads and kernels with other universes of the same resources.
    pub fn new(Snapshot { pattern, rule, generation }: Snapshot, resources: &Resources) -> Self {
        Self { driver: Driver::new(pattern, rule.clone(), resources.clone()), rule, generation }
    }

    /// Moves on by this many generations. A count below 1 does nothing.
    ///
    /// `control` is told of [`Progress::Advancing`] every few milliseconds, though not at all if it is over sooner.
    ///
    /// # Errors
    /// If `control` stops it, or the pattern outgrows the memory or the coordinates. The universe then holds the last
    /// complete generation.
    pub fn advance(&mut self, generations: &Int, control: &Control) -> Result<(), Error> {
        self.advance_checked(generations, |advancing| control.check(Progress::Advancing(advancing)))
    }

    /// For work that reports a progress of its own.
    pub(crate) fn advance_checked(
        &mut self,
        generations: &Int,
        check: impl Fn(&Advancing) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let mut remaining = generations.clone();
        // Engines know only that they were cancelled, so the reason is kept here.
        let reason = OnceLock::new();
        let report = |generation: &Int, view: &dyn View| check(&Advancing { generation, rule: &self.rule, view });
        let cancel = |error| {
            reason.get_or_init(|| error);
            Error::Cancelled
        };
        while remaining > Int::default() {
            if remaining < *generations {
                report(&self.generation, self.driver.view()).inspect_err(|_| self.driver.pause())?;
            }
            let done = self
                .driver
                .advance(&remaining, self.generation.is_odd(), &mut |view| {
                    report(&self.generation, view).map_err(cancel)
                })
                .map_err(|error| *reason.get().unwrap_or(&error))?;
            self.generation += &done;
            remaining -= done;
        }
        Ok(())
    }

    /// The current generation.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// The rule, with its bounded grid if it has one.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many cells are occupied: not in state 0.
    pub fn population(&self) -> Int {
        self.driver.view().population()
    }

    /// How many cells are live: those occupied, or under an [`Overlay`](crate::Overlay) those in odd states.
    pub fn live_population(&self) -> Int {
        live_population(self.driver.view(), &self.rule)
    }

    /// The smallest rectangle around the occupied cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.driver.view().bounds()
    }

    /// The cells, copied out of the engine.
    pub fn pattern(&self) -> Pattern {
        self.driver.view().pattern()
    }

    /// The pattern, rule and generation, copied out of the engine.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { pattern: self.pattern(), rule: self.rule.clone(), generation: self.generation() }
    }

    /// Lights each dot of the viewport that has an occupied cell under it, reading the engine in place.
    pub fn draw(&self, viewport: &Viewport) -> Raster {
        self.driver.view().draw(viewport)
    }

    /// As [`Pattern::density`], reading the engine in place.
    pub fn density(&self, viewport: &Viewport) -> Vec<f32> {
        self.driver.view().density(viewport)
    }

    /// The bytes that count against [`Options::memory`](crate::Options::memory).
    pub fn memory_used(&self) -> u64 {
        self.driver.bytes()
    }
}

fn live_population(view: &dyn View, rule: &Rule) -> Int {
    if rule.overlay().is_some() { view.odd_population() } else { view.population() }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Universe")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}

/// The last complete generation of an advance that is still going on.
pub struct Advancing<'a> {
    generation: &'a Int,
    rule: &'a Rule,
    view: &'a dyn View,
}

impl Advancing<'_> {
    /// Which generation that is.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// As [`Universe::population`].
    pub fn population(&self) -> Int {
        self.view.population()
    }

    /// As [`Universe::live_population`].
    pub fn live_population(&self) -> Int {
        live_population(self.view, self.rule)
    }

    /// As [`Universe::bounds`].
    pub fn bounds(&self) -> Option<Bounds> {
        self.view.bounds()
    }

    /// As [`Universe::draw`].
    pub fn draw(&self, viewport: &Viewport) -> Raster {
        self.view.draw(viewport)
    }

    /// As [`Universe::density`].
    pub fn density(&self, viewport: &Viewport) -> Vec<f32> {
        self.view.density(viewport)
    }

    /// As [`Universe::memory_used`], for the engine at work alone.
    pub fn memory_used(&self) -> u64 {
        self.view.bytes()
    }
}

impl fmt::Debug for Advancing<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Advancing").field("generation", self.generation).finish_non_exhaustive()
    }
}
