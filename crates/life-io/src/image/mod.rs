//! Draws patterns as PNG and SVG pictures and looping GIF animations, and their populations as plots.
//!
//! Memory goes with the size of the image, never with that of the pattern. Files are saved atomically.

mod animation;
mod bitmap;
mod hexagonal;
mod inset;
mod layout;
mod paint;
mod palette;
mod plot;
mod svg;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use animation::{Animation, save_gif};
use bitmap::{Bitmap, CaptionBar};
use layout::Layout;
pub use life_core::theme::Theme;
use life_core::{Bounds, Int, Pattern, Rule};
use paint::Painter;
use palette::Palette;
pub use plot::Plot;

use crate::write_atomically;

/// A generation of more digits than this is rounded in a caption.
const CAPTION_DIGITS: usize = 20;

/// How a pattern is drawn.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Style {
    /// The colors.
    pub theme: Theme,
    /// How large a cell is.
    pub scale: Scale,
    /// The empty cells to add on each side. By default there are a few, or none around a `region`.
    pub margin: Option<u32>,
    /// The cells to show. By default that is all live cells, and a pattern that would shrink to a sliver is cut into
    /// strips, which are laid side by side.
    pub region: Option<Bounds>,
    /// The rule that gives the states their colors, and makes the cells hexagons if it is hexagonal. Without one, a
    /// picture shows which cells are not 0, and an animation takes its universe's.
    pub rule: Option<Rule>,
    /// The generation to name below a picture. An animation names each frame's own if this is set.
    pub generation: Option<Int>,
}

impl Style {
    fn is_hexagonal(&self) -> bool {
        self.rule.as_ref().is_some_and(Rule::is_hexagonal)
    }

    /// The rectangle around the live cells, in the coordinates that the image is laid out in.
    fn extent(&self, pattern: &Pattern) -> Option<Bounds> {
        if self.is_hexagonal() { hexagonal::extent(pattern) } else { pattern.bounds() }
    }

    /// Around a region of hexagons, the image has corners in which no cells are to show.
    fn shown(&self, pattern: &Pattern) -> Pattern {
        self.region.as_ref().filter(|_| self.is_hexagonal()).map_or(pattern.clone(), |region| pattern.clipped(region))
    }
}

/// How large a cell is. Where several cells share a pixel, its shade shows how many of them live.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// As large as fits in a square of this many pixels, up to 16 pixels a cell. The default is 1,600.
    Fit(u32),
    /// This many pixels along the side of a cell.
    Magnify(u32),
    /// Two to this power cells along the side of a pixel.
    Shrink(u32),
}

impl Default for Scale {
    fn default() -> Self {
        Self::Fit(1600)
    }
}

/// What was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Saved {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The scale that was used; never [`Scale::Fit`].
    pub scale: Scale,
    /// How many strips the pattern was cut into; 1 if it is whole.
    pub strips: u32,
    /// How many magnified views were put in empty corners.
    pub insets: u32,
}

/// Why an image was not saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scale and region ask for too many pixels.
    #[error("the image would pass the limit of 65,535 pixels a side or 2^25 in all; choose a smaller scale or region")]
    TooLarge,
    /// The region's edges are the wrong way around.
    #[error("the region is empty: its left must not exceed its right, nor its bottom its top")]
    EmptyRegion,
    /// The universe could not advance, or was told to stop.
    #[error(transparent)]
    Universe(#[from] life_core::Error),
    /// The file could not be written.
    #[error(transparent)]
    File(#[from] crate::Error),
}

/// Saves a picture of the pattern.
///
/// Where fitting the whole pattern shrinks it greatly, empty corners get magnified views of its densest places.
pub fn save_png(path: &Path, pattern: &Pattern, style: &Style) -> Result<Saved, Error> {
    let (layout, palette) = (Layout::new(style.extent(pattern), style)?, Palette::new(style.theme, style.rule.clone()));
    let mut saved = layout.saved();
    let pixels = Painter::new(&layout, &palette).paint(&style.shown(pattern), [0, 0]);
    let mut bitmap = Bitmap { width: saved.width, height: saved.height, pixels };
    if style.region.is_none() && matches!(style.scale, Scale::Fit(_)) {
        saved.insets = inset::add(&mut bitmap, pattern, &layout, &palette);
    }
    if let Some(caption) = style.generation.as_ref().map(caption) {
        let bar = CaptionBar::new(saved.width, &caption);
        (bitmap, saved) = (bitmap.with_caption(bar, &caption), saved.with_caption(bar)?);
    }
    write_atomically(path, |out| bitmap.write_png(out, &palette))?;
    Ok(saved)
}

/// Saves the picture that [`save_png`] would, as shapes, and without magnified views.
pub fn save_svg(path: &Path, pattern: &Pattern, style: &Style) -> Result<Saved, Error> {
    let (layout, palette) = (Layout::new(style.extent(pattern), style)?, Palette::new(style.theme, style.rule.clone()));
    let dots = Painter::new(&layout, &palette).dots(&style.shown(pattern), &layout.viewport);
    let text = style.generation.as_ref().map(caption);
    let caption = text.as_deref().map(|text| (CaptionBar::new(layout.saved().width, text), text));
    let saved = caption.map_or(Ok(layout.saved()), |(bar, _)| layout.saved().with_caption(bar))?;
    write_atomically(path, |out| svg::write(out, &layout, &palette, &dots, (saved, caption)))?;
    Ok(saved)
}

impl Saved {
    fn with_caption(self, bar: CaptionBar) -> Result<Self, Error> {
        let (width, height) = (bar.width, self.height + bar.height);
        layout::is_within_limits([width.into(), height.into()])
            .then_some(Self { width, height, ..self })
            .ok_or(Error::TooLarge)
    }
}

fn caption(generation: &Int) -> String {
    let digits = generation.to_string();
    if digits.len() <= CAPTION_DIGITS {
        return format!("generation {digits}");
    }
    format!("generation {}.{}e{}", &digits[..1], &digits[1..CAPTION_DIGITS - 4], digits.len() - 1)
}
