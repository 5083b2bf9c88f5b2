//! Rotates and flips a stamp, or the cells of a selection.

use life_core::{Bounds, Error, Int, Orientation, Pattern, PatternBuilder, Rule, Run};

use super::{Point, Stamp, middle_of};
use crate::memory::check_copy;

/// Shared squares can hold more cells than could ever be gone through, so the memory limit caps their number too.
const BYTES_PER_TURNED_CELL: u64 = 16;

impl Stamp {
    pub fn turned(&self, turn: Orientation, rule: &Rule, memory: u64) -> Result<Self, Error> {
        if rule.is_hexagonal() {
            let (dx, dy) = (-&self.handle.x, -&self.handle.y);
            let about_handle = self.mapped(|pattern| pattern.translated(&dx, &dy, memory))?;
            let turned = about_handle.mapped(|pattern| turned_hexagons(pattern, turn, memory))?;
            return Ok(Self { handle: Point::default(), ..turned });
        }
        let turned = self.mapped(|pattern| turned_squares(pattern, turn, memory))?;
        Ok(Self { handle: middle_of(&turned.pattern), ..turned })
    }
}

/// Where a rectangle of whole dots, each 2^`scale` cells wide, lies once it has turned about its middle.
pub fn turned_rectangle(bounds: &Bounds, turn: Orientation, scale: u32) -> Bounds {
    let turned = bounds.oriented(turn);
    // Rounding toward zero makes the next rotation shift back by just as much.
    let excess = bounds.width() - turned.width();
    let half = (excess.abs() >> (scale + 1)) << scale;
    let shift = if excess.is_negative() { -half } else { half };
    let (left, bottom) = (&bounds.left + &shift, &bounds.bottom - &shift);
    Bounds::new(&left, &left + turned.width() - 1, &bottom, &bottom + turned.height() - 1)
}

/// Turns `cells` together with the rectangle `from` around them, which becomes `to`.
pub fn turned_within(
    cells: &Pattern,
    turn: Orientation,
    from: &Bounds,
    to: &Bounds,
    memory: u64,
) -> Result<Pattern, Error> {
    let about_origin = from.oriented(turn);
    let (dx, dy) = (&to.left - about_origin.left, &to.bottom - about_origin.bottom);
    turned_squares(cells, turn, memory)?.translated(&dx, &dy, memory)
}

fn turned_squares(pattern: &Pattern, turn: Orientation, memory: u64) -> Result<Pattern, Error> {
    check_copy(pattern, memory)?;
    pattern.oriented(turn, memory)
}

/// A quarter turn becomes one of 60°, and a flip mirrors what is on screen.
fn turned_hexagons(pattern: &Pattern, turn: Orientation, memory: u64) -> Result<Pattern, Error> {
    let image: fn(i128, i128) -> (i128, i128) = match turn {
        Orientation::Rotate90 => |x, y| (-y, x + y),
        Orientation::Rotate270 => |x, y| (x + y, -x),
        Orientation::FlipX => |x, y| (-x - y, y),
        Orientation::FlipY => |x, y| (x + y, -y),
        // The others are symmetries of hexagons as they are of squares.
        _ => return turned_squares(pattern, turn, memory),
    };
    check_copy(pattern, memory)?;
    if pattern.population() > Int::from(memory / BYTES_PER_TURNED_CELL) {
        return Err(Error::OutOfMemory { limit: memory });
    }
    let narrowed = |coordinate| i64::try_from(coordinate).map_err(|_| Error::OutOfRange);
    let mut turned = PatternBuilder::new(memory);
    for (Run { x: first, y, length }, state) in pattern.state_runs()? {
        for offset in 0..length {
            let (x, y) = image(i128::from(first) + i128::from(offset), y.into());
            turned.add_state_run(narrowed(x)?, narrowed(y)?, 1, state)?;
        }
    }
    turned.build()
}
