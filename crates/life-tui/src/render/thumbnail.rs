//! Draws small pictures of patterns, in the colors of the canvas.

use life_core::{Pattern, Rule};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Theme;
use super::palette::Palette;
use crate::view::{Canvas, Picture, Projection, View, Zoom};

/// Draws the whole pattern, as large as fits in `area`.
pub fn draw(pattern: &Pattern, rule: &Rule, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let mut view = View::new(Canvas::new(area.as_size()));
    view.is_hexagonal = rule.is_hexagonal();
    pattern.bounds().iter().for_each(|bounds| view.fit(bounds, Zoom::BLOCKS));
    let projection = view.projection();
    draw_picture(&projection.picture(|viewport| pattern.draw(viewport)), &projection, rule, theme, area, buffer);
}

/// Draws a picture of the projection's viewport.
pub fn draw_picture(
    picture: &Picture,
    projection: &Projection,
    rule: &Rule,
    theme: &Theme,
    area: Rect,
    buffer: &mut Buffer,
) {
    let palette = Palette::new(rule, theme);
    for at in Rect::from(area.as_size()).positions() {
        let (glyph, style) = palette.live(picture, projection, at).unwrap_or((' ', palette.faint()));
        buffer[(area.x + at.x, area.y + at.y)].set_char(glyph).set_style(style);
    }
}
