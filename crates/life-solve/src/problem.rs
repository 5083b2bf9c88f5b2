//! What a caller asks for.

use std::fmt;
use std::num::NonZero;

use life_core::analysis::Motion;
use life_core::{Rule, Snapshot};

use crate::Symmetry;

/// A kind of pattern to find, and how many.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// Any rule of two states and range 1, on the plane and without B0. Of History and Super, the base rule counts.
    pub rule: Rule,
    /// What the pattern must do.
    pub goal: Goal,
    /// What every generation must have. With `None`, a box that grows tries each that can help.
    pub symmetry: Option<Symmetry>,
    /// Which of the answers are wanted.
    pub wanted: Wanted,
    /// The part of the search to do, if not all of it. That needs a box.
    pub shard: Option<Shard>,
}

/// What a pattern must do, and in which box. Without a size or a margin, the box grows until something is found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Goal {
    /// To be a still life, an oscillator or a spaceship, with no smaller period.
    Periodic {
        /// Its period, and its move in that time.
        motion: Motion,
        /// The box, about the origin, that holds the generations of one period.
        size: Option<Size>,
    },
    /// To be one of those, and have certain cells in generation 0.
    Completion {
        /// Cells that must be live. Under History or Super, those in state 4 must be dead.
        known: Snapshot,
        /// Its period, and its move in that time.
        motion: Motion,
        /// How far the box reaches past the known cells.
        margin: Option<u32>,
    },
    /// To become a given pattern, with nothing else on the plane.
    Parent {
        /// That pattern.
        child: Snapshot,
        /// How long it takes.
        generations: u64,
        /// How far the box reaches past the child. The generations in between may leave it.
        margin: Option<u32>,
    },
}

/// The sides of a box. It displays as `12x16`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// Which answers are wanted. Two count as one if they differ only in place, orientation or phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Any so many.
    Count(NonZero<u64>),
    /// All in the box; or, of a box that grows, all in the first that has any.
    All,
    /// One of the least population in the box. A box that grows keeps some room around the best so far.
    Smallest,
}

/// One of several parts of a search, which need no contact. Together they cover the box, and an object may be in
/// more than one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// Which part, from 0.
    pub index: u32,
    /// How many parts there are.
    pub count: u32,
}

impl Shard {
    /// The most parts that a search can be split into.
    pub const MOST: u32 = 10_000;
}

impl Wanted {
    /// The first that is found.
    pub const ONE: Self = Self::Count(NonZero::<u64>::MIN);
}

/// One answer, under Conway's rule or that of the goal's pattern.
impl From<Goal> for Problem {
    fn from(goal: Goal) -> Self {
        let rule = match &goal {
            Goal::Periodic { .. } => Rule::LIFE,
            Goal::Completion { known: source, .. } | Goal::Parent { child: source, .. } => source.rule.clone(),
        };
        Self { rule, goal, symmetry: None, wanted: Wanted::ONE, shard: None }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
