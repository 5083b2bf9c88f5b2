//! Turns cells into dots, and holds the colors and pixels that the viewer and saved images share.

mod bitmap;
mod color;
mod density;
mod palette;
mod raster;
mod rows;
pub mod theme;

pub use self::bitmap::{Area, Bitmap};
pub(crate) use self::density::density;
pub use self::palette::{Ink, Palette};
pub use self::raster::Raster;
pub(crate) use self::raster::{Densities, Surface};
pub(crate) use self::rows::RowPlotter;
