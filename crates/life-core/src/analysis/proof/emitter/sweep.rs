//! Decides whether two sets of rectangles ever meet, as one moves on forever past the other.

use super::{Shift, dot, left_of, times};
use crate::Cell;
use crate::geometry::Rect;

/// A motion by any sum of some directions, each taken any number of times.
pub(super) struct Sweep {
    /// The ways in which it never gains ground. A rectangle sweeps a convex shape, whose edges all face one of these.
    normals: Vec<Shift>,
}

impl Sweep {
    pub fn new(directions: &[Shift]) -> Self {
        let axes = [Cell::new(1, 0), Cell::new(0, 1)];
        let normals = directions.iter().map(|&direction| left_of(direction)).chain(axes);
        let both_ways = normals.flat_map(|normal| [normal, times(normal, -1)]);
        let never_gains = |&normal: &Shift| directions.iter().all(|&direction| dot(direction, normal) <= 0);
        Self { normals: both_ways.filter(never_gains).collect() }
    }

    /// Whether one of `moving` ever comes within `distance` of one of `fixed`. Neither may be empty. This is quick if
    /// rectangles that lie together are listed together.
    pub fn comes_within(&self, distance: i64, moving: &[Rect], fixed: &[Rect]) -> bool {
        let separates = |&normal: &Shift| {
            let front = moving.iter().map(|rect| furthest(rect.grown(distance), normal)).max();
            front < fixed.iter().map(|&rect| -furthest(rect, times(normal, -1))).min()
        };
        if self.normals.iter().any(separates) {
            false
        } else if moving.len() > fixed.len() {
            halves(moving).any(|half| self.comes_within(distance, half, fixed))
        } else {
            fixed.len() == 1 || halves(fixed).any(|half| self.comes_within(distance, moving, half))
        }
    }
}

fn halves(rects: &[Rect]) -> impl Iterator<Item = &[Rect]> {
    rects.chunks(rects.len().div_ceil(2))
}

/// How far the rectangle reaches along `normal`.
fn furthest(Rect { low, high }: Rect, normal: Shift) -> i128 {
    dot(Cell::new(if normal.x < 0 { low.x } else { high.x }, if normal.y < 0 { low.y } else { high.y }), normal)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(directions: &[(i64, i64)], places: &[(i64, i64)]) -> bool {
        let directions: Vec<Shift> = directions.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        let fixed: Vec<Rect> = places.iter().map(|&(x, y)| Rect::at(Cell::new(x, y))).collect();
        Sweep::new(&directions).comes_within(1, &[Rect::at(Cell::new(0, 0))], &fixed)
    }

    #[test]
    fn one_direction_reaches_what_lies_ahead_and_nothing_beside_or_behind() {
        let places = [(-1, -1), (1000, 1002), (1000, 1003), (-2, -2)];
        assert_eq!(places.map(|place| reaches(&[(2, 2)], &[place])), [true, true, false, false]);
        assert!(!reaches(&[(2, 2)], &[(1000, 1003), (1003, 1000), (-2, -2)]), "it passes between them");
    }

    #[test]
    fn two_directions_reach_the_wedge_between_them() {
        let places = [(1000, 500), (1000, -2), (1000, 1003)];
        assert_eq!(places.map(|place| reaches(&[(1, 0), (1, 1)], &[place])), [true, false, false]);
    }
}
