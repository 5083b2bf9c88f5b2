//! Names the generation in a bar below an image, where it hides no cells.

use life_core::{Bitmap, Int};

use super::inks::{GROUND, Inks, LIVE};
use super::layout::{self, Layout};
use super::{Error, Style};

/// A generation of more digits than this is rounded.
const MOST_DIGITS: usize = 20;
/// From this width on, an image has a caption in letters of twice the size.
const WIDE_IMAGE: u32 = 400;

pub(super) fn text(generation: &Int) -> String {
    let digits = generation.to_string();
    if digits.len() <= MOST_DIGITS {
        return format!("generation {digits}");
    }
    format!("generation {}.{}e{}", &digits[..1], &digits[1..MOST_DIGITS - 4], digits.len() - 1)
}

#[derive(Clone, Copy)]
pub(super) struct CaptionBar {
    pub width: u32,
    pub height: u32,
    /// The pixels along the side of a letter's point.
    pub size: u32,
}

impl CaptionBar {
    /// The bar, if the style has one. It is as wide as the image, or as the text if that is wider.
    pub fn for_style(style: &Style, layout: &Layout, last_generation: &Int) -> Result<Option<Self>, Error> {
        if !style.label {
            return Ok(None);
        }
        let [width, height] = layout.pixels();
        let size = if width < WIDE_IMAGE { 1 } else { 2 };
        let (letter, letters) = (Bitmap::LETTER * size, text(last_generation).len() as u32 + 1);
        let bar = Self { width: width.max(letters * letter), height: 2 * letter, size };
        let fits = layout::is_within_limits([bar.width.into(), (height + bar.height).into()]);
        if fits { Ok(Some(bar)) } else { Err(Error::TooLarge) }
    }

    pub fn padding(&self) -> u32 {
        Bitmap::LETTER * self.size / 2
    }

    /// The image, centered above this bar with the text in it.
    pub fn below(&self, image: &Bitmap, text: &str, inks: &Inks) -> Bitmap {
        let (width, height) = (self.width as usize, image.height() + self.height as usize);
        let mut whole = Bitmap::new(width, vec![GROUND; width * height], inks.palette.clone());
        let left = (width - image.width()) / 2;
        for y in 0..image.height() {
            whole.row_mut(y)[left..][..image.width()].copy_from_slice(image.row(y));
        }
        whole.write(&(0..width, image.height()..height), [self.padding().into(); 2], text, self.size.into(), LIVE);
        whole
    }
}
