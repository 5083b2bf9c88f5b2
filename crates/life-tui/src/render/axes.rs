//! Labels the left and bottom edges of the canvas with round coordinates.

use std::iter::successors;

use life_core::Int;
use ratatui::buffer::Buffer;

use super::Theme;
use crate::layout::Regions;
use crate::numbers::labels;
use crate::view::{Point, View};

/// The least distance between two labels, in pixels: ten columns, or four rows.
const X_SPACING: u32 = 20;
const Y_SPACING: u32 = 16;
const X_LABEL_WIDTH: usize = 8;

pub fn draw(view: &View, theme: &Theme, regions: &Regions, buffer: &mut Buffer) {
    let Regions { gutter, canvas, .. } = *regions;
    if gutter.is_empty() {
        return;
    }
    let (projection, ellipsis) = (view.projection(), theme.pick('…', '~'));
    let visible = projection.visible();
    let bottom_left = projection.nearest_on_screen(&Point::new(&visible.left, &visible.bottom));
    let xs = round_numbers(&bottom_left.x, &visible.right, &view.cells(X_SPACING));
    for (x, label) in xs.iter().zip(labels(&xs, X_LABEL_WIDTH, ellipsis)) {
        let text = format!("{}{label}", theme.pick('╵', '|'));
        let column = projection.character_of(&Point::new(x, &visible.bottom)).0.max(0) as u16;
        if usize::from(column) + text.chars().count() <= canvas.width.into() {
            buffer.set_string(canvas.x + column, canvas.y + projection.used.height, text, theme.faint);
        }
    }
    let width = usize::from(gutter.width - 1);
    let ys = round_numbers(&visible.bottom, &visible.top, &view.cells(Y_SPACING));
    for (y, label) in ys.iter().zip(labels(&ys, width, ellipsis)) {
        let text = format!("{label:>width$}{}", theme.pick('╶', ' '));
        let row = projection.character_of(&Point::new(&visible.left, y)).1 as u16;
        if row < gutter.height {
            buffer.set_string(gutter.x, gutter.y + row, text, theme.faint);
        }
    }
}

/// The multiples from `low` to `high` of the least step that is at least `spacing`, and is 1, 2 or 5 and then zeros.
pub fn round_numbers(low: &Int, high: &Int, spacing: &Int) -> Vec<Int> {
    let decades = successors(Some(Int::from(1)), |decade| Some(decade * 10));
    let mut steps = decades.flat_map(|decade| [1, 2, 5].map(|digit| &decade * digit));
    let step = steps.find(|step| step >= spacing).unwrap_or_default();
    let first = (-low).div_mod_floor(&step).map(|(_, short)| low + short);
    successors(first, |value| Some(value + &step)).take_while(|value| value <= high).collect()
}
