//! Which cells of the universe are on screen, and where.
//!
//! Three units meet here. A *pixel* is the finest point of the canvas: a real one where the terminal has graphics, and
//! otherwise one of the 2×4 points of a braille character. A *dot* is what a [`Viewport`](life_core::Viewport) counts:
//! it is occupied if any cell under it is. Zoomed out, a dot is one pixel and covers many cells; zoomed in, it is one
//! cell and covers many pixels.

mod camera;
mod canvas;
mod dot;
mod minimap;
mod neighbor_counts;
mod picture;
mod point;
mod projection;
mod stamp;
mod tracking;

pub use camera::{Framing, Zoom};
pub use canvas::{Canvas, View};
pub use dot::{Dot, SHADES};
pub use minimap::Minimap;
pub use neighbor_counts::NeighborCounts;
pub use picture::Picture;
pub use point::Point;
pub use projection::Projection;
pub use stamp::{Reshape, Stamp, Tool, turned_rectangle, turned_within};
pub use tracking::{Tracking, Trajectory};
