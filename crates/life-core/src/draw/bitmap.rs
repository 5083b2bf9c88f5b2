//! Pixels that index a palette: what a saved image and a terminal's graphics are both made from.

use std::cmp::Reverse;
use std::io;
use std::ops::Range;

use font8x8::legacy::BASIC_LEGACY;

use super::color::Rgb;
use super::palette::{Ink, Palette};

/// A rectangle of pixels: their x, and their y.
pub type Area = (Range<usize>, Range<usize>);

/// A rectangle of pixels, with y growing downward.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    /// Row by row from the top.
    pixels: Vec<Ink>,
    palette: Palette,
}

impl Bitmap {
    /// The ink of a pixel on which nothing is drawn. In a terminal it lets the text show.
    pub const CLEAR: Ink = 0;
    /// The points along the side of a letter.
    pub const LETTER: u32 = 8;

    /// A bitmap of these pixels, row by row from the top.
    pub fn new(width: usize, pixels: Vec<Ink>, palette: Palette) -> Self {
        Self { width, pixels, palette }
    }

    /// A bitmap with nothing drawn on it, and no colors yet.
    pub fn clear(width: usize, height: usize) -> Self {
        Self::new(width, vec![Self::CLEAR; width * height], Palette::new(Rgb([0; 3]), []))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// All of its pixels.
    pub fn area(&self) -> Area {
        (0..self.width, 0..self.height())
    }

    /// The pixels, row by row from the top.
    pub fn pixels(&self) -> &[Ink] {
        &self.pixels
    }

    /// The color of each ink.
    pub fn palette(&self) -> &[Rgb] {
        self.palette.colors()
    }

    /// As [`Palette::ink`].
    pub fn ink(&mut self, color: Rgb) -> Ink {
        self.palette.ink(color)
    }

    /// The pixels of a row.
    pub fn row(&self, y: usize) -> &[Ink] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The pixels of a row, to draw on.
    pub fn row_mut(&mut self, y: usize) -> &mut [Ink] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// Fills an area that lies inside the bitmap.
    pub fn fill(&mut self, (across, down): Area, ink: Ink) {
        down.for_each(|y| self.row_mut(y)[across.clone()].fill(ink));
    }

    /// Fills as much of a square as lies in `clip`, from whose corner `left` and `top` count.
    pub fn fill_square(&mut self, clip: &Area, [left, top]: [i64; 2], side: i64, ink: Ink) {
        let inside = |start: i64, room: &Range<usize>| {
            let placed = |offset: i64| room.start + offset.clamp(0, room.len() as i64) as usize;
            placed(start)..placed(start + side)
        };
        self.fill((inside(left, &clip.0), inside(top, &clip.1)), ink);
    }

    /// Writes ASCII text, with each point of a letter `size` pixels wide. `clip` is as for [`Self::fill_square`].
    pub fn write(&mut self, clip: &Area, [left, top]: [i64; 2], text: &str, size: i64, ink: Ink) {
        let letter = i64::from(Self::LETTER);
        for (place, character) in (0..).zip(text.chars()) {
            let glyph = BASIC_LEGACY.get(character as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            // Bit `i` of a glyph's row is its column `i`.
            for (row, bits) in (0..).zip(glyph) {
                for column in (0..letter).filter(|column| bits >> column & 1 == 1) {
                    self.fill_square(clip, [left + (place * letter + column) * size, top + row * size], size, ink);
                }
            }
        }
    }

    /// Whether the two look the same in an area. It may say no if only their palettes differ.
    pub fn matches(&self, other: &Self, (across, mut down): Area) -> bool {
        let (ours, theirs) = (self.palette(), other.palette());
        let has_same_inks = ours.starts_with(theirs) || theirs.starts_with(ours);
        has_same_inks && down.all(|y| self.row(y)[across.clone()] == other.row(y)[across.clone()])
    }

    /// An area, with a palette of only the colors in it, commonest first. Past `most_colors`, the nearest stand in.
    #[must_use]
    pub fn cropped(&self, (across, down): Area, most_colors: usize) -> Self {
        let mut part = Self::clear(across.len(), 0);
        down.for_each(|y| part.pixels.extend(&self.row(y)[across.clone()]));
        let mut counts = [0; 256];
        part.pixels.chunk_by(Ink::eq).for_each(|run| counts[usize::from(run[0])] += run.len());
        let mut used: Vec<usize> = (1..self.palette().len()).filter(|&ink| counts[ink] > 0).collect();
        used.sort_by_key(|&ink| Reverse(counts[ink]));
        let mut new_inks = [Self::CLEAR; 256];
        used.into_iter().for_each(|ink| new_inks[ink] = part.palette.ink_within(self.palette()[ink], most_colors));
        part.pixels.iter_mut().for_each(|ink| *ink = new_inks[usize::from(*ink)]);
        part
    }

    /// The bitmap as a PNG to keep.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        self.encode_png(|_| {})
    }

    /// The bitmap as a PNG to show at once: quickly made, and transparent where it is [`CLEAR`](Self::CLEAR).
    pub fn to_transparent_png(&self) -> io::Result<Vec<u8>> {
        self.encode_png(|encoder| {
            // The opacity of the first ink. Those after it are opaque.
            encoder.set_trns(&[0][..]);
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
            encoder.set_filter(png::Filter::NoFilter);
        })
    }

    fn encode_png(&self, configure: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>)) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.to_bytes());
        configure(&mut encoder);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
