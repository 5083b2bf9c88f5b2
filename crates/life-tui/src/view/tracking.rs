//! How the camera moves by itself as the generations pass.

use std::ops::RangeInclusive;

use life_core::{Grid, Int};

use super::Point;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tracking {
    /// The user has taken it over.
    Fixed,
    /// It keeps the whole pattern in view.
    Fit,
    Follow(Box<Trajectory>),
}

/// The straight path of a spaceship, or the place of an object that stays put.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trajectory {
    pub name: String,
    pub start: Point,
    pub generation: Int,
    /// How far it moves in one period.
    pub shift: Point,
    pub period: Int,
    /// A ship that leaves it comes back on the far side.
    pub grid: Option<Grid>,
}

impl Trajectory {
    pub fn at(&self, generation: &Int) -> Point {
        let elapsed = generation - &self.generation;
        let along = |shift: &Int| (shift * &elapsed).div_mod_floor(&self.period).unwrap_or_default().0;
        let Point { x, y } = self.start.shifted(along(&self.shift.x), along(&self.shift.y));
        Point::new(
            wrapped(x, self.grid.and_then(|grid| grid.columns())),
            wrapped(y, self.grid.and_then(|grid| grid.rows())),
        )
    }
}

fn wrapped(coordinate: Int, range: Option<RangeInclusive<i64>>) -> Int {
    let Some((first, last)) = range.map(RangeInclusive::into_inner) else { return coordinate };
    let (_, offset) = (coordinate - first).div_mod_floor(&(last - first + 1).into()).unwrap_or_default();
    offset + first
}
