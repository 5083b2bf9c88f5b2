//! Turns cells into dots.

mod density;
mod raster;
mod rows;

pub(crate) use self::density::density;
pub use self::raster::Raster;
pub(crate) use self::raster::{Densities, Surface};
pub(crate) use self::rows::RowPlotter;
