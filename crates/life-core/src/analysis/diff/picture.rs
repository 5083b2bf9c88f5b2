//! Draws as text the cells in which two patterns differ.

use super::Diff;
use crate::{Bounds, Int, Viewport};

const COLUMNS: u64 = 76;
const ROWS: u64 = 40;
const MARGIN: u32 = 2;

impl Diff {
    /// A line that says what is shown, and then rows that fit a terminal. There are none if no cell differs.
    pub fn picture(&self) -> Vec<String> {
        let Some(bounds) = self.differing.bounds() else { return Vec::new() };
        let viewport = (0..).find_map(|scale| viewport(&bounds, scale)).expect("at some scale, any bounds fit");
        let Self { only_first, only_second, differing: all, first, .. } = self;
        let [only_first, only_second, all, first] =
            [only_first, only_second, all, first].map(|cells| cells.draw(&viewport));
        let symbol = |column, row| match (only_first.get(column, row), only_second.get(column, row)) {
            (true, false) => '-',
            (false, true) => '+',
            _ if all.get(column, row) => '*',
            _ if first.get(column, row) => 'o',
            _ => '.',
        };
        let (left, top) = (&viewport.left << viewport.scale, ((&viewport.top + 1) << viewport.scale) - 1);
        let scale = if viewport.scale == 0 { String::new() } else { format!(", 2^{} cells to a side", viewport.scale) };
        let key = format!("from {left},{top}{scale}: - only in the first, + only in the second, * changed, o in both");
        let rows = (0..viewport.height).map(|row| (0..viewport.width).map(|column| symbol(column, row)).collect());
        std::iter::once(key).chain(rows).collect()
    }
}

/// The viewport around the bounds, if it fits a terminal at this scale.
fn viewport(bounds: &Bounds, scale: u32) -> Option<Viewport> {
    let dots = |low: &Int, high: &Int, most| {
        let count: Int = (high >> scale) - (low >> scale) + 1 + 2 * MARGIN;
        count.to_u64().filter(|&count| count <= most).map(|count| count as u32)
    };
    let (width, height) = (dots(&bounds.left, &bounds.right, COLUMNS)?, dots(&bounds.bottom, &bounds.top, ROWS)?);
    Some(Viewport {
        left: (&bounds.left >> scale) - MARGIN,
        top: (&bounds.top >> scale) + MARGIN,
        scale,
        width,
        height,
    })
}
