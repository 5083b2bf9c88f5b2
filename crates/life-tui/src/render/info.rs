//! Draws what is known about the pattern, as a dialog or as a side panel with a minimap.

use life_core::Bounds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, Widget};

use super::boxes::{draw_box, draw_rows, more_below};
use super::canvas::{Layers, draw_layers};
use super::{Screen, Theme};
use crate::app::{App, info};
use crate::layout::Regions;
use crate::sim::Frame;
use crate::view::{Minimap, Point};

pub fn draw_dialog(frame: &Frame, scroll: usize, theme: &Theme, space: Rect, buffer: &mut Buffer) {
    let area = info::dialog_area(frame, space);
    let inside = area.inner(Margin::new(2, 1));
    draw_box("Info", more_below(has_more(frame, scroll, inside), theme), theme, area, buffer);
    draw_text(frame, scroll, theme, inside, buffer);
}

pub fn draw_panel(app: &App, theme: &Theme, regions: &Regions, buffer: &mut Screen) {
    let Some(scroll) = app.panel.filter(|_| !regions.panel.is_empty()) else { return };
    let footnote = if has_more(&app.frame, scroll, regions.info) { " PageDown for more " } else { " I closes " };
    draw_box("Info", footnote, theme, regions.panel, buffer);
    draw_text(&app.frame, scroll, theme, regions.info, buffer);
    let (Some(minimap), Some(bounds)) = (&app.frame.minimap, &app.frame.bounds) else { return };
    let on_screen = app.view.projection();
    let visible = (!on_screen.shows(bounds)).then(|| on_screen.visible());
    let mut layers = Layers::plain(minimap.picture.clone(), minimap.projection.clone(), app.frame.rule.clone());
    let has_real_pixels = minimap.projection.has_real_pixels;
    layers.cursor = visible.clone().filter(|_| has_real_pixels);
    draw_layers(&layers, theme, regions.minimap, buffer);
    if let Some(visible) = visible.filter(|_| !has_real_pixels) {
        let outline = outline(&visible, minimap, regions.minimap);
        Block::bordered().border_set(theme.border()).border_style(theme.active).render(outline, buffer);
    }
}

fn has_more(frame: &Frame, scroll: usize, area: Rect) -> bool {
    info::possible_scroll(frame, area, scroll + 1) > scroll
}

fn draw_text(frame: &Frame, scroll: usize, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let rows = info::rows(frame, area.width).skip(info::possible_scroll(frame, area, scroll));
    draw_rows(rows, info::TERM_WIDTH, theme, area, buffer);
}

/// The characters just around those that show `visible`, or the nearest within the minimap's `area`.
fn outline(visible: &Bounds, minimap: &Minimap, area: Rect) -> Rect {
    let (left, top) = minimap.projection.character_of(&Point::new(&visible.left, &visible.top));
    let (right, bottom) = minimap.projection.character_of(&Point::new(&visible.right, &visible.bottom));
    let span = |first: i32, last: i32, length: u16| {
        let first = (first - 1).clamp(0, i32::from(length) - 2);
        let last = (last + 1).clamp(first + 1, i32::from(length) - 1);
        (first as u16, (last - first + 1) as u16)
    };
    let ((x, width), (y, height)) = (span(left, right, area.width), span(top, bottom, area.height));
    Rect::new(area.x + x, area.y + y, width, height)
}
