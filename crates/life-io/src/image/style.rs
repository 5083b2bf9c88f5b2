//! The choices of how a pattern is drawn.

use std::str::FromStr;

use life_core::theme::Theme;
use life_core::{Bounds, Int};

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

impl FromStr for Scale {
    type Err = &'static str;

    /// Reads pixels for each cell, such as `8` or `1/64`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shrink = |cells: Int| {
            let power = u32::try_from(cells.bits()).ok()?.checked_sub(1)?;
            (cells == Int::from(1) << power).then_some(Self::Shrink(power))
        };
        let scale = match text.split_once('/') {
            Some((one, cells)) => Int::parse_count(cells).ok().filter(|_| one.trim() == "1").and_then(shrink),
            None => text.trim().parse().ok().filter(|&pixels| pixels > 0).map(Self::Magnify),
        };
        scale.ok_or("expected a whole number like 8, or one over a power of two like 1/64")
    }
}
