//! Draws a small object as text, two rows of cells to a line.

use crate::library;
use life_core::{Pattern, Viewport};

/// The widest and highest object that gets a picture.
const MAX_SIDE: u64 = 40;
const MEMORY: u64 = 1 << 20;

/// Lines of equal length. There are none if the object is too large, or has neither a name nor cells in its code.
pub fn of(code: &str, name: Option<&str>) -> Vec<String> {
    let in_library = || library::by_name(name?).map(library::Entry::pattern);
    cells_in(code).or_else(in_library).and_then(draw).unwrap_or_default()
}

fn cells_in(code: &str) -> Option<Pattern> {
    let loaded = crate::is_apgcode(code).then(|| crate::Reader::new(MEMORY).parse(code, code))?;
    loaded.ok().map(|loaded| loaded.snapshot.pattern)
}

fn draw(pattern: Pattern) -> Option<Vec<String>> {
    let bounds = pattern.bounds()?;
    let [width, height] = [bounds.width(), bounds.height()].map(|side| side.to_u64().filter(|&side| side <= MAX_SIDE));
    let (width, lines) = (width? as u32, height?.div_ceil(2) as u32);
    let raster = pattern.draw(&Viewport { left: bounds.left, top: bounds.top, scale: 0, width, height: 2 * lines });
    let character = |column, line| match (raster.get(column, 2 * line), raster.get(column, 2 * line + 1)) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    };
    Some((0..lines).map(|line| (0..width).map(|column| character(column, line)).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_objects_with_cells_or_a_name_have_pictures() {
        assert_eq!(of("xs6_696", None), ["▄▀▄", "▀▄▀"]);
        assert_eq!(of("yl144_1_16_afb5", Some("block-laying switch engine")).len(), 3);
        assert!(["ov_p46", "yl144_1_16_afb5", "zz_LINEAR", "xs8_33yz33"].iter().all(|code| of(code, None).is_empty()));
    }
}
