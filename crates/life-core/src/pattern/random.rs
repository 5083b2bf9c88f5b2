//! Random soups that a seed repeats on any machine.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::{Pattern, PatternBuilder};
use crate::geometry::Rect;
use crate::{Bounds, Error, Int};

impl Pattern {
    /// A rectangle in which each cell is live with probability one half. Fails past `memory` bytes.
    ///
    /// The same seed and size give the same soup, wherever it is placed.
    pub fn random(bounds: &Bounds, seed: u64, memory: u64) -> Result<Self, Error> {
        let (width, height) = (bounds.width().max(0.into()), bounds.height().max(0.into()));
        if width.is_zero() || height.is_zero() {
            return Ok(Self::default());
        }
        if &width * &height > Int::from(memory) * 8 {
            return Err(Error::OutOfMemory { limit: memory });
        }
        let Some(Rect { low, high }) = bounds.to_rect() else {
            let at_origin = Self::random(&Bounds::new(1, width, 1, height), seed, memory)?;
            return at_origin.translated(&(&bounds.left - 1), &(&bounds.bottom - 1), memory);
        };
        let mut generator = Xoshiro256StarStar::seed_from_u64(seed);
        let mut builder = PatternBuilder::new(memory);
        for y in (low.y..=high.y).rev() {
            for x in (low.x..=high.x).step_by(64) {
                let unused = 63_u64.saturating_sub(high.x.abs_diff(x));
                builder.add_bits(x, y, generator.next_u64() >> unused)?;
            }
        }
        builder.build()
    }
}
