//! A rectangle of cells as plain rows of bits.

use std::ops::RangeInclusive;

use crate::draw::{Densities, RowPlotter, Surface};
use crate::engine::View;
use crate::geometry::Rect;
use crate::{Bounds, Cell, Error, Int, Pattern, PatternBuilder, Raster, Viewport};

pub(super) const WORD: usize = u32::BITS as usize;

/// Bit `x % 32` of word `x / 32` of row `y` is the cell `(x, y)` from the corner. Bits past the width are dead.
#[derive(Clone)]
pub(super) struct Bitmap {
    pub(super) corner: Cell,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) words: Vec<u32>,
}

impl Bitmap {
    /// The bytes that a bitmap of this area would take.
    pub(super) fn bytes_for(Rect { low, high }: Rect) -> u64 {
        let words_per_row = high.x.abs_diff(low.x) / WORD as u64 + 1;
        let rows = high.y.abs_diff(low.y).saturating_add(1);
        words_per_row.saturating_mul(rows).saturating_mul(size_of::<u32>() as u64)
    }

    /// The pattern must lie within the area.
    pub(super) fn new(Rect { low, high }: Rect, pattern: &Pattern) -> Result<Self, Error> {
        let width = (high.x - low.x + 1) as usize;
        let height = (high.y - low.y + 1) as usize;
        let words_per_row = width.div_ceil(WORD);
        let mut words = vec![0; words_per_row * height];
        for (corner, leaf) in pattern.leaves()? {
            for (y, bits) in (0..).zip(leaf.rows).filter(|&(_, bits)| bits != 0) {
                // The leaf may stick out of the area, but its first live cell does not.
                let first = bits.trailing_zeros();
                let column = (corner.x + i64::from(first) - low.x) as usize;
                let row = (corner.y + y - low.y) as usize;
                add_bits(&mut words[row * words_per_row..][..words_per_row], column, (bits >> first).into());
            }
        }
        Ok(Self { corner: low, width, height, words })
    }

    pub(super) fn words_per_row(&self) -> usize {
        self.width.div_ceil(WORD)
    }

    /// The row at this y, if the bitmap has one.
    pub(super) fn row(&self, y: i64) -> Option<&[u32]> {
        let row = usize::try_from(y.checked_sub(self.corner.y)?).ok().filter(|&row| row < self.height)?;
        Some(&self.words[row * self.words_per_row()..][..self.words_per_row()])
    }

    /// Up to 32 cells from `start` rightward, as far as the bitmap goes, and how many those are.
    pub(super) fn bits_from(&self, start: Cell) -> Option<(u32, usize)> {
        let x = usize::try_from(start.x.checked_sub(self.corner.x)?).ok().filter(|&x| x < self.width)?;
        let row = self.row(start.y)?;
        let pair = u64::from(row[x / WORD]) | row.get(x / WORD + 1).map_or(0, |&next| u64::from(next) << WORD);
        Some(((pair >> (x % WORD)) as u32, WORD.min(self.width - x)))
    }

    /// Calls `visit(x, y, bits)` for each word in these rows that has a live cell.
    fn for_each_word(&self, rows: RangeInclusive<i64>, mut visit: impl FnMut(i64, i64, u32)) {
        let Rect { low, high } = Rect::sized(self.corner, self.width, self.height);
        for y in low.y.max(*rows.start())..=high.y.min(*rows.end()) {
            let words = (self.corner.x..).step_by(WORD).zip(self.row(y).unwrap_or_default());
            words.filter(|&(_, &bits)| bits != 0).for_each(|(x, &bits)| visit(x, y, bits));
        }
    }

    fn plot(&self, plotter: &mut RowPlotter<impl Surface>) {
        self.for_each_word(plotter.visible.low.y..=plotter.visible.high.y, |x, y, bits| {
            if !plotter.is_done(Rect::sized(Cell::new(x, y), WORD, 1)) {
                plotter.add_rows(x, y, &[bits]);
            }
        });
    }
}

/// Sets the cells of a row from `x` on. Those past its end must be dead.
pub(super) fn add_bits(row: &mut [u32], x: usize, bits: u32) {
    let spread = u64::from(bits) << (x % WORD);
    row[x / WORD] |= spread as u32;
    if let Some(next) = row.get_mut(x / WORD + 1) {
        *next |= (spread >> WORD) as u32;
    }
}

impl View for Bitmap {
    fn population(&self) -> Int {
        self.words.iter().map(|bits| u64::from(bits.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut extent = None;
        self.for_each_word(i64::MIN..=i64::MAX, |x, y, bits| {
            extent = Rect::around_bits(x, y, bits).into_iter().chain(extent).reduce(Rect::joined);
        });
        extent.map(Rect::to_bounds)
    }

    fn draw(&self, viewport: &Viewport) -> Raster {
        RowPlotter::draw(viewport, |plotter| self.plot(plotter))
    }

    fn density(&self, viewport: &Viewport) -> Vec<f32> {
        RowPlotter::<Densities>::draw(viewport, |plotter| self.plot(plotter)).into()
    }

    fn pattern(&self) -> Pattern {
        PatternBuilder::unlimited(|builder| {
            let mut added = Ok(());
            self.for_each_word(i64::MIN..=i64::MAX, |x, y, bits| {
                added = added.and(builder.add_bits(x, y, bits.into()))
            });
            added
        })
    }

    /// With the bitmap that each step writes.
    fn bytes(&self) -> u64 {
        2 * size_of_val(&self.words[..]) as u64
    }
}
