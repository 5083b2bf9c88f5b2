//! Pixels that index a palette, as both protocols can send them.

use std::ops::Range;

use life_core::theme::Rgb;

/// A color in the palette of some bitmap.
pub type Ink = u8;

/// A rectangle of pixels: their x, and their y.
pub type Area = (Range<usize>, Range<usize>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    /// Row by row from the top.
    pixels: Vec<Ink>,
    /// The first color is that of [`Bitmap::CLEAR`], and never shows.
    palette: Vec<Rgb>,
}

impl Bitmap {
    /// Lets the text show.
    pub const CLEAR: Ink = 0;

    pub fn clear(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![Self::CLEAR; width * height], palette: vec![Rgb([0; 3])] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn pixels(&self) -> &[Ink] {
        &self.pixels
    }

    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    pub fn row(&self, y: usize) -> &[Ink] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Ink] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// The ink of this color, or of the nearest once the palette is full.
    pub fn ink(&mut self, color: Rgb) -> Ink {
        self.ink_within(color, Ink::MAX.into())
    }

    pub fn fill(&mut self, (across, down): Area, ink: Ink) {
        down.for_each(|y| self.row_mut(y)[across.clone()].fill(ink));
    }

    /// Whether the two look the same in an area. It may say no if only their palettes differ.
    pub fn matches(&self, other: &Self, (across, mut down): Area) -> bool {
        let has_same_inks = self.palette.starts_with(&other.palette) || other.palette.starts_with(&self.palette);
        has_same_inks && down.all(|y| self.row(y)[across.clone()] == other.row(y)[across.clone()])
    }

    /// An area, with a palette of only the colors in it, commonest first. Past `most_colors`, the nearest stand in.
    pub fn cropped(&self, (across, down): Area, most_colors: usize) -> Self {
        let mut part = Self::clear(across.len(), 0);
        down.for_each(|y| part.pixels.extend(&self.row(y)[across.clone()]));
        let mut counts = [0; 256];
        part.pixels.chunk_by(Ink::eq).for_each(|run| counts[usize::from(run[0])] += run.len());
        let mut used: Vec<usize> = (1..self.palette.len()).filter(|&ink| counts[ink] > 0).collect();
        used.sort_by_key(|&ink| std::cmp::Reverse(counts[ink]));
        let mut new_inks = [Self::CLEAR; 256];
        used.into_iter().for_each(|ink| new_inks[ink] = part.ink_within(self.palette[ink], most_colors));
        part.pixels.iter_mut().for_each(|ink| *ink = new_inks[usize::from(*ink)]);
        part
    }

    fn ink_within(&mut self, color: Rgb, most_colors: usize) -> Ink {
        let inks = 1..self.palette.len();
        let is_full = inks.len() >= most_colors;
        match inks.min_by_key(|&ink| self.palette[ink].distance(color)) {
            Some(nearest) if is_full || self.palette[nearest] == color => nearest as Ink,
            _ => {
                self.palette.push(color);
                (self.palette.len() - 1) as Ink
            }
        }
    }
}
