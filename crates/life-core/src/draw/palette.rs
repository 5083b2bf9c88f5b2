//! The colors that the pixels of a bitmap index.

use super::color::Rgb;

/// The place of a color in a [`Palette`].
pub type Ink = u8;

/// Up to 256 colors, as PNG, GIF and sixel allow. The first is the background, and stands in for no other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette(Vec<Rgb>);

impl Palette {
    /// The background as ink 0, then the others in order, as far as there is room.
    pub fn new(background: Rgb, others: impl IntoIterator<Item = Rgb>) -> Self {
        Self(std::iter::once(background).chain(others.into_iter().take(Ink::MAX.into())).collect())
    }

    /// The color of each ink.
    pub fn colors(&self) -> &[Rgb] {
        &self.0
    }

    /// Red, green and blue for each ink.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|color| color.0).collect()
    }

    /// The ink of this color, or of the nearest once the palette is full.
    pub fn ink(&mut self, color: Rgb) -> Ink {
        self.ink_within(color, Ink::MAX.into())
    }

    pub(super) fn ink_within(&mut self, color: Rgb, most_colors: usize) -> Ink {
        let inks = 1..self.0.len();
        let is_full = inks.len() >= most_colors;
        match inks.min_by_key(|&ink| self.0[ink].distance(color)) {
            Some(nearest) if is_full || self.0[nearest] == color => nearest as Ink,
            _ => {
                self.0.push(color);
                (self.0.len() - 1) as Ink
            }
        }
    }
}
