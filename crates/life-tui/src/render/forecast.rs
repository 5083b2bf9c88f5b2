//! Draws what the universe would come to if the floating paste were placed.

use life_core::Snapshot;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::boxes::draw_box;
use super::{Screen, Theme, thumbnail};
use crate::app::App;
use crate::layout::Regions;

/// The picture takes this fraction of each side of the canvas, and is left out if it would have fewer rows.
const CANVAS_FRACTION: u16 = 3;
const LEAST_HEIGHT: u16 = 5;
const TALLEST: u16 = 12;

pub fn text<'a>(app: &'a App, theme: &Theme) -> Option<Line<'a>> {
    let answer = match &app.tasks.trial()?.forecast {
        Some(forecast) => Span::raw(&forecast.text),
        None => Span::styled("...", theme.faint),
    };
    Some(Line::from_iter([Span::styled("If placed: ", theme.active), answer]))
}

/// In the upper corner of the canvas that is further from the paste.
pub fn draw_picture(app: &App, theme: &Theme, regions: &Regions, buffer: &mut Screen) {
    let canvas = regions.canvas;
    let height = (canvas.height / CANVAS_FRACTION).min(TALLEST);
    let width = (canvas.width / CANVAS_FRACTION).min(3 * height);
    let Some(trial) = app.tasks.trial().filter(|trial| trial.has_picture && height >= LEAST_HEIGHT) else { return };
    let (paste_column, _) = app.view.projection().character_of(&app.cursor);
    let is_paste_at_right = paste_column > i32::from(canvas.width - canvas.width / CANVAS_FRACTION);
    let x = if is_paste_at_right { canvas.x } else { canvas.right() - width };
    let inside = draw_box("Result", "", theme, Rect::new(x, canvas.y, width, height), buffer);
    if let Some(Snapshot { pattern, rule, .. }) = trial.forecast.as_ref().and_then(|it| it.remains.as_ref()) {
        thumbnail::draw(pattern, rule, theme, inside, buffer);
    }
}
