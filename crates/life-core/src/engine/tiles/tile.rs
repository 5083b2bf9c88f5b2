//! A tile's cells, and the two directions in which it is stepped.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

use crate::kernel::batch::MARGIN;

/// How many neighbors a tile has in one direction.
pub(super) const LINKS: usize = 3;
/// The side of a tile: what is left of a 32×32 window after [`MARGIN`] generations.
pub(super) const SIDE: usize = 24;
/// The columns of a window that hold a tile.
pub(super) const COLUMNS: u32 = ((1 << SIDE) - 1) << MARGIN;

/// One bit of the state of each cell of a tile. Bit `x + MARGIN` of row `y` is cell `(x, y)`, and the rest are 0.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
pub(super) struct BitPlane(pub(super) [[u32; 8]; 3]);

impl BitPlane {
    /// Bits past the side of the tile are ignored.
    pub(super) fn add_to_row(&mut self, y: usize, bits: u32) {
        self.0.as_flattened_mut()[y] |= bits << MARGIN & COLUMNS;
    }
}

/// A tile's cells: plane `i` has bit `i` of each state.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a>(pub(super) &'a [BitPlane]);

impl Tile<'_> {
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().all(|plane| plane.0.as_flattened().iter().fold(0, |any, bits| any | bits) == 0)
    }

    /// Whether a cell could be in a state above 1.
    pub(super) fn has_states(self) -> bool {
        self.0.len() > 1
    }

    /// The tile in which odd states are 1, and even ones 0.
    pub(super) fn lowest_bits(self) -> Self {
        Self(&self.0[..1])
    }

    /// How many cells are not 0.
    pub(super) fn population(self) -> u64 {
        self.occupied_rows().iter().map(|row| row.count_ones()).sum::<u32>().into()
    }

    /// Bit `x` of row `y` is set if cell `(x, y)` is not 0.
    pub(super) fn occupied_rows(self) -> [u32; SIDE] {
        let mut rows = [0; SIDE];
        for plane in self.0 {
            rows.iter_mut().zip(plane.0.as_flattened()).for_each(|(row, bits)| *row |= bits >> MARGIN);
        }
        rows
    }

    /// The links of a tile that a step in `direction` made, as far as their next windows have any of its cells.
    pub(super) fn reached_links(self, direction: Direction) -> [bool; LINKS] {
        let columns_of = |rows: &[u32]| rows.iter().fold(0, |columns, row| columns | row);
        let rows = self.occupied_rows();
        let edge = 8 * direction.edge_third();
        let (anywhere, at_end) = (columns_of(&rows), columns_of(&rows[edge..][..8]));
        let side = 0xff << edge;
        [anywhere & side != 0, at_end != 0, at_end & side != 0]
    }

    pub(super) fn states_in_row(self, y: usize) -> [u8; SIDE] {
        let mut states = [0; SIDE];
        for (x, eight) in (MARGIN..).step_by(8).zip(states.as_chunks_mut().0) {
            let bits_of = |plane: &BitPlane| spread((plane.0.as_flattened()[y] >> x) as u8);
            *eight = self.0.iter().rev().fold(0, |bytes, plane| bytes << 1 | bits_of(plane)).to_le_bytes();
        }
        states
    }
}

/// Byte `i` is bit `i`.
fn spread(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let own_bit_in_each_byte = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    // Adding 127 carries any bit up to the top of its byte.
    (own_bit_in_each_byte + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// Where a tile finds the rest of its window, and so which way the grid of tiles moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    NorthEast,
    SouthWest,
}

impl Direction {
    pub(super) fn opposite(self) -> Self {
        if self == Self::NorthEast { Self::SouthWest } else { Self::NorthEast }
    }

    /// Which third of a tile's rows, or of its columns, lies on this side.
    fn edge_third(self) -> usize {
        if self == Self::NorthEast { 2 } else { 0 }
    }
}

/// The windows of the next step in which some cells of a tile are seen.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) own: bool,
    /// Those of the tile's links, in the direction of the step that made it.
    pub(super) links: [bool; 3],
}

impl Reach {
    /// Of the cells of a [`BitPlane`] that is held in vectors.
    #[inline(always)]
    pub(super) fn of_vectors<S: Simd>([south, middle, north]: [u32x8<S>; 3], direction: Direction) -> Self {
        let anywhere = occupied_bytes(south | middle | north);
        let at_end = occupied_bytes(if direction == Direction::NorthEast { north } else { south });
        let side = 0x1111_1111 << direction.edge_third();
        Self { own: anywhere != 0, links: [anywhere & side != 0, at_end != 0, at_end & side != 0] }
    }
}

/// Bit `4 * y + i` is set if row `y` has a cell in third `i` of the columns.
#[inline(always)]
fn occupied_bytes<S: Simd>(rows: u32x8<S>) -> u32 {
    let bytes: u8x32<S> = (rows >> MARGIN as u32).bitcast();
    !bytes.simd_eq(0).to_bitmask() as u32
}
