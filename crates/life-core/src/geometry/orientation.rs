//! The turns and flips of the square grid.

use std::fmt;

use super::{Bounds, Cell};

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

    /// The turn anticlockwise by this angle, if that is a multiple of 90.
    pub fn of_degrees(degrees: i64) -> Option<Self> {
        (degrees % 90 == 0).then(|| Self::ALL[degrees.rem_euclid(360) as usize / 90])
    }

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
    pub(crate) fn swaps(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Rotate270 | Self::SwapXy | Self::SwapXyFlip)
    }

    pub(crate) fn negates_x(self) -> bool {
        matches!(self, Self::Rotate90 | Self::Rotate180 | Self::FlipX | Self::SwapXyFlip)
    }

    pub(crate) fn negates_y(self) -> bool {
        matches!(self, Self::Rotate180 | Self::Rotate270 | Self::FlipY | Self::SwapXyFlip)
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
