//! An orbit at a place and time, whose cells are therefore known at any other time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::orbit::Orbit;
use super::shape::Shape;
use crate::Cell;
use crate::geometry::Rect;

/// Cells that are further apart than this share no neighbor, and so cannot affect each other's next generation.
pub(super) const CONTACT: i64 = 2;

#[derive(Clone)]
pub(super) struct Track {
    pub orbit: Arc<Orbit>,
    /// When it has its first phase, and where.
    pub since: u64,
    pub corner: Cell,
}

impl Track {
    fn age_at(&self, time: u64) -> i64 {
        time as i64 - self.since as i64
    }

    pub fn rect_at(&self, time: u64) -> Rect {
        self.orbit.envelope_at(self.age_at(time)).shifted(self.corner.x, self.corner.y)
    }

    pub fn shape_at(&self, time: u64) -> (&Shape, Cell) {
        let (shape, offset) = self.orbit.phase_at(self.age_at(time));
        (shape, self.corner.shifted(offset.x, offset.y))
    }

    /// The generations after `time` in which it may be near a rectangle that moves at `velocity`, if there are any.
    pub fn encounter(&self, time: u64, other: Rect, velocity: [f64; 2]) -> Option<RangeInclusive<f64>> {
        // The drifts of both are rounded, by less than a cell.
        let own = self.rect_at(time).grown(CONTACT + 2);
        let gaps = [
            [other.low.x - own.high.x, other.high.x - own.low.x],
            [other.low.y - own.high.y, other.high.y - own.low.y],
        ];
        let (mut first, mut last) = (0.0, f64::INFINITY);
        for (([least, greatest], own_speed), speed) in gaps.into_iter().zip(self.orbit.velocity()).zip(velocity) {
            // Solves least <= (own_speed - speed) * t <= greatest.
            if own_speed != speed {
                let [a, b] = [least, greatest].map(|gap| gap as f64 / (own_speed - speed));
                first = a.min(b).max(first);
                last = a.max(b).min(last);
            } else if least > 0 || greatest < 0 {
                return None;
            }
        }
        (first <= last).then_some(first..=last)
    }

    /// The same for another track.
    pub fn encounter_with(&self, time: u64, other: &Self) -> Option<RangeInclusive<f64>> {
        self.encounter(time, other.rect_at(time), other.orbit.velocity())
    }
}
