//! Rotates and flips a stamp, or the cells of a selection.

use life_core::{Bounds, Error, Int, Pattern, PatternBuilder, Rule, Run};

use super::{Point, Stamp, middle_of};
use crate::memory::check_copy;

/// Shared squares can hold more cells than could ever be gone through, so the memory limit caps their number too.
const BYTES_PER_TURNED_CELL: u64 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
    FlipX,
    FlipY,
}

impl Stamp {
    pub fn turned(&self, turn: Turn, rule: &Rule, memory: u64) -> Result<Self, Error> {
        if rule.is_hexagonal() {
            let (dx, dy) = (-&self.handle.x, -&self.handle.y);
            let about_handle = self.mapped(|pattern| pattern.translated(&dx, &dy, memory))?;
            let turned = about_handle.mapped(|pattern| turn.of_hexagons(pattern, memory))?;
            return Ok(Self { handle: Point::default(), ..turned });
        }
        let turned = self.mapped(|pattern| turn.of_squares(pattern, memory))?;
        Ok(Self { handle: middle_of(&turned.pattern), ..turned })
    }
}

impl Turn {
    /// Where a rectangle of whole dots, each 2^`scale` cells wide, lies once it has turned about its middle.
    pub fn of_rectangle(self, bounds: &Bounds, scale: u32) -> Bounds {
        if matches!(self, Self::FlipX | Self::FlipY) {
            return bounds.clone();
        }
        // Rounding toward zero makes the next rotation shift back by just as much.
        let excess = bounds.width() - bounds.height();
        let half = (excess.abs() >> (scale + 1)) << scale;
        let shift = if excess.is_negative() { -half } else { half };
        let (left, bottom) = (&bounds.left + &shift, &bounds.bottom - &shift);
        Bounds::new(&left, &left + bounds.height() - 1, &bottom, &bottom + bounds.width() - 1)
    }

    /// Turns `cells` together with the rectangle `from` around them, which becomes `to`.
    pub fn in_rectangle(self, cells: &Pattern, from: &Bounds, to: &Bounds, memory: u64) -> Result<Pattern, Error> {
        let turned = self.of_squares(cells, memory)?;
        let Some((before, after)) = cells.bounds().zip(turned.bounds()) else { return Ok(turned) };
        let (left, right) = (&before.left - &from.left, &from.right - &before.right);
        let (bottom, top) = (&before.bottom - &from.bottom, &from.top - &before.top);
        let (left_margin, bottom_margin) = match self {
            Self::Left => (top, left),
            Self::Right => (bottom, right),
            Self::FlipX => (right, bottom),
            Self::FlipY => (left, top),
        };
        let (dx, dy) = (&to.left + left_margin - after.left, &to.bottom + bottom_margin - after.bottom);
        turned.translated(&dx, &dy, memory)
    }

    fn of_squares(self, pattern: &Pattern, memory: u64) -> Result<Pattern, Error> {
        check_copy(pattern, memory)?;
        Ok(match self {
            Self::Left => pattern.transposed().flipped_x(),
            Self::Right => pattern.transposed().flipped_y(),
            Self::FlipX => pattern.flipped_x(),
            Self::FlipY => pattern.flipped_y(),
        })
    }

    /// Turns by 60°, or mirrors what is on screen. These do not map squares to squares, so they go cell by cell.
    fn of_hexagons(self, pattern: &Pattern, memory: u64) -> Result<Pattern, Error> {
        check_copy(pattern, memory)?;
        if pattern.population() > Int::from(memory / BYTES_PER_TURNED_CELL) {
            return Err(Error::OutOfMemory { limit: memory });
        }
        let mut turned = PatternBuilder::new(memory);
        for (Run { x: first, y, length }, state) in pattern.state_runs()? {
            for x in (0..length).map(|offset| first.wrapping_add_unsigned(offset)) {
                let sum = x.checked_add(y).ok_or(Error::OutOfRange)?;
                let negated = |value: i64| value.checked_neg().ok_or(Error::OutOfRange);
                let (x, y) = match self {
                    Self::Left => (negated(y)?, sum),
                    Self::Right => (sum, negated(x)?),
                    Self::FlipX => (negated(sum)?, y),
                    Self::FlipY => (sum, negated(y)?),
                };
                turned.add_state_run(x, y, 1, state)?;
            }
        }
        turned.build()
    }
}
