//! Draws small pictures of patterns, in the colors of the canvas.

use life_core::{Pattern, Rule};
use ratatui::layout::Rect;

use super::canvas::{Layers, draw_layers};
use super::{Screen, Theme};
use crate::view::{Canvas, Picture, Projection, View, Zoom};

/// Draws the whole pattern, as large as fits in `area`.
pub fn draw(pattern: &Pattern, rule: &Rule, theme: &Theme, area: Rect, screen: &mut Screen) {
    let mut view = View::new(Canvas { character_pixels: screen.character_pixels(), ..Canvas::new(area.as_size()) });
    view.is_hexagonal = rule.is_hexagonal();
    pattern.bounds().iter().for_each(|bounds| view.fit(bounds, Zoom::BLOCKS));
    let projection = view.projection();
    draw_picture(&projection.picture(|viewport| pattern.draw(viewport)), &projection, rule, theme, area, screen);
}

/// Draws a picture of the projection's viewport.
pub fn draw_picture(
    picture: &Picture,
    projection: &Projection,
    rule: &Rule,
    theme: &Theme,
    area: Rect,
    screen: &mut Screen,
) {
    draw_layers(&Layers::plain(picture.clone(), projection.clone(), *rule), theme, area, screen);
}
