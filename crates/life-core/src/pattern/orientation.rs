//! Turns and flips a pattern, and finds the turn, flip and move that take one pattern to another.

use std::fmt;

use super::Pattern;
use crate::{Bounds, Cell, Error, Int};

/// One of the eight ways to turn or flip the plane about the cell (0,0). It displays as `rot90` or `flip_x`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orientation {
    /// `(x, y)` stays where it is.
    #[default]
    Identity,
    /// A quarter turn anticlockwise, to `(-y, x)`.
    Rotate90,
    /// A half turn, to `(-x, -y)`.
    Rotate180,
    /// A quarter turn clockwise, to `(y, -x)`.
    Rotate270,
    /// Left and right change places, to `(-x, y)`.
    FlipX,
    /// Top and bottom change places, to `(x, -y)`.
    FlipY,
    /// A flip about the rising diagonal, to `(y, x)`.
    SwapXy,
    /// A flip about the falling diagonal, to `(-y, -x)`.
    SwapXyFlip,
}

impl Orientation {
    /// The four turns, then the four flips.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipX,
        Self::FlipY,
        Self::SwapXy,
        Self::SwapXyFlip,
    ];

    /// Where a cell goes.
    pub fn apply(self, Cell { x, y }: Cell) -> Cell {
        let (x, y) = if self.swaps() { (y, x) } else { (x, y) };
        Cell::new(if self.negates_x() { -x } else { x }, if self.negates_y() { -y } else { y })
    }

    /// Whether it makes a mirror image.
    pub(crate) fn is_flip(self) -> bool {
        self.swaps() ^ self.negates_x() ^ self.negates_y()
    }

    /// Whether x and y change places. That comes before any change of sign.
    fn swaps(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Rotate270 | Self::SwapXy | Self::SwapXyFlip)
    }

    fn negates_x(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Rotate180 | Self::FlipX | Self::SwapXyFlip)
    }

    fn negates_y(self) -> bool {
        matches!(self, Self::Rotate180 | Self::Rotate270 | Self::FlipY | Self::SwapXyFlip)
    }

    /// A tree is mirrored about the corner of a cell. This move takes it on to where a mirror about (0,0) would.
    fn correction(self) -> (Int, Int) {
        (u32::from(self.negates_x()).into(), u32::from(self.negates_y()).into())
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Identity => "identity",
            Self::Rotate90 => "rot90",
            Self::Rotate180 => "rot180",
            Self::Rotate270 => "rot270",
            Self::FlipX => "flip_x",
            Self::FlipY => "flip_y",
            Self::SwapXy => "swap_xy",
            Self::SwapXyFlip => "swap_xy_flip",
        })
    }
}

impl Bounds {
    /// The rectangle turned or flipped about the cell (0,0).
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let Self { left, right, bottom, top } = self.clone();
        let (columns, rows) = ((left, right), (bottom, top));
        let (columns, rows) = if orientation.swaps() { (rows, columns) } else { (columns, rows) };
        let (left, right) = if orientation.negates_x() { (-columns.1, -columns.0) } else { columns };
        let (bottom, top) = if orientation.negates_y() { (-rows.1, -rows.0) } else { rows };
        Self { left, right, bottom, top }
    }
}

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
        let (dx, dy) = orientation.correction();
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
                let correction = orientation.correction();
                return Ok(Some(Congruence { orientation, dx: dx - correction.0, dy: dy - correction.1 }));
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

#[cfg(test)]
mod tests {
    use super::*;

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
