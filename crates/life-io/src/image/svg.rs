//! Writes a picture of a pattern as SVG, with one path for each color.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::Saved;
use super::bitmap::{CaptionBar, LETTER};
use super::hexagonal::Tiling;
use super::layout::Layout;
use super::paint::LINED_CELL;
use super::palette::{GROUND, LINE, LIVE, Palette};

/// `dots` are the colors of the layout's viewport, and `saved` has the size with any caption.
pub(super) fn write(
    out: &mut dyn Write,
    layout: &Layout,
    palette: &Palette,
    dots: &[u8],
    (saved, caption): (Saved, Option<(CaptionBar, &str)>),
) -> io::Result<()> {
    let Saved { width, height, .. } = layout.saved();
    begin(out, saved.width, saved.height, palette)?;
    let left = (saved.width - width) / 2;
    writeln!(out, r#"<svg x="{left}" width="{width}" height="{height}">"#)?;
    let paths = match layout.tiling() {
        Some(tiling) => hexagons(layout, tiling, dots),
        None => squares(layout, dots),
    };
    let rendering = if layout.is_hexagonal { "auto" } else { "crispEdges" };
    for (color, path) in paths {
        writeln!(out, r#"<path fill="{}" shape-rendering="{rendering}" d="{path}"/>"#, palette.hex(color))?;
    }
    writeln!(out, "</svg>")?;
    if let Some((bar, caption)) = caption {
        let baseline = height + bar.padding() + LETTER * bar.size;
        text(out, [bar.padding().into(), baseline.into()], caption, bar.size, "start", palette)?;
    }
    writeln!(out, "</svg>")
}

/// Opens a document and fills it with the ground.
pub(super) fn begin(out: &mut dyn Write, width: u32, height: u32, palette: &Palette) -> io::Result<()> {
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, palette.hex(GROUND))
}

/// Text no wider than the same text in a bitmap. `anchor` says which part of its baseline lies at the point.
pub(super) fn text(
    out: &mut dyn Write,
    [x, y]: [i64; 2],
    text: &str,
    size: u32,
    anchor: &str,
    palette: &Palette,
) -> io::Result<()> {
    let escaped = life_core::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let font = format!(r#"font-family="sans-serif" font-size="{}" fill="{}""#, 11 * size, palette.hex(LIVE));
    writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="{anchor}" {font}>{escaped}</text>"#)
}

/// One rectangle for each run of a color, or for each cell where there are lines between them.
fn squares(layout: &Layout, dots: &[u8]) -> BTreeMap<u8, String> {
    let (side, Saved { width, height, .. }) = (layout.magnification, layout.saved());
    let color = |column, row| match layout.source(column, row) {
        Some((column, row)) if column >= layout.viewport.width || row >= layout.viewport.height => GROUND,
        Some((column, row)) => dots[row as usize * layout.viewport.width as usize + column as usize],
        None => LINE,
    };
    let line = u32::from(side >= LINED_CELL);
    let mut paths = BTreeMap::<u8, String>::new();
    let mut add = |color, [x, y, width, height]: [u32; 4]| {
        let _ = write!(paths.entry(color).or_default(), "M{x} {y}h{width}v{height}h-{width}z");
    };
    for row in 0..height / side {
        let colors: Vec<u8> = (0..width / side).map(|column| color(column, row)).collect();
        let mut x = 0;
        for run in colors.chunk_by(|first, second| first == second && line == 0) {
            let length = run.len() as u32 * side;
            if run[0] != GROUND {
                add(run[0], [x, row * side, length - line, side - line]);
            }
            x += length;
        }
    }
    if line > 0 {
        (side..=width).step_by(side as usize).for_each(|end| add(LINE, [end - 1, 0, 1, height]));
        (side..=height).step_by(side as usize).for_each(|end| add(LINE, [0, end - 1, width, 1]));
    }
    paths
}

fn hexagons(layout: &Layout, tiling: Tiling, dots: &[u8]) -> BTreeMap<u8, String> {
    let share = if tiling.width >= LINED_CELL { 1.0 - 1.0 / f64::from(tiling.width) } else { 1.0 };
    // A hexagon's upright sides are two thirds of a row high, and each tip adds a third.
    let (half, third) = (share * f64::from(tiling.width) / 2.0, share * f64::from(tiling.height) / 3.0);
    let side = 2.0 * third;
    let outline = format!("l{half:.2} {third:.2}v{side:.2}l-{half:.2} {third:.2} -{half:.2} -{third:.2}v-{side:.2}z");
    let mut paths = BTreeMap::<u8, String>::new();
    for (row, colors) in (0..).zip(dots.chunks(layout.viewport.width as usize)) {
        for (column, &color) in (0..).zip(colors).filter(|&(_, &color)| color != GROUND) {
            let (x, y) = tiling.center(column, row);
            let _ = write!(paths.entry(color).or_default(), "M{x} {:.2}{outline}", y - side);
        }
    }
    paths
}
