//! Draws a small object as text: two rows of cells to a line, or one if they have states.

use life_core::{Pattern, Raster, Rule, Viewport};

use crate::{cells_of_code, library};

/// The most columns that a picture takes, and the most rows of cells.
const MAX_SIDE: u32 = 40;

/// Lines of equal length. There are none if the object is too large, or has neither a name nor cells in its code.
pub fn of(code: &str, name: Option<&str>, rule: Option<&Rule>) -> Vec<String> {
    let in_library = || library::by_name(name?).map(library::Entry::pattern);
    cells_of_code(code, rule).or_else(in_library).and_then(|pattern| draw(&pattern, MAX_SIDE)).unwrap_or_default()
}

/// Lines of equal length, unless a side is longer than `max_side`.
pub fn draw(pattern: &Pattern, max_side: u32) -> Option<Vec<String>> {
    let bounds = pattern.bounds()?;
    let [width, height] =
        [bounds.width(), bounds.height()].map(|side| side.to_u64().filter(|&side| side <= max_side.into()));
    let (width, height) = (width? as u32, height? as u32);
    let viewport = Viewport { left: bounds.left, top: bounds.top, scale: 0, width, height: height.next_multiple_of(2) };
    let raster = &pattern.draw(&viewport);
    let shows_states = pattern.highest_state() > 1 && 2 * width.max(height) <= max_side;
    let (lines, draw): (_, fn(&Raster, u32, u32) -> &'static str) =
        if shows_states { (height, shaded) } else { (height.div_ceil(2), half_blocks) };
    Some((0..lines).map(|line| (0..width).map(|column| draw(raster, column, line)).collect()).collect())
}

fn half_blocks(raster: &Raster, column: u32, line: u32) -> &'static str {
    match (raster.get(column, 2 * line), raster.get(column, 2 * line + 1)) {
        (false, false) => " ",
        (true, false) => "▀",
        (false, true) => "▄",
        (true, true) => "█",
    }
}

fn shaded(raster: &Raster, column: u32, line: u32) -> &'static str {
    match raster.state(column, line) {
        0 => "  ",
        1 => "██",
        2 => "▒▒",
        _ => "░░",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_objects_with_cells_or_a_name_have_pictures() {
        assert_eq!(of("xs6_696", None, None), ["▄▀▄", "▀▄▀"]);
        assert_eq!(of("yl144_1_16_afb5", Some("block-laying switch engine"), None).len(), 3);
        assert!(
            ["ov_p46", "yl144_1_16_afb5", "zz_LINEAR", "xs8_33yz33"].iter().all(|code| of(code, None, None).is_empty())
        );
    }

    #[test]
    fn dying_cells_are_shaded() {
        assert_eq!(of("xq1_11_66_22", None, "345/2/4".parse().ok().as_ref()), ["████", "▒▒▒▒", "░░░░"]);
    }
}
