//! Draws population against generation.

mod axis;

use std::io::{self, Write};
use std::path::Path;

use life_core::analysis::Populations;
use life_core::theme::Theme;
use life_core::{Bitmap, Control, Document, Int, Origin, Resources, Rule};

use self::axis::Axis;
use super::inks::{FAINTEST, GROUND, Inks, LINE, LIVE, OUTLINE};
use super::{Error, ImageFormat, check_path, save_with, svg};

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 720;
/// The edges of the area between the axes.
const LEFT: i64 = 144;
const RIGHT: i64 = 1136;
const TOP: i64 = 80;
const BOTTOM: i64 = 632;
const TEXT_SIZE: u32 = 2;
const TEXT_HEIGHT: i64 = (Bitmap::LETTER * TEXT_SIZE) as i64;
const LONGEST_TITLE: usize = 60;
const CURVE: u8 = (FAINTEST + LIVE) / 2;
const EXTENSIONS: &str = ".png or .svg";

/// A column and a row.
type Point = [i64; 2];

/// Draws population against generation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plot {
    /// Whether the axis of generations is logarithmic.
    pub log_generations: bool,
    /// Whether the axis of populations is logarithmic.
    pub log_populations: bool,
    /// The colors.
    pub theme: Theme,
    /// Whether to override every [`Refusal`](crate::Refusal).
    pub force: bool,
}

impl Plot {
    /// Runs the document, and saves its plot as the PNG or SVG that the extension names.
    ///
    /// A run that stops early is plotted as far as it came, and [`Populations::stopped`] says why.
    pub fn save(
        &self,
        path: &Path,
        document: &Document,
        generations: &Int,
        resources: &Resources,
        control: &Control,
    ) -> Result<Populations, Error> {
        let format = self.check(path, &document.origin)?;
        let Document { snapshot, about, origin, .. } = document;
        let populations = Populations::over(snapshot.clone(), generations, self.log_generations, resources, control);
        let title = format!("{}, {}", about.name.as_ref().unwrap_or(&origin.name), snapshot.rule.base());
        save_with(path, |out| self.write(out, format, &title, &populations))?;
        Ok(populations)
    }

    /// Writes a PNG or an SVG to a stream. A PNG shows only the ASCII characters of the title.
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: ImageFormat,
        title: &str,
        populations: &Populations,
    ) -> Result<(), Error> {
        let (shapes, inks) = (self.shapes(title, populations), Inks::new(self.theme, &Rule::LIFE));
        match format {
            ImageFormat::Png => {
                let mut bitmap = Bitmap::new(WIDTH as usize, vec![GROUND; (WIDTH * HEIGHT) as usize], inks.palette);
                shapes.iter().for_each(|shape| shape.paint(&mut bitmap));
                Ok(out.write_all(&bitmap.to_png()?)?)
            }
            ImageFormat::Svg => {
                svg::begin(out, WIDTH, HEIGHT, &inks)?;
                shapes.iter().try_for_each(|shape| shape.write_svg(out, &inks))?;
                Ok(writeln!(out, "</svg>")?)
            }
            ImageFormat::Gif => Err(Error::UnknownExtension(EXTENSIONS)),
        }
    }

    fn check(&self, path: &Path, origin: &Origin) -> Result<ImageFormat, Error> {
        let format = ImageFormat::from_path(path).filter(|&format| format != ImageFormat::Gif);
        let format = format.ok_or(Error::UnknownExtension(EXTENSIONS))?;
        check_path(path, origin, self.force)?;
        Ok(format)
    }

    fn shapes(&self, title: &str, populations: &Populations) -> Vec<Shape> {
        let whole = populations.whole();
        let across = Axis::new(populations.first(), &whole.generation, self.log_generations);
        let upward = Axis::new(&whole.least, &whole.most, self.log_populations).ending_on_marks();
        let x = |place: f64| LEFT + (place * (RIGHT - LEFT) as f64).round() as i64;
        let y = |place: f64| BOTTOM - (place * (BOTTOM - TOP) as f64).round() as i64;
        let line = |points, color, width| Shape::Line { points, color, width };
        let text = |baseline, text: &str, anchor| Shape::Text { baseline, text: text.to_owned(), anchor };

        let mut shapes = Vec::new();
        for (place, label) in across.marks() {
            shapes.push(line(vec![[x(place), TOP], [x(place), BOTTOM]], LINE, 1));
            shapes.push(text([x(place), BOTTOM + 2 * TEXT_HEIGHT], &label, Anchor::Middle));
        }
        for (place, label) in upward.marks() {
            shapes.push(line(vec![[LEFT, y(place)], [RIGHT, y(place)]], LINE, 1));
            shapes.push(text([LEFT - TEXT_HEIGHT, y(place) + TEXT_HEIGHT / 2], &label, Anchor::End));
        }
        // Each span is a stroke from its least population to its most.
        let curve = populations.spans.iter().flat_map(|span| {
            let column = x(across.place(&span.generation));
            [&span.least, &span.most].map(|population| [column, y(upward.place(population))])
        });
        let mut curve: Vec<Point> = curve.collect();
        curve.dedup();
        let title: String = title.chars().take(LONGEST_TITLE).collect();
        let quantity = if populations.is_sampled() { "population (sampled)" } else { "population" };
        let middle = (LEFT + RIGHT) / 2;
        shapes.extend([
            line(vec![[LEFT, TOP], [LEFT, BOTTOM], [RIGHT, BOTTOM]], OUTLINE, 2),
            line(curve, CURVE, 2),
            text([middle, 2 * TEXT_HEIGHT], &title, Anchor::Middle),
            text([TEXT_HEIGHT, TOP - TEXT_HEIGHT - TEXT_HEIGHT / 2], quantity, Anchor::Start),
            text([middle, BOTTOM + 4 * TEXT_HEIGHT], "generation", Anchor::Middle),
        ]);
        shapes
    }
}

/// What both kinds of file are drawn from.
enum Shape {
    Line { points: Vec<Point>, color: u8, width: i64 },
    Text { baseline: Point, text: String, anchor: Anchor },
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy)]
enum Anchor {
    Start,
    Middle,
    End,
}

impl Shape {
    fn paint(&self, bitmap: &mut Bitmap) {
        match self {
            Self::Line { points, color, width } => {
                for (from, to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
                    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
                    for step in 0..=steps {
                        let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / steps - width / 2);
                        bitmap.fill_square(&bitmap.area(), point, *width, *color);
                    }
                }
            }
            Self::Text { baseline: [x, y], text, anchor } => {
                let width = text.chars().count() as i64 * TEXT_HEIGHT;
                let left = match anchor {
                    Anchor::Start => *x,
                    Anchor::Middle => x - width / 2,
                    Anchor::End => x - width,
                };
                bitmap.write(&bitmap.area(), [left, y - TEXT_HEIGHT], text, TEXT_SIZE.into(), LIVE);
            }
        }
    }

    fn write_svg(&self, out: &mut dyn Write, inks: &Inks) -> io::Result<()> {
        match self {
            Self::Line { points, color, width } => {
                let points: Vec<_> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
                let stroke = format!(r#"stroke="{}" stroke-width="{width}" stroke-linejoin="round""#, inks.hex(*color));
                writeln!(out, r#"<polyline fill="none" {stroke} points="{}"/>"#, points.join(" "))
            }
            Self::Text { baseline, text, anchor } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                svg::text(out, *baseline, text, TEXT_SIZE, anchor, inks)
            }
        }
    }
}
