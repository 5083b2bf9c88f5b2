//! A pattern held at a place, cheap to move: a floating paste, or a stroke of the pen.

mod phase;
mod turn;

use life_core::{Error, Orientation, Pattern, Rule, Snapshot, Viewport};

pub use self::turn::{turned_rectangle, turned_within};
use super::{Dot, Picture, Point};
use crate::memory::check_conversion;
use crate::rules::losses;

/// Moving a large pattern's cells takes a copy of it, so they stay where they are until the stamp is placed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamp {
    pub pattern: Pattern,
    /// The rule whose states the pattern has; none if that is the universe's.
    rule: Option<Rule>,
    /// The cell of the pattern by which it is held.
    handle: Point,
    /// Where that cell lies in the universe.
    pub at: Point,
    /// How many generations the pattern has been advanced since it was picked up, less those it was taken back.
    pub phase: i64,
    /// An earlier phase and its cells, from which a step back is replayed.
    earlier: Option<(i64, Pattern)>,
}

/// What a stamp does to the cells under its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Eraser,
}

impl Tool {
    /// A cell that has the pen's state already is erased.
    pub fn toggling(cell_state: u8, pen_state: u8) -> Self {
        if cell_state == pen_state { Self::Eraser } else { Self::Pen }
    }
}

/// A change to a floating paste.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reshape {
    Turn(Orientation),
    NextPhase,
    PreviousPhase,
}

impl Stamp {
    /// Holds a pattern by its origin.
    pub fn new(pattern: Pattern, at: Point) -> Self {
        Self { pattern, at, ..Self::default() }
    }

    /// Picks a pattern up by its middle, without moving it.
    pub fn lift(pattern: Pattern, rule: Rule) -> Self {
        let handle = middle_of(&pattern);
        Self { pattern, rule: Some(rule), at: handle.clone(), handle, ..Self::default() }
    }

    pub fn moved_to(&self, at: Point) -> Self {
        Self { at, ..self.clone() }
    }

    /// With only the states that `rule` has. Until it is placed a stamp keeps its own, for the rule may yet change.
    pub fn under(&self, rule: &Rule, memory: u64) -> Result<Self, Error> {
        let own = self.rule.as_ref().unwrap_or(rule);
        let converted = self.mapped(|pattern| {
            check_conversion(pattern, own, rule, memory)?;
            Ok(rule.convert_states(own, pattern))
        })?;
        Ok(Self { rule: Some(rule.clone()), ..converted })
    }

    /// What [`under`](Self::under) would do to its cells, if anything.
    pub fn loss_under(&self, rule: &Rule) -> Option<String> {
        let cells = Snapshot { pattern: self.pattern.clone(), rule: self.rule.clone()?, ..Snapshot::default() };
        losses(&cells, &rule.with_grid(None))
    }

    /// The cells where they lie in the universe.
    pub fn placed(&self, memory: u64) -> Result<Pattern, Error> {
        let Point { x, y } = self.offset();
        self.pattern.translated(&x, &y, memory)
    }

    /// Exact when a dot is one cell, and otherwise to within a dot.
    pub fn draw(&self, viewport: &Viewport, rule: &Rule) -> Picture {
        let Point { x, y } = self.offset();
        let (left, top) = (&viewport.left - (x >> viewport.scale), &viewport.top - (y >> viewport.scale));
        let picture = Picture::drawn(viewport.clone(), |_| self.pattern.draw(&Viewport { left, top, ..*viewport }));
        match self.rule.clone().filter(|own| own.states() > 2 && own != rule) {
            Some(own) => picture.mapped(|_, _, dot| Dot::of_state(rule.state_from(&own, dot.state()))),
            None => picture,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.pattern.bytes() + self.earlier.as_ref().map_or(0, |(_, pattern)| pattern.bytes())
    }

    /// Changes the present phase and the earlier one alike.
    fn mapped(&self, change: impl Fn(&Pattern) -> Result<Pattern, Error>) -> Result<Self, Error> {
        let earlier = match &self.earlier {
            Some((phase, pattern)) => Some((*phase, change(pattern)?)),
            None => None,
        };
        Ok(Self { pattern: change(&self.pattern)?, earlier, ..self.clone() })
    }

    fn offset(&self) -> Point {
        Point::new(&self.at.x - &self.handle.x, &self.at.y - &self.handle.y)
    }
}

fn middle_of(pattern: &Pattern) -> Point {
    pattern.bounds().map(|bounds| Point::center_of(&bounds)).unwrap_or_default()
}
