//! Brings a pattern that lies across the edges of a bounded grid back onto it.

use super::grid::{Edges, Grid, Topology};
use crate::{Bounds, Error, Int, Orientation, Pattern};

impl Grid {
    /// Whether this is a torus, tube or Klein bottle, on which a pattern can be moved over an edge.
    pub(crate) fn wraps(&self) -> bool {
        !matches!(self.topology(), Topology::Plane | Topology::CrossSurface | Topology::Sphere)
    }

    /// Whether a move parts cells within `bounds` that may be neighbors across a twisted or folded edge.
    pub(crate) fn tears(&self, bounds: &Bounds, dx: &Int, dy: &Int) -> bool {
        let room = self.bounds(bounds);
        // Cells interact from two apart.
        let is_near = |gap: Int| gap <= 1.into();
        let [left, right] = [&bounds.left - &room.left, &room.right - &bounds.right].map(is_near);
        let [bottom, top] = [&bounds.bottom - &room.bottom, &room.top - &bounds.top].map(is_near);
        let tears_ends = bottom && top && !dx.is_zero();
        let tears_sides = left && right && !dy.is_zero();
        match self.topology() {
            Topology::Plane | Topology::Torus | Topology::ShiftedTorus { .. } => false,
            Topology::KleinBottle { twisted: Edges::TopAndBottom, .. } => tears_ends,
            Topology::KleinBottle { twisted: Edges::LeftAndRight, .. } => tears_sides,
            Topology::CrossSurface => tears_ends || tears_sides,
            Topology::Sphere => (top && left || bottom && right) && !(dx + dy).is_zero(),
        }
    }

    /// The pattern with each cell that is off the grid brought in across the joined edges. `None` unless this is a torus,
    /// tube or Klein bottle, and the pattern is no larger than it. `memory` is as for [`Pattern::union`].
    pub fn wrap(&self, pattern: &Pattern, memory: u64) -> Result<Option<Pattern>, Error> {
        // Crossing the first pair may take cells past the second.
        let first = match self.topology() {
            Topology::Torus => Edges::TopAndBottom,
            Topology::ShiftedTorus { edges, .. } | Topology::KleinBottle { twisted: edges, .. } => edges,
            Topology::Plane | Topology::CrossSurface | Topology::Sphere => return Ok(None),
        };
        let second = if first == Edges::TopAndBottom { Edges::LeftAndRight } else { Edges::TopAndBottom };
        let Some(occupied) = pattern.bounds() else { return Ok(Some(pattern.clone())) };
        let room = self.bounds(&occupied);
        if occupied.width() > room.width() || occupied.height() > room.height() {
            return Ok(None);
        }
        let mut wrapped = Pattern::default();
        for piece in self.brought_across(first, pattern, memory)? {
            for piece in self.brought_across(second, &piece, memory)? {
                wrapped = wrapped.union(&piece, memory)?;
            }
        }
        Ok(Some(wrapped))
    }

    /// Cuts the pattern where one of `edges` would lie, and brings each piece in between them.
    fn brought_across(&self, edges: Edges, pattern: &Pattern, memory: u64) -> Result<Vec<Pattern>, Error> {
        let Some(occupied) = pattern.bounds() else { return Ok(Vec::new()) };
        let room = self.bounds(&occupied);
        // Crossings count downward or rightward.
        let (distance, side) = match edges {
            Edges::TopAndBottom => (&room.top - &occupied.top, room.height()),
            Edges::LeftAndRight => (&occupied.left - &room.left, room.width()),
        };
        let (fewest, _) = distance.div_mod_floor(&side).expect("a side has cells");
        let piece = |crossings: Int| {
            let way = &crossings * &side;
            let (dx, dy) = if edges == Edges::TopAndBottom { (0.into(), way) } else { (-way, 0.into()) };
            let between = match edges {
                Edges::TopAndBottom => Bounds::new(&occupied.left, &occupied.right, &room.bottom, &room.top),
                Edges::LeftAndRight => Bounds::new(&room.left, &room.right, &occupied.bottom, &occupied.top),
            };
            let piece = pattern.translated(&dx, &dy, memory)?.clipped(&between);
            self.shifted_or_mirrored(edges, piece, crossings, memory)
        };
        [&fewest + 1, fewest].into_iter().map(piece).collect()
    }

    /// What so many crossings of `crossed` do along those edges.
    fn shifted_or_mirrored(
        &self,
        crossed: Edges,
        piece: Pattern,
        crossings: Int,
        memory: u64,
    ) -> Result<Pattern, Error> {
        let (corner, zero) = (self.top_left(), Int::default());
        let (orientation, dx, dy) = match self.topology() {
            Topology::ShiftedTorus { edges, shift } if edges == crossed => match edges {
                Edges::TopAndBottom => (Orientation::Identity, crossings * shift, zero),
                Edges::LeftAndRight => (Orientation::Identity, zero, crossings * -shift),
            },
            // A flip about the origin, and then a move by the sum of the first and last column or row, swaps those two.
            // The columns run from `corner.x` to `corner.x + width - 1`, and the rows down to `corner.y - height + 1`.
            Topology::KleinBottle { twisted, shift } if twisted == crossed && crossings.is_odd() => match twisted {
                Edges::TopAndBottom => (Orientation::FlipX, Int::from(2 * corner.x - 1 - shift) + self.width(), zero),
                Edges::LeftAndRight => (Orientation::FlipY, zero, Int::from(2 * corner.y + 1 + shift) - self.height()),
            },
            _ => return Ok(piece),
        };
        piece.oriented(orientation, memory)?.translated(&dx, &dy, memory)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Bounds, Cell, Int, Pattern, Rule};

    fn wrapped(suffix: &str, pattern: &Pattern) -> Option<Pattern> {
        format!("B3/S23:{suffix}").parse::<Rule>().unwrap().grid().unwrap().wrap(pattern, u64::MAX).unwrap()
    }

    #[test]
    fn each_cell_goes_to_the_one_that_is_seen_in_its_place() {
        let soup = Pattern::random(&Bounds::square(7), 1, u64::MAX).unwrap();
        for suffix in ["T10,8", "T0,8", "T9+3,8", "T9,8-2", "K10*,8", "K10,9*", "K10*+1,8", "K10,8*+1"] {
            let grid = format!("B3/S23:{suffix}").parse::<Rule>().unwrap().grid().unwrap();
            for (dx, dy) in [(0, 0), (5, 0), (0, -4), (-4, 5), (6, -3)] {
                let moved = soup.translated(&dx.into(), &dy.into(), u64::MAX).unwrap();
                let expected = moved.cells().unwrap().map(|cell| grid.source(cell).unwrap()).collect();
                assert_eq!(wrapped(suffix, &moved), Some(expected), "{suffix} {dx},{dy}");
            }
        }
    }

    #[test]
    fn distance_is_no_limit_but_size_and_open_edges_are() {
        let row = |places: &[i64]| places.iter().map(|&x| Cell::new(x, 0)).collect::<Pattern>();
        let far = row(&[4, 5]).translated(&Int::parse_count("1e40").unwrap(), &0.into(), u64::MAX).unwrap();
        assert_eq!(wrapped("T10,8", &far), Some(row(&[4, -5])));
        assert_eq!(wrapped("T10,8", &row(&[0, 10])), None);
        assert_eq!(wrapped("P10,8", &far), None);
    }
}
