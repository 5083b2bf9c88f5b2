//! The choices of how a pattern is drawn.

use life_core::Bounds;
use life_core::theme::Theme;

/// How a pattern is drawn. Its rule gives the states their colors, and makes the cells hexagons if it is hexagonal.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Style {
    /// The colors.
    pub theme: Theme,
    /// How large a cell is. By default the pattern fits 1,600 pixels, or 800 in a GIF.
    pub scale: Option<Scale>,
    /// The empty cells to add on each side. By default there are a few, or none around a `region`.
    pub margin: Option<u32>,
    /// The cells to show. By default that is all live cells, and a pattern that would shrink to a sliver is cut into
    /// strips, which are laid side by side.
    pub region: Option<Bounds>,
    /// Whether the generation is named below the cells.
    pub label: bool,
}

/// How large a cell is. Where several cells share a pixel, its shade shows how many of them live.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// As large as fits in a square of this many pixels, up to 16 pixels a cell.
    Fit(u32),
    /// This many pixels along the side of a cell.
    Magnify(u32),
    /// Two to this power cells along the side of a pixel.
    Shrink(u32),
}

impl Scale {
    pub(super) const STILL: Self = Self::Fit(1600);
    pub(super) const ANIMATED: Self = Self::Fit(800);
}
