//! What a pattern is found to be, or to become.

use std::ops::RangeInclusive;

use super::{Direction, Limit, Motion};
use crate::Int;

/// A pattern that repeats: a still life, an oscillator or a spaceship.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Object {
    /// The fewest generations after which it looks the same again. Even, under a rule whose background flashes.
    pub period: u64,
    /// How far it moves to the right in one period.
    pub dx: i64,
    /// How far it moves up in one period.
    pub dy: i64,
    /// The least and greatest population, unless the period is past the limit on generations.
    pub population: Option<RangeInclusive<Int>>,
    /// The canonical apgcode. There is none under Investigator, or for an object that
    /// depends on boundary cells or the edges of a bounded grid, is over 10,000 cells across, or has over 2,000,000
    /// cells in all its phases together.
    pub apgcode: Option<String>,
    /// In a census, what tells kinds apart where there is no apgcode, unless the object is too large for one. It is
    /// written like one.
    pub shape: Option<String>,
}

/// The spaceships of one kind that a gun, puffer or rake sends one way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stream {
    /// The kind, as a census gives it.
    pub ship: Object,
    /// How many there are in one period.
    pub count: u64,
    /// Which way they go.
    pub direction: Direction,
}

/// A gun, puffer or rake: a pattern that repeats, and sends out objects forever.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Emitter {
    /// The least period of it and its output together, and how far it moves in that.
    pub motion: Motion,
    /// The still lifes and oscillators of one period, each kind with its count, the most common first.
    pub leaves: Vec<(Object, u64)>,
    /// The spaceships of one period.
    pub fires: Vec<Stream>,
    /// For a gun, the fewest generations after which its streams look the same: the spacing of its ships, where that is
    /// even. A pseudo-period gun's is a fraction of its period.
    pub pseudo_period: Option<u64>,
    /// If its trail is all of a piece, the cells that it adds to that in one period, on average and rounded up.
    pub wick: Option<u64>,
    /// The motion of a fuse that burns its trail from the far end, and never catches up.
    pub fuse: Option<Motion>,
    /// Emitters of other velocities in the same pattern. None of them is faster than this one.
    pub others: Vec<Emitter>,
}

/// How a population grew while it was watched. This is an estimate, and proves nothing about the future.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// About in proportion to time.
    Linear,
    /// Clearly faster, and in an orderly way, like a breeder or spacefiller.
    Quadratic,
    /// Clearly faster, as spreading chaos.
    Explosive,
}

/// What a pattern is, or becomes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// It repeats from the start. A census takes it apart, and says that it [settles](Self::Settles) at once.
    Periodic(Object),
    /// Every cell dies.
    Dies {
        /// The first generation without a live cell.
        generation: Int,
        /// Whether the rule has B0. The cells are then those that differ from a background that may be live.
        has_b0: bool,
    },
    /// It becomes still lifes, oscillators and spaceships that never disturb each other.
    Settles {
        /// The first generation of that state.
        generation: Int,
        /// The population at that generation.
        population: Int,
        /// What is left, if that repeats as a whole. A census does not look for this.
        becomes: Option<Box<Object>>,
        /// Each kind of object with its count, the most common first. Spaceships of one kind count together whichever
        /// way they head, so only the size of their displacement is given: `dx >= dy >= 0`.
        ///
        /// `identify` lists them only if `becomes` is several objects, with up to 2,000,000 cells in all its phases.
        objects: Vec<(Object, u64)>,
    },
    /// It is or becomes a gun, puffer or rake.
    Emits(Emitter),
    /// Nothing was proved within a limit.
    Unknown {
        /// The limit.
        limit: Limit,
        /// How it grew, if it was growing steadily.
        growth: Option<Growth>,
    },
}

impl Object {
    /// `still life`, `oscillator` or `spaceship`.
    pub fn kind(&self) -> &'static str {
        match (self.period, self.dx, self.dy) {
            (1, 0, 0) => "still life",
            (_, 0, 0) => "oscillator",
            _ => "spaceship",
        }
    }

    /// A spaceship's speed in lowest terms: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        self.motion().speed()
    }

    /// Whether two objects of a census are one kind. If they have codes, those decide, since the displacement of a
    /// hexagonal ship depends on its heading.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        let has_code = self.apgcode.is_some() || self.shape.is_some();
        if has_code { self.apgcode == other.apgcode && self.shape == other.shape } else { self == other }
    }

    pub(super) fn motion(&self) -> Motion {
        Motion { period: self.period, dx: self.dx, dy: self.dy }
    }
}

impl Emitter {
    /// `gun` if it stays in place, `rake` if it moves and sends out only spaceships, and otherwise `puffer`.
    pub fn kind(&self) -> &'static str {
        match (self.moves(), &self.leaves[..], self.wick) {
            (false, ..) => "gun",
            (true, [], None) => "rake",
            (true, ..) => "puffer",
        }
    }

    /// Whether it is a puffer or rake, and no gun.
    pub fn moves(&self) -> bool {
        self.motion.direction().is_some()
    }
}

impl From<Limit> for Fate {
    fn from(limit: Limit) -> Self {
        Self::Unknown { limit, growth: None }
    }
}

impl Fate {
    /// `still life`, `oscillator`, `spaceship`, `gun`, `puffer`, `rake`, `dies`, `settles` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic(object) => object.kind(),
            Self::Dies { .. } => "dies",
            Self::Settles { .. } => "settles",
            Self::Emits(emitter) => emitter.kind(),
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The period and displacement of an object, gun, puffer or rake.
    pub fn motion(&self) -> Option<Motion> {
        match self {
            Self::Periodic(object) => Some(object.motion()),
            Self::Emits(emitter) => Some(emitter.motion),
            _ => None,
        }
    }

    /// The generation at which it dies or settles.
    pub fn settled_at(&self) -> Option<&Int> {
        match self {
            Self::Dies { generation, .. } | Self::Settles { generation, .. } => Some(generation),
            _ => None,
        }
    }

    /// The objects that it [settles](Self::Settles) into, if it does.
    pub fn objects(&self) -> &[(Object, u64)] {
        if let Self::Settles { objects, .. } = self { objects } else { &[] }
    }
}
