//! Writes a picture of a pattern as SVG, with the cells of a color gathered into paths.

use std::collections::BTreeMap;
use std::fmt::{self, Write as _};
use std::io::{self, Write};

use life_core::{Bitmap, Ink, printable};

use super::Drawn;
use super::caption::{self, CaptionBar};
use super::hexagonal::Tiling;
use super::inks::{GROUND, Inks, LINE, LIVE};
use super::layout::Layout;
use super::rasterize::LINED_CELL;

/// XML parsers limit the length of an attribute, so a path ends once it has this many bytes.
const PATH_BYTES: usize = 32 << 10;

/// The outlines of the shapes of each color, in paths of a bounded length.
#[derive(Default)]
struct Paths(BTreeMap<Ink, Vec<String>>);

impl Paths {
    fn add(&mut self, ink: Ink, shape: fmt::Arguments) {
        let paths = self.0.entry(ink).or_default();
        match paths.last_mut().filter(|path| path.len() < PATH_BYTES) {
            Some(path) => _ = path.write_fmt(shape),
            None => paths.push(shape.to_string()),
        }
    }
}

/// `dots` are the colors of the layout's viewport.
pub(super) fn write(
    out: &mut dyn Write,
    layout: &Layout,
    inks: &Inks,
    dots: &[Ink],
    drawn: &Drawn,
    bar: Option<CaptionBar>,
) -> io::Result<()> {
    let [width, height] = layout.pixels();
    begin(out, drawn.width, drawn.height, inks)?;
    let left = (drawn.width - width) / 2;
    writeln!(out, r#"<svg x="{left}" width="{width}" height="{height}">"#)?;
    let paths = match layout.tiling() {
        Some(tiling) => hexagons(layout, tiling, dots),
        None => squares(layout, dots),
    };
    let rendering = if layout.is_hexagonal { "auto" } else { "crispEdges" };
    for (ink, paths) in paths.0 {
        for path in paths {
            writeln!(out, r#"<path fill="{}" shape-rendering="{rendering}" d="{path}"/>"#, inks.hex(ink))?;
        }
    }
    writeln!(out, "</svg>")?;
    if let Some(bar) = bar {
        let baseline = height + bar.padding() + Bitmap::LETTER * bar.size;
        text(out, [bar.padding().into(), baseline.into()], &caption::text(&drawn.generation), bar.size, "start", inks)?;
    }
    writeln!(out, "</svg>")
}

/// Opens a document and fills it with the ground.
pub(super) fn begin(out: &mut dyn Write, width: u32, height: u32, inks: &Inks) -> io::Result<()> {
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, inks.hex(GROUND))
}

/// Text no wider than the same text in a bitmap. `anchor` says which part of its baseline lies at the point.
pub(super) fn text(
    out: &mut dyn Write,
    [x, y]: [i64; 2],
    text: &str,
    size: u32,
    anchor: &str,
    inks: &Inks,
) -> io::Result<()> {
    let escaped = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let font = format!(r#"font-family="sans-serif" font-size="{}" fill="{}""#, 11 * size, inks.hex(LIVE));
    writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="{anchor}" {font}>{escaped}</text>"#)
}

/// One rectangle for each run of a color, or for each cell where there are lines between them.
fn squares(layout: &Layout, dots: &[Ink]) -> Paths {
    let (side, [width, height]) = (layout.magnification, layout.pixels());
    let color = |column, row| match layout.source(column, row) {
        Some((column, row)) if column >= layout.viewport.width || row >= layout.viewport.height => GROUND,
        Some((column, row)) => dots[row as usize * layout.viewport.width as usize + column as usize],
        None => LINE,
    };
    let line = u32::from(side >= LINED_CELL);
    let mut paths = Paths::default();
    let mut add = |color, [x, y, width, height]: [u32; 4]| {
        paths.add(color, format_args!("M{x} {y}h{width}v{height}h-{width}z"));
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

fn hexagons(layout: &Layout, tiling: Tiling, dots: &[Ink]) -> Paths {
    let share = if tiling.width >= LINED_CELL { 1.0 - 1.0 / f64::from(tiling.width) } else { 1.0 };
    // A hexagon's upright sides are two thirds of a row high, and each tip adds a third.
    let (half, third) = (share * f64::from(tiling.width) / 2.0, share * f64::from(tiling.height) / 3.0);
    let side = 2.0 * third;
    let outline = format!("l{half:.2} {third:.2}v{side:.2}l-{half:.2} {third:.2} -{half:.2} -{third:.2}v-{side:.2}z");
    let mut paths = Paths::default();
    for (row, colors) in (0..).zip(dots.chunks(layout.viewport.width as usize)) {
        for (column, &color) in (0..).zip(colors).filter(|&(_, &color)| color != GROUND) {
            let (x, y) = tiling.center(column, row);
            paths.add(color, format_args!("M{x} {:.2}{outline}", y - side));
        }
    }
    paths
}
