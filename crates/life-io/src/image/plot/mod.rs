//! Draws population against generation.

mod axis;

use std::io::{self, Write};
use std::path::Path;

use life_core::Int;

use self::axis::Axis;
use super::bitmap::{Bitmap, LETTER, Point};
use super::palette::{FAINTEST, LINE, LIVE, OUTLINE, Palette};
use super::{Error, Theme, svg};
use crate::write_atomically;

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 720;
/// The edges of the area between the axes.
const LEFT: i64 = 144;
const RIGHT: i64 = 1136;
const TOP: i64 = 80;
const BOTTOM: i64 = 632;
const TEXT_SIZE: u32 = 2;
const TEXT_HEIGHT: i64 = (LETTER * TEXT_SIZE) as i64;
const LONGEST_TITLE: usize = 60;
const CURVE: u8 = (FAINTEST + LIVE) / 2;

/// A curve of population against generation, and how it is drawn.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plot {
    /// Each generation that was sampled, in rising order, with its population.
    pub samples: Vec<(Int, Int)>,
    /// What stands above the curve. A PNG shows only its ASCII characters.
    pub title: String,
    /// Whether the axis of generations is logarithmic.
    pub log_generations: bool,
    /// Whether the axis of populations is logarithmic.
    pub log_populations: bool,
    /// The colors.
    pub theme: Theme,
}

impl Plot {
    /// Saves the plot as a PNG.
    pub fn save_png(&self, path: &Path) -> Result<(), Error> {
        let mut bitmap = Bitmap::blank(WIDTH, HEIGHT);
        self.shapes().iter().for_each(|shape| shape.paint(&mut bitmap));
        Ok(write_atomically(path, |out| bitmap.write_png(out, &Palette::new(self.theme, None)))?)
    }

    /// Saves the plot as an SVG.
    pub fn save_svg(&self, path: &Path) -> Result<(), Error> {
        let palette = Palette::new(self.theme, None);
        Ok(write_atomically(path, |out| {
            svg::begin(out, WIDTH, HEIGHT, &palette)?;
            self.shapes().iter().try_for_each(|shape| shape.write_svg(out, &palette))?;
            writeln!(out, "</svg>")
        })?)
    }

    fn shapes(&self) -> Vec<Shape> {
        let axis = |numbers: Vec<&Int>, is_logarithmic| {
            let zero = &Int::from(0);
            Axis::new(numbers.iter().min().unwrap_or(&zero), numbers.iter().max().unwrap_or(&zero), is_logarithmic)
        };
        let (generations, populations) =
            self.samples.iter().map(|(generation, population)| (generation, population)).unzip();
        let across = axis(generations, self.log_generations);
        let upward = axis(populations, self.log_populations).ending_on_marks();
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
        let curve = self
            .samples
            .iter()
            .map(|(generation, population)| [x(across.place(generation)), y(upward.place(population))]);
        let title: String = self.title.chars().take(LONGEST_TITLE).collect();
        let middle = (LEFT + RIGHT) / 2;
        shapes.extend([
            line(vec![[LEFT, TOP], [LEFT, BOTTOM], [RIGHT, BOTTOM]], OUTLINE, 2),
            line(curve.collect(), CURVE, 2),
            text([middle, 2 * TEXT_HEIGHT], &title, Anchor::Middle),
            text([TEXT_HEIGHT, TOP - TEXT_HEIGHT - TEXT_HEIGHT / 2], "population", Anchor::Start),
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
                        bitmap.fill(point, *width, *color);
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
                bitmap.write([left, y - TEXT_HEIGHT], text, TEXT_SIZE);
            }
        }
    }

    fn write_svg(&self, out: &mut dyn Write, palette: &Palette) -> io::Result<()> {
        match self {
            Self::Line { points, color, width } => {
                let points: Vec<_> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
                let stroke =
                    format!(r#"stroke="{}" stroke-width="{width}" stroke-linejoin="round""#, palette.hex(*color));
                writeln!(out, r#"<polyline fill="none" {stroke} points="{}"/>"#, points.join(" "))
            }
            Self::Text { baseline, text, anchor } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                svg::text(out, *baseline, text, TEXT_SIZE, anchor, palette)
            }
        }
    }
}
