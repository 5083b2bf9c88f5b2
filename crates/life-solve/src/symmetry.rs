//! The symmetries that can be asked for, as maps of a box onto itself.

use std::fmt;
use std::str::FromStr;

use life_core::Orientation::{self, FlipX, FlipY, Rotate90, Rotate180, Rotate270, SwapXy, SwapXyFlip};
use life_core::analysis::Motion;
use life_core::{Cell, Rect};

/// A symmetry about the center of a box. It displays and parses as Catagolue's names do, without their parity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symmetry {
    /// None is required.
    C1,
    /// A half turn.
    C2,
    /// A quarter turn.
    C4,
    /// Left mirrors right, or the mirror lies along a ship's way.
    D2Plus,
    /// A mirror along the diagonal from the top left, or along a ship's way.
    D2X,
    /// Both upright mirrors.
    D4Plus,
    /// Both diagonal mirrors.
    D4X,
    /// All four mirrors.
    D8,
    /// After half a period the pattern is its mirror image, and has gone half of its way.
    Glide,
}

/// A word that names no [`Symmetry`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}; the sides of the box give the parity", Symmetry::ALL.map(Symmetry::name).join(", "))]
pub struct ParseSymmetryError;

/// A turn or flip, and then a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Map {
    pub orientation: Orientation,
    shift: Cell,
    /// How many generations later a cell's image has its state.
    pub delay: usize,
}

impl Symmetry {
    /// Every one.
    pub const ALL: [Self; 9] =
        [Self::C1, Self::C2, Self::C4, Self::D2Plus, Self::D2X, Self::D4Plus, Self::D4X, Self::D8, Self::Glide];

    /// The word for it.
    pub fn name(self) -> &'static str {
        ["C1", "C2", "C4", "D2_+", "D2_x", "D4_+", "D4_x", "D8", "glide"][self as usize]
    }

    /// Its turns and flips but the identity, or `None` if nothing that moves in this way can have it.
    pub(crate) fn orientations(self, motion: Motion) -> Option<Vec<Orientation>> {
        let way = Cell::new(motion.dx, motion.dy);
        let keeps_way = |orientation: &Orientation| orientation.apply(way) == way;
        let one_of = |mirrors: &[Orientation]| mirrors.iter().copied().find(keeps_way).map(|mirror| vec![mirror]);
        let all_of = |turns: &[Orientation]| turns.iter().all(keeps_way).then(|| turns.to_vec());
        match self {
            Self::C1 => all_of(&[]),
            Self::C2 => all_of(&[Rotate180]),
            Self::C4 => all_of(&[Rotate90, Rotate180, Rotate270]),
            Self::D2Plus => one_of(&[FlipX, FlipY]),
            Self::D2X => one_of(&[SwapXyFlip, SwapXy]),
            Self::D4Plus => all_of(&[FlipX, FlipY, Rotate180]),
            Self::D4X => all_of(&[SwapXy, SwapXyFlip, Rotate180]),
            Self::D8 => all_of(&Orientation::ALL[1..]),
            Self::Glide => {
                let is_diagonal = way.x != 0 && way.y != 0;
                let has_half_way = is_diagonal || (way.x + way.y) % 2 == 0;
                one_of(&[FlipX, FlipY, SwapXy, SwapXyFlip]).filter(|_| has_half_way && motion.period.is_multiple_of(2))
            }
        }
    }

    /// Whether the sides of its box must be both odd or both even.
    pub(crate) fn needs_equal_parity(self) -> bool {
        matches!(self, Self::C4 | Self::D2X | Self::D4X | Self::D8)
    }

    /// The remainders by 2 of the width and height that give different patterns; `None` for a side that is free.
    pub(crate) fn parities(self, way: Cell) -> Vec<[Option<u32>; 2]> {
        let (odd, even) = (Some(1), Some(0));
        match self {
            Self::C1 | Self::D2X => vec![[None, None]],
            Self::D2Plus | Self::Glide if way.x == 0 => vec![[odd, None], [even, None]],
            Self::D2Plus | Self::Glide if way.y == 0 => vec![[None, odd], [None, even]],
            Self::D2Plus | Self::Glide => vec![[None, None]],
            Self::C4 | Self::D4X | Self::D8 => vec![[odd, odd], [even, even]],
            Self::C2 | Self::D4Plus => vec![[odd, odd], [even, even], [odd, even], [even, odd]],
        }
    }

    /// Its maps but the identity, or `None` as for [`orientations`](Self::orientations).
    pub(crate) fn maps(self, motion: Motion, area: Rect) -> Option<Vec<Map>> {
        let map = |orientation| match self {
            Self::Glide => Map::gliding(orientation, area, motion),
            _ => Map::about_center(orientation, area),
        };
        Some(self.orientations(motion)?.into_iter().map(map).collect())
    }
}

impl Map {
    pub fn about_center(orientation: Orientation, area: Rect) -> Self {
        Self::gliding(orientation, area, Motion { period: 0, dx: 0, dy: 0 })
    }

    /// The map that makes `motion` if it is applied twice. A diagonal mirror may miss the center by half a cell.
    fn gliding(orientation: Orientation, area: Rect, motion: Motion) -> Self {
        let twice_center = area.low.shifted(area.high.x, area.high.y);
        let turned = orientation.apply(twice_center);
        let twice_shift = twice_center.shifted(motion.dx - turned.x, motion.dy - turned.y);
        let rounding = i64::from(orientation == SwapXy);
        let shift = Cell::new(twice_shift.x >> 1, (twice_shift.y + rounding) >> 1);
        Self { orientation, shift, delay: motion.period as usize / 2 }
    }

    pub fn apply(self, cell: Cell) -> Cell {
        self.orientation.apply(cell).shifted(self.shift.x, self.shift.y)
    }
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(word: &str) -> Result<Self, ParseSymmetryError> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        Self::ALL.into_iter().find(|symmetry| plain(symmetry.name()) == plain(word)).ok_or(ParseSymmetryError)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STILL: Motion = Motion { period: 2, dx: 0, dy: 0 };

    /// The images of (1,0) in the box from (0,0) to (4,4).
    fn images(symmetry: &str, motion: Motion) -> Option<Vec<(i64, i64)>> {
        let maps = symmetry.parse::<Symmetry>().unwrap().maps(motion, Rect::sized(Cell::new(0, 0), 5, 5))?;
        Some(maps.iter().map(|map| map.apply(Cell::new(1, 0))).map(|Cell { x, y }| (x, y)).collect())
    }

    #[test]
    fn symmetries_are_about_the_center() {
        assert_eq!(images("c2", STILL).unwrap(), [(3, 4)]);
        assert_eq!(images("C4", STILL).unwrap(), [(4, 1), (3, 4), (0, 3)]);
        assert_eq!(images("D2_+", STILL).unwrap(), [(3, 0)]);
        assert_eq!(images("D2X", STILL).unwrap(), [(4, 3)]);
        assert_eq!(images("D4_+", STILL).unwrap(), [(3, 0), (1, 4), (3, 4)]);
        assert_eq!(images("D4_x", STILL).unwrap(), [(0, 1), (4, 3), (3, 4)]);
    }

    #[test]
    fn a_ships_mirror_lies_along_its_way() {
        let ship = |dx, dy| Motion { period: 4, dx, dy };
        assert_eq!(images("D2_+", ship(1, 0)).unwrap(), [(1, 4)]);
        assert_eq!(images("D2_x", ship(-1, -1)).unwrap(), [(0, 1)]);
        assert_eq!(images("glide", ship(0, 2)).unwrap(), [(3, 1)]);
        assert_eq!(
            [images("D2_+", ship(1, 1)), images("C2", ship(0, 1)), images("glide", ship(0, 1))],
            [None, None, None]
        );
    }
}
