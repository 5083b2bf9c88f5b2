//! A set of a field's lanes, such as those that the next step must compute.

use super::{BANDS, STRIPS};
use crate::small::bits::set_bits;

/// The lanes of a band: one bit each in a word.
pub(super) const BAND: usize = u64::BITS as usize;

#[derive(Clone)]
pub(super) struct LaneSet {
    /// Bit `s` of `strips[b]` says that `lanes[b][s]` is not 0.
    pub strips: [u64; BANDS],
    /// Bit `i` of `lanes[b][s]` is lane `BAND * b + i` of strip `s`.
    pub lanes: [[u64; STRIPS]; BANDS],
}

/// Lanes of one strip that follow each other.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub strip: usize,
    pub first: usize,
    pub length: usize,
}

impl LaneSet {
    pub const EMPTY: Self = Self { strips: [0; BANDS], lanes: [[0; STRIPS]; BANDS] };

    pub fn is_empty(&self) -> bool {
        self.strips == [0; BANDS]
    }

    /// Adds lane `first + i` of `strip` for each bit `i` of `lanes`.
    #[inline(always)]
    pub fn insert(&mut self, strip: usize, first: usize, lanes: u16) {
        let (band, offset) = (first / BAND, first % BAND);
        let lanes = u128::from(lanes) << offset;
        self.insert_in_band(band, strip, lanes as u64);
        if lanes >> BAND != 0 {
            self.insert_in_band(band + 1, strip, (lanes >> BAND) as u64);
        }
    }

    #[inline(always)]
    pub fn insert_in_band(&mut self, band: usize, strip: usize, lanes: u64) {
        self.lanes[band][strip] |= lanes;
        self.strips[band] |= u64::from(lanes != 0) << strip;
    }

    pub fn insert_all(&mut self, other: &Self) {
        for band in 0..BANDS {
            set_bits(other.strips[band]).for_each(|strip| self.insert_in_band(band, strip, other.lanes[band][strip]));
        }
    }

    pub fn clear(&mut self) {
        for (strips, lanes) in self.strips.iter_mut().zip(&mut self.lanes) {
            set_bits(std::mem::take(strips)).for_each(|strip| lanes[strip] = 0);
        }
    }

    /// A run ends at the edge of a band, if not before.
    #[inline]
    pub fn for_each_run(&self, mut visit: impl FnMut(Run)) {
        for band in 0..BANDS {
            for strip in set_bits(self.strips[band]) {
                let mut lanes = self.lanes[band][strip];
                while lanes != 0 {
                    let offset = lanes.trailing_zeros();
                    let length = (lanes >> offset).trailing_ones() as usize;
                    visit(Run { strip, first: band * BAND + offset as usize, length });
                    // The carry runs through the lowest ones.
                    lanes &= lanes.wrapping_add(1 << offset);
                }
            }
        }
    }
}
