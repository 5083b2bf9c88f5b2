//! The next state of a cell for every arrangement of live cells around it: all there is to a Life-like rule.

use crate::{Cell, Orientation};

/// Which cells of a 3×3 square are live, one bit each:
///
/// ```text
/// 6 7 8
/// 3 4 5
/// 0 1 2
/// ```
pub(crate) type Arrangement = u16;

pub(super) const SW: Arrangement = 1 << 0;
pub(super) const S: Arrangement = 1 << 1;
pub(super) const SE: Arrangement = 1 << 2;
pub(super) const W: Arrangement = 1 << 3;
pub(crate) const CENTER: Arrangement = 1 << 4;
pub(super) const E: Arrangement = 1 << 5;
pub(super) const NW: Arrangement = 1 << 6;
pub(super) const N: Arrangement = 1 << 7;
pub(super) const NE: Arrangement = 1 << 8;
pub(crate) const ALL_LIVE: Arrangement = (1 << 9) - 1;

pub(crate) const MOORE: Arrangement = ALL_LIVE & !CENTER;
pub(crate) const HEXAGONAL: Arrangement = MOORE & !(NE | SW);
pub(super) const VON_NEUMANN: Arrangement = N | E | S | W;

/// The bit of the cell `dx` to the right of the center and `dy` above it.
pub(crate) const fn bit_at(dx: i64, dy: i64) -> Arrangement {
    1 << (3 * (dy + 1) + (dx + 1))
}

/// The `(dx, dy)` of each of these cells.
pub(crate) fn offsets(cells: Arrangement) -> impl Iterator<Item = (i64, i64)> {
    (0..9).map(|bit| (bit % 3 - 1, bit / 3 - 1)).filter(move |&(dx, dy)| cells & bit_at(dx, dy) != 0)
}

/// For each of the 512 arrangements of a 3×3 square, whether its center is live in the next generation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TruthTable([u64; 8]);

impl TruthTable {
    pub(crate) const ALL_DEAD: Self = Self([0; 8]);

    pub(crate) const LIFE: Self = {
        let mut words = [0; 8];
        let mut arrangement = 0;
        while arrangement <= ALL_LIVE {
            let lives = matches!((arrangement.count_ones(), arrangement & CENTER), (3, _) | (4, CENTER));
            words[arrangement as usize / 64] |= (lives as u64) << (arrangement % 64);
            arrangement += 1;
        }
        Self(words)
    };

    pub(crate) fn from_fn(lives: impl Fn(Arrangement) -> bool) -> Self {
        let mut words = [0; 8];
        for arrangement in (0..=ALL_LIVE).filter(|&arrangement| lives(arrangement)) {
            words[usize::from(arrangement / 64)] |= 1 << (arrangement % 64);
        }
        Self(words)
    }

    /// The verdict on a square whose cell `(dx, dy)` is bit `3 * (dy + 1) + (dx + 1)`.
    pub fn lives(&self, arrangement: Arrangement) -> bool {
        self.0[usize::from(arrangement / 64)] >> (arrangement % 64) & 1 == 1
    }

    /// The first of the von Neumann, hexagonal and Moore neighborhoods beyond which no cell matters.
    pub(crate) fn least_neighborhood(&self) -> Arrangement {
        let suffices = |&neighbors: &Arrangement| {
            (0..=ALL_LIVE).all(|arrangement| self.lives(arrangement) == self.lives(arrangement & (neighbors | CENTER)))
        };
        [VON_NEUMANN, HEXAGONAL].into_iter().find(suffices).unwrap_or(MOORE)
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.least_neighborhood() == HEXAGONAL
    }

    /// Whether a turned or flipped block always gets the same verdict.
    pub fn is_kept_by(&self, orientation: Orientation) -> bool {
        let mut images: [Arrangement; 512] = [0; 512];
        for (dx, dy) in offsets(ALL_LIVE) {
            let image = orientation.apply(Cell::new(dx, dy));
            images[usize::from(bit_at(dx, dy))] = bit_at(image.x, image.y);
        }
        (1..=ALL_LIVE).all(|block| {
            let lowest = block & block.wrapping_neg();
            let image = images[usize::from(lowest)] | images[usize::from(block ^ lowest)];
            images[usize::from(block)] = image;
            self.lives(image) == self.lives(block)
        })
    }

    pub(crate) fn words(self) -> [u64; 8] {
        self.0
    }

    /// Inverting an arrangement turns `n` into `511 - n`, so the table is read backward.
    pub(crate) fn with_input_inverted(mut self) -> Self {
        self.0.reverse();
        Self(self.0.map(u64::reverse_bits))
    }

    pub(crate) fn with_output_inverted(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
