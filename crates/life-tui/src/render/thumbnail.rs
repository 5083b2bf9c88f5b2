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
    draw_view(pattern, &fitted(bounds, Zoom::BLOCKS, rule, area, screen), rule, theme, area, screen);
}

/// Draws each pattern in its area, all at one scale. One that is too large to show single cells gets its own.
pub fn draw_alike(patterns: &[(&Pattern, &Rule, Rect)], theme: &Theme, screen: &mut Screen) {
    let alone = patterns
        .iter()
        .map(|(pattern, rule, area)| fitted(pattern.bounds().as_ref(), Zoom::BLOCKS, rule, *area, screen));
    let with_single_cells = alone.filter(|view| view.projection().viewport.scale == 0);
    let zoom = with_single_cells.map(|view| view.camera.zoom).max().unwrap_or(Zoom::BLOCKS);
    for &(pattern, rule, area) in patterns {
        draw_view(pattern, &fitted(pattern.bounds().as_ref(), zoom, rule, area, screen), rule, theme, area, screen);
    }
}

fn fitted(bounds: Option<&Bounds>, closest: Zoom, rule: &Rule, area: Rect, screen: &Screen) -> View {
    let mut view = View::new(Canvas { character_pixels: screen.character_pixels(), ..Canvas::new(area.as_size()) });
    view.is_hexagonal = rule.is_hexagonal();
    bounds.iter().for_each(|bounds| view.fit(bounds, closest));
    view
}

fn draw_view(pattern: &Pattern, view: &View, rule: &Rule, theme: &Theme, area: Rect, screen: &mut Screen) {
    let projection = view.projection();
    let picture = projection.picture(|viewport| pattern.draw(viewport));
    draw_layers(&Layers::plain(picture, projection, rule.clone()), theme, area, screen);
}
