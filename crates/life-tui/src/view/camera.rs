//! Where the viewer looks, and how closely.

use life_core::Camera;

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

/// A [`Camera`] at one of the zooms that the viewer has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Framing {
    pub center: Point,
    pub zoom: Zoom,
}

impl From<&Camera> for Framing {
    fn from(Camera { x, y, zoom }: &Camera) -> Self {
        Self { center: Point::new(x, y), zoom: Zoom::new(*zoom) }
    }
}

impl From<Framing> for Camera {
    fn from(Framing { center: Point { x, y }, zoom }: Framing) -> Self {
        Self { x, y, zoom: zoom.0 }
    }
}

impl Default for Framing {
    fn default() -> Self {
        Self { center: Point::default(), zoom: Zoom::BLOCKS }
    }
}
