//! Where the viewer looks, and how closely.

use life_core::Int;

use super::Point;

/// A braille point is 2^level cells wide, so levels below zero magnify. Real pixels show about the same cells at the
/// same level, in more detail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(i32);

impl Zoom {
    /// A cell is 4×2 characters.
    pub const LARGE: Self = Self(-3);
    /// A cell is two characters side by side: the smallest that a pointer can pick out.
    pub const BLOCKS: Self = Self(-2);
    /// A cell is half a character.
    pub const HALF_BLOCKS: Self = Self(-1);
    /// A cell is 8×4 characters.
    pub const CLOSEST: Self = Self(-4);
    /// One braille point covers the deepest quadtree.
    pub const FARTHEST: Self = Self(1024);

    pub fn new(level: i32) -> Self {
        Self(level).clamp(Self::CLOSEST, Self::FARTHEST)
    }

    /// This many levels further out.
    pub fn out(self, levels: i32) -> Self {
        Self::new(self.0 + levels)
    }

    /// A braille point is 2^scale cells wide.
    pub fn scale(self) -> u32 {
        self.0.max(0).unsigned_abs()
    }

    /// A cell is 2^magnification braille points wide.
    pub fn magnification(self) -> u32 {
        self.0.min(0).unsigned_abs()
    }
}

/// The cell in the middle of the screen, and the zoom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Camera {
    pub(crate) center: Point,
    pub(crate) zoom: Zoom,
}

impl Camera {
    /// Looks at `(x, y)`, with a braille dot 2^`zoom` cells wide: -1 is half blocks, and -2 is two columns a cell.
    /// A zoom that the viewer lacks becomes the nearest that it has.
    pub fn new(x: Int, y: Int, zoom: i32) -> Self {
        Self { center: Point { x, y }, zoom: Zoom::new(zoom) }
    }

    /// The x of the middle cell.
    pub fn x(&self) -> &Int {
        &self.center.x
    }

    /// The y of the middle cell.
    pub fn y(&self) -> &Int {
        &self.center.y
    }

    /// The zoom, as [`Camera::new`] takes it.
    pub fn zoom(&self) -> i32 {
        self.zoom.0
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Point::default(), zoom: Zoom::BLOCKS }
    }
}
