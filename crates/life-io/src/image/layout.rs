//! Decides which cells an image shows, how large, and where.

use life_core::{Bounds, Int, Pattern, Rule, Viewport};

use super::caption::CaptionBar;
use super::hexagonal::{self, ROW_PITCH, Tiling};
use super::{Drawn, Error, Scale, Style};

const MAX_SIDE: u64 = u16::MAX as u64;
const MAX_PIXELS: u64 = 1 << 25;
const MAX_FITTED_CELL: u64 = 16;
/// A pattern that does not fit, and is this many times longer than it is broad, is cut into strips.
const SLIVER: u32 = 16;

#[derive(Debug)]
pub(super) struct Layout {
    /// The whole picture before it is cut into strips.
    pub viewport: Viewport,
    /// The pixels along the side of a dot.
    pub magnification: u32,
    pub strips: u32,
    /// If so, the viewport is in offset coordinates.
    pub is_hexagonal: bool,
    /// Around a region of hexagons, the image has corners in which no cells are to show.
    pub clip: Option<Bounds>,
}

impl Layout {
    /// The layout for live cells within `bounds`, which are an [`extent`].
    pub fn new(bounds: Option<Bounds>, style: &Style, rule: &Rule) -> Result<Self, Error> {
        let shown = style.region.clone().or(bounds).unwrap_or_else(|| Bounds::square(1));
        if shown.left > shown.right || shown.bottom > shown.top {
            return Err(Error::EmptyRegion);
        }
        let is_hexagonal = rule.is_hexagonal();
        let shown = if is_hexagonal && style.region.is_some() { hexagonal::around(&shown) } else { shown };
        let (short, long) = (shown.width().min(shown.height()), shown.width().max(shown.height()));
        let usual = if style.region.is_some() { 0.into() } else { (&short >> 4).max(2.into()) };
        let margin = style.margin.map_or(usual, Int::from);
        let region =
            Bounds::new(shown.left - &margin, shown.right + &margin, shown.bottom - &margin, shown.top + &margin);
        let may_cut = style.region.is_none() && !is_hexagonal && long > short * SLIVER;
        let layout = match style.scale.unwrap_or(Scale::STILL) {
            Scale::Magnify(pixels) => Self::scaled(&region, 0, pixels.max(1)),
            Scale::Shrink(power) => Self::scaled(&region, power, 1),
            Scale::Fit(side) => Self::fitted(&region, side.max(2), may_cut),
        };
        layout
            .map(|layout| Self { is_hexagonal, clip: style.region.clone().filter(|_| is_hexagonal), ..layout })
            .filter(|layout| is_within_limits(layout.size()))
            .ok_or(Error::TooLarge)
    }

    fn scaled(region: &Bounds, scale: u32, magnification: u32) -> Option<Self> {
        let (left, top) = (&region.left >> scale, &region.top >> scale);
        let dots = |span: Int| u32::try_from((span + 1).to_u64()?).ok();
        let (width, height) = (dots((&region.right >> scale) - &left)?, dots(&top - (&region.bottom >> scale))?);
        Some(Self {
            viewport: Viewport { left, top, scale, width, height },
            magnification,
            strips: 1,
            is_hexagonal: false,
            clip: None,
        })
    }

    fn fitted(region: &Bounds, side: u32, may_cut: bool) -> Option<Self> {
        let long = region.width().max(region.height());
        if let Some(cells) = long.to_u64().filter(|&cells| cells <= side.into()) {
            return Self::scaled(region, 0, (u64::from(side) / cells).min(MAX_FITTED_CELL) as u32);
        }
        (0..=long.bits() as u32).filter_map(|scale| Self::scaled(region, scale, 1)).find_map(|mut layout| {
            let (short, long) = layout.short_and_long();
            // Strips of a few pixels would show no more than one line does.
            if may_cut && short >= 8 {
                layout.strips = long.div_ceil(side);
            }
            layout.size().iter().all(|&pixels| pixels <= side.into()).then_some(layout)
        })
    }

    /// Where the cells lie, if they are hexagons.
    pub fn tiling(&self) -> Option<Tiling> {
        let height = (f64::from(self.magnification) * ROW_PITCH).round() as u32;
        self.is_hexagonal.then(|| Tiling {
            width: self.magnification,
            height,
            is_top_row_odd: self.viewport.top.is_odd(),
        })
    }

    fn short_and_long(&self) -> (u32, u32) {
        let Viewport { width, height, .. } = self.viewport;
        (width.min(height), width.max(height))
    }

    fn is_tall(&self) -> bool {
        self.viewport.height > self.viewport.width
    }

    /// The dots across a strip and along it. Strips are one dot apart.
    fn strip(&self) -> (u32, u32) {
        let (short, long) = self.short_and_long();
        (short, long.div_ceil(self.strips))
    }

    fn size(&self) -> [u64; 2] {
        let (breadth, length) = self.strip();
        let across = (u64::from(breadth) + 1) * u64::from(self.strips) - 1;
        let dots = if self.is_tall() { [across, length.into()] } else { [length.into(), across] };
        let row_height = self.tiling().map_or(self.magnification, |tiling| tiling.height);
        [dots[0].saturating_mul(self.magnification.into()), dots[1].saturating_mul(row_height.into())]
    }

    /// The column and row in the whole picture of a dot of the image, unless it lies between two strips.
    pub fn source(&self, column: u32, row: u32) -> Option<(u32, u32)> {
        if self.strips == 1 {
            return Some((column, row));
        }
        let ((breadth, length), is_tall) = (self.strip(), self.is_tall());
        let (across, along) = if is_tall { (column, row) } else { (row, column) };
        let (across, along) = (across % (breadth + 1), across / (breadth + 1) * length + along);
        (across < breadth).then_some(if is_tall { (across, along) } else { (along, across) })
    }

    /// The width and height, without a caption.
    pub fn pixels(&self) -> [u32; 2] {
        self.size().map(|pixels| pixels as u32)
    }

    pub fn drawn(&self, generation: &Int, bar: Option<CaptionBar>) -> Drawn {
        let [width, height] = self.pixels();
        let (width, height) = bar.map_or((width, height), |bar| (bar.width, height + bar.height));
        let scale = match self.viewport.scale {
            0 => Scale::Magnify(self.magnification),
            power => Scale::Shrink(power),
        };
        let generation = generation.clone();
        Drawn { generation, width, height, scale, strips: self.strips, insets: 0, frames: None, is_seamless: false }
    }
}

/// The rectangle around the live cells, in the coordinates that the image is laid out in.
pub(super) fn extent(pattern: &Pattern, rule: &Rule) -> Option<Bounds> {
    if rule.is_hexagonal() { hexagonal::extent(pattern) } else { pattern.bounds() }
}

pub(super) fn is_within_limits([width, height]: [u64; 2]) -> bool {
    width.max(height) <= MAX_SIDE && width * height <= MAX_PIXELS
}
