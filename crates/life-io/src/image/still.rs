//! Draws one generation as a PNG or an SVG.

use std::io::Write;

use life_core::Snapshot;

use super::caption::{self, CaptionBar};
use super::inks::Inks;
use super::layout::{self, Layout};
use super::rasterize::Rasterizer;
use super::{Drawn, Error, Scale, Style, inset, svg};

pub(super) fn write_png(out: &mut dyn Write, snapshot: &Snapshot, style: &Style) -> Result<Drawn, Error> {
    let Snapshot { pattern, rule, generation } = snapshot;
    let (layout, inks) = (Layout::new(layout::extent(pattern, rule), style, rule)?, Inks::new(style.theme, rule));
    let bar = CaptionBar::for_style(style, &layout, generation)?;
    let mut drawn = layout.drawn(generation, bar);
    let mut bitmap = Rasterizer::new(&layout, &inks).bitmap(pattern, [0, 0]);
    if style.region.is_none() && matches!(style.scale, None | Some(Scale::Fit(_))) {
        drawn.insets = inset::add(&mut bitmap, pattern, &layout, &inks);
    }
    if let Some(bar) = bar {
        bitmap = bar.below(&bitmap, &caption::text(generation), &inks);
    }
    out.write_all(&bitmap.to_png()?)?;
    Ok(drawn)
}

pub(super) fn write_svg(out: &mut dyn Write, snapshot: &Snapshot, style: &Style) -> Result<Drawn, Error> {
    let Snapshot { pattern, rule, generation } = snapshot;
    let (layout, inks) = (Layout::new(layout::extent(pattern, rule), style, rule)?, Inks::new(style.theme, rule));
    let bar = CaptionBar::for_style(style, &layout, generation)?;
    let drawn = layout.drawn(generation, bar);
    let dots = Rasterizer::new(&layout, &inks).dots(pattern, &layout.viewport);
    svg::write(out, &layout, &inks, &dots, &drawn, bar)?;
    Ok(drawn)
}
