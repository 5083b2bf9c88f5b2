//! Turns and flips a pattern, and finds the turn, flip and move that take one pattern to another.

use super::Pattern;
use crate::{Error, Int, Orientation};

/// A turn or flip, followed by a move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Congruence {
    /// The turn or flip.
    pub orientation: Orientation,
    /// The move to the right.
    pub dx: Int,
    /// The move upward.
    pub dy: Int,
}

impl Pattern {
    /// The pattern turned or flipped about the cell (0,0). `memory` is as for [`Self::translated`].
    pub fn oriented(&self, orientation: Orientation, memory: u64) -> Result<Self, Error> {
        let (dx, dy) = correction(orientation);
        self.mirrored_to(orientation).translated(&dx, &dy, memory)
    }

    /// What takes this pattern, states and all, to the other, with the first of [`Orientation::ALL`] that does.
    /// `memory` is as for [`Self::translated`].
    pub fn congruence(&self, other: &Self, memory: u64) -> Result<Option<Congruence>, Error> {
        if self.population() != other.population() {
            return Ok(None);
        }
        let (Some(ours), Some(theirs)) = (self.bounds(), other.bounds()) else {
            return Ok(Some(Congruence::default()));
        };
        for orientation in Orientation::ALL {
            let size = if orientation.swaps() { (ours.height(), ours.width()) } else { (ours.width(), ours.height()) };
            if size != (theirs.width(), theirs.height()) {
                continue;
            }
            let mirrored = self.mirrored_to(orientation);
            let Some(bounds) = mirrored.bounds() else { continue };
            let (dx, dy) = (&theirs.left - bounds.left, &theirs.top - bounds.top);
            if mirrored.translated(&dx, &dy, memory)? == *other {
                let (extra_dx, extra_dy) = correction(orientation);
                return Ok(Some(Congruence { orientation, dx: dx - extra_dx, dy: dy - extra_dy }));
            }
        }
        Ok(None)
    }

    fn mirrored_to(&self, orientation: Orientation) -> Self {
        let swapped = if orientation.swaps() { self.transposed() } else { self.clone() };
        let flipped = if orientation.negates_x() { swapped.flipped_x() } else { swapped };
        if orientation.negates_y() { flipped.flipped_y() } else { flipped }
    }
}

/// A tree is mirrored about the corner of a cell. This move takes it on to where a mirror about (0,0) would.
fn correction(orientation: Orientation) -> (Int, Int) {
    (u32::from(orientation.negates_x()).into(), u32::from(orientation.negates_y()).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    /// No turn or flip leaves these cells as they are.
    const CELLS: [(i64, i64, u8); 4] = [(0, 0, 1), (20, 0, 2), (20, -3, 1), (-7, 17, 200)];

    fn placed(place: impl Fn(i64, i64) -> (i64, i64)) -> Pattern {
        Pattern::from_states(CELLS.map(|(x, y, state)| (Cell::new(place(x, y).0, place(x, y).1), state)))
    }

    #[test]
    fn each_orientation_moves_cells_as_it_says_and_is_found_again() {
        let images = |x: i64, y: i64| [(x, y), (-y, x), (-x, -y), (y, -x), (-x, y), (x, -y), (y, x), (-y, -x)];
        let original = placed(|x, y| (x, y));
        for (index, orientation) in Orientation::ALL.into_iter().enumerate() {
            let expected = placed(|x, y| images(x, y)[index]);
            assert_eq!(original.oriented(orientation, u64::MAX), Ok(expected.clone()), "{orientation}");
            let (dx, dy) = (Int::from(-3), Int::from(1) << 80);
            let moved = expected.translated(&dx, &dy, u64::MAX).unwrap();
            assert_eq!(original.congruence(&moved, u64::MAX), Ok(Some(Congruence { orientation, dx, dy })));
        }
    }

    #[test]
    fn the_same_shape_in_other_states_is_not_congruent() {
        let original = placed(|x, y| (x, y));
        assert_eq!(original.congruence(&original.map_states(|_| 1), u64::MAX), Ok(None));
    }
}
