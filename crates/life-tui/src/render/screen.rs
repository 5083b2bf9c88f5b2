//! A screen being drawn: its text, and the real pixels that show wherever no text is written over them.

use std::ops::{Deref, DerefMut};

use life_core::Bitmap;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

use crate::graphics::Overlay;

/// A private-use character, which holds the place of pixels while the screen is drawn.
const PLACEHOLDER: &str = "\u{10ffee}";

/// Widgets draw on it as on its buffer.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Screen {
    pub text: Buffer,
    /// None where the terminal has no graphics.
    pub pixels: Option<Overlay>,
}

impl Screen {
    pub(super) fn blank(size: Size, character_pixels: Option<Size>) -> Self {
        Self {
            text: Buffer::empty(size.into()),
            pixels: character_pixels.map(|character| Overlay::clear(size, character)),
        }
    }

    /// The size of a character, if there are real pixels.
    pub fn character_pixels(&self) -> Option<Size> {
        self.pixels.as_ref().map(|pixels| pixels.character)
    }

    /// Gives these characters over to pixels, all of which the caller must paint.
    pub(super) fn pixels_for(&mut self, area: Rect) -> Option<&mut Overlay> {
        let pixels = self.pixels.as_mut()?;
        area.positions().for_each(|at| self.text[at] = Cell::new(PLACEHOLDER));
        Some(pixels)
    }

    /// Clears the pixels under text. The others lie over hidden blanks. Those are all alike, so none is written again
    /// over sixels, and unlike any text, so text that takes their place always is.
    pub(super) fn finish(&mut self) {
        let Some(pixels) = &mut self.pixels else { return };
        for at in self.text.area.positions() {
            let cell = &mut self.text[at];
            if cell.symbol() == PLACEHOLDER {
                *cell = Cell::EMPTY;
                cell.modifier = Modifier::HIDDEN;
            } else {
                pixels.bitmap.fill(pixels.area(Rect::from((at, Size::new(1, 1)))), Bitmap::CLEAR);
            }
        }
    }

    /// Whether a character of a finished screen shows pixels.
    pub fn has_pixels(cell: &Cell) -> bool {
        cell.modifier == Modifier::HIDDEN
    }
}

impl Deref for Screen {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.text
    }
}

impl DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Buffer {
        &mut self.text
    }
}
