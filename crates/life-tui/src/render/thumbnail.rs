//! Draws small pictures of patterns, in the colors of the canvas.

use life_core::{Bounds, Pattern, Rule};
use ratatui::layout::Rect;

use super::canvas::{Layers, draw_layers};
use super::{Screen, Theme};
use crate::view::{Canvas, View, Zoom};

/// Draws the whole pattern, as large as fits in `area`.
pub fn draw(pattern: &Pattern, rule: &Rule, theme: &Theme, area: Rect, screen: &mut Screen) {
    draw_fitted(pattern, pattern.bounds().as_ref(), rule, theme, area, screen);
}

/// For a pattern that may be too large to measure for each screen.
pub fn draw_fitted(
    pattern: &Pattern,
    bounds: Option<&Bounds>,
    rule: &Rule,
    theme: &Theme,
    area: Rect,
    screen: &mut Screen,
) {
    let mut view = View::new(Canvas { character_pixels: screen.character_pixels(), ..Canvas::new(area.as_size()) });
    view.is_hexagonal = rule.is_hexagonal();
    bounds.iter().for_each(|bounds| view.fit(bounds, Zoom::BLOCKS));
    let projection = view.projection();
    let picture = projection.picture(|viewport| pattern.draw(viewport));
    draw_layers(&Layers::plain(picture, projection, rule.clone()), theme, area, screen);
}
