//! What a caller is told, on the way and at the end.

use std::fmt;

use life_core::{Error, Pattern};

use crate::{Size, Symmetry};

/// How a search ended.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Generation 0 of each answer, the least populous first. Under [`Wanted::Smallest`](crate::Wanted), the best.
    pub patterns: Vec<Pattern>,
    /// For each symmetry, the largest boxes that are proved to hold no answer.
    pub ruled_out: Vec<Scope>,
    /// The box that was searched to its end, last of all. It has no other answer, or under `Smallest` no better one.
    pub exhausted: Option<Scope>,
    /// Whether it is proved that no box, however large, holds an answer.
    pub is_impossible: bool,
    /// Why it ended before it had all that was wanted: it was cancelled, or reached the time or memory limit.
    pub stopped: Option<Error>,
}

/// Whether there is such a pattern. It displays in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// There is.
    Found,
    /// It is proved that the box, or the shard of it, holds none.
    None,
    /// The search was stopped first.
    Unknown,
}

/// A box and a symmetry. It displays as `12x16` or `13x22 D2_+`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scope {
    /// The sides of the box.
    pub size: Size,
    /// How far it reaches past the given pattern, if there is one.
    pub margin: Option<u32>,
    /// The symmetry, about its center.
    pub symmetry: Symmetry,
}

/// News of a search, given on the calling thread.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// It is at work in this box. This comes at most ten times a second.
    Trying {
        /// The box.
        scope: Scope,
        /// Generation 0 of the attempt there that has come furthest.
        partial: &'a Pattern,
    },
    /// It has a new answer, or under [`Wanted::Smallest`](crate::Wanted) a better one.
    Found(&'a Pattern),
}

impl Outcome {
    /// Whether there is such a pattern.
    pub fn answer(&self) -> Answer {
        match (self.patterns.is_empty(), self.stopped) {
            (false, _) => Answer::Found,
            (true, None) => Answer::None,
            (true, Some(_)) => Answer::Unknown,
        }
    }
}

impl Scope {
    /// Whether each pattern of the other has a place here.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        let spare = |side: fn(Size) -> u32| side(self.size).checked_sub(side(other.size));
        let (Some(columns), Some(rows)) = (spare(|size| size.width), spare(|size| size.height)) else { return false };
        let keeps_center = columns.is_multiple_of(2) && rows.is_multiple_of(2);
        match self.symmetry {
            Symmetry::C1 => true,
            Symmetry::D2X => other.symmetry == Symmetry::D2X && columns == rows,
            symmetry => other.symmetry == symmetry && keeps_center,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symmetry {
            Symmetry::C1 => self.size.fmt(formatter),
            symmetry => write!(formatter, "{} {symmetry}", self.size),
        }
    }
}
