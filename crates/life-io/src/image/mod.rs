//! Draws patterns as PNG and SVG pictures and looping GIF animations, and their populations as plots.
//!
//! Memory goes with the size of the image, never with that of the pattern.

mod animation;
mod caption;
mod hexagonal;
mod inks;
mod inset;
mod layout;
mod looping;
mod plot;
mod rasterize;
mod still;
mod style;
mod svg;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;

use life_core::{Control, Document, Int, Origin, Resources, Snapshot};

pub use self::animation::Animation;
pub use self::plot::Plot;
pub use self::style::{Scale, Style};
use crate::error::Cause;
use crate::store::atomic;
use crate::{check_writable, write};

/// A kind of image file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    /// One generation, in pixels. Where fitting it shrinks it greatly, empty corners get magnified views.
    Png,
    /// One generation, as shapes.
    Svg,
    /// A range of generations, in a loop.
    Gif,
}

impl ImageFormat {
    /// The format that a path's extension names.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// Draws patterns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Renderer {
    /// How they look.
    pub style: Style,
    /// What a GIF shows. The other formats take only the default.
    pub animation: Animation,
    /// Whether to override every [`Refusal`](crate::Refusal).
    pub force: bool,
}

impl Renderer {
    /// Saves an image in the format that the extension names. If `control` stops the work, any old file is left whole.
    pub fn save(
        &self,
        path: &Path,
        document: &Document,
        resources: &Resources,
        control: &Control,
    ) -> Result<Drawn, Error> {
        let format = self.check(path, &document.origin)?;
        save_with(path, |out| self.write(out, format, &document.snapshot, resources, control))
    }

    /// Fails as [`save`](Self::save) would for the path, and changes nothing. It is for the start of a long run.
    pub fn check(&self, path: &Path, origin: &Origin) -> Result<ImageFormat, Error> {
        let format = ImageFormat::from_path(path).ok_or(Error::UnknownExtension(".png, .svg or .gif"))?;
        if format != ImageFormat::Gif && self.animation != Animation::default() {
            return Err(Error::NotAnimated);
        }
        check_path(path, origin, self.force)?;
        Ok(format)
    }

    /// Writes an image to a stream, such as a `Vec<u8>`. `control` is told how many frames of a GIF are done.
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: ImageFormat,
        snapshot: &Snapshot,
        resources: &Resources,
        control: &Control,
    ) -> Result<Drawn, Error> {
        match format {
            ImageFormat::Png => still::write_png(out, snapshot, &self.style),
            ImageFormat::Svg => still::write_svg(out, snapshot, &self.style),
            ImageFormat::Gif => {
                let film = looping::plan(snapshot, &self.style, &self.animation, resources, control)?;
                film.write(out, resources, control)
            }
        }
    }
}

/// What an image shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawn {
    /// The generation, or a GIF's first. That of a gun's loop is later than the pattern's own.
    pub generation: Int,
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
    /// How many frames a GIF has.
    pub frames: Option<u64>,
    /// Whether its last frame leads into the first.
    pub is_seamless: bool,
}

/// Why an image was not made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The path ends in none of these.
    #[error("expected a name that ends in {0}")]
    UnknownExtension(&'static str),
    /// Frames, a step or a delay were given for a still picture.
    #[error("a PNG or SVG shows one generation; frames, a step and a delay need a .gif")]
    NotAnimated,
    /// The scale and region ask for too many pixels.
    #[error("the image would pass the limit of 65,535 pixels a side or 2^25 in all; choose a smaller scale or region")]
    TooLarge,
    /// The region's edges are the wrong way around.
    #[error("the region is empty: its left must not exceed its right, nor its bottom its top")]
    EmptyRegion,
    /// The universe could not advance, or was told to stop.
    #[error(transparent)]
    Universe(#[from] life_core::Error),
    /// The stream could not be written.
    #[error(transparent)]
    Stream(#[from] io::Error),
    /// The file could not be written, or was refused.
    #[error(transparent)]
    File(#[from] crate::Error),
}

fn check_path(path: &Path, origin: &Origin, force: bool) -> Result<(), crate::Error> {
    check_writable(path)?;
    if force {
        return Ok(());
    }
    write::check_picture(path, origin).map_err(|refusal| crate::Error::new(path.display(), Cause::from(refusal)))
}

/// Saves atomically whatever `draw` writes.
fn save_with<T>(path: &Path, draw: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
    // A failure to draw has to end the save as an I/O error, so the real one is kept aside.
    let mut failure = None;
    let saved = atomic::replace(path, |file| {
        let mut out = io::BufWriter::new(file);
        let drawn = draw(&mut out).map_err(|error| match error {
            Error::Stream(error) => error,
            other => io::Error::other(failure.insert(other).to_string()),
        })?;
        out.flush()?;
        Ok(drawn)
    });
    saved.map_err(|cause| failure.unwrap_or_else(|| crate::Error::new(path.display(), cause).into()))
}
