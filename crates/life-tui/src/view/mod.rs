//! Which cells of the universe are on screen, and where.
//!
//! Three units meet here. A *pixel* is one of the 2×4 points of a braille character. A *dot* is what a
//! [`Viewport`](life_core::Viewport) counts: it is live if any cell under it is. Zoomed out, a dot is one pixel and
//! covers many cells; zoomed in, it is one cell and covers many pixels.

mod camera;
mod canvas;
mod minimap;
mod picture;
mod point;
mod projection;
mod stamp;
mod tracking;

pub use camera::{Camera, Zoom};
pub use canvas::{Canvas, View};
pub use minimap::Minimap;
pub use picture::Picture;
pub use point::Point;
pub use projection::{Projection, pixels_of};
pub use stamp::{Reshape, Stamp, Turn, converted};
pub use tracking::{Tracking, Trajectory};
