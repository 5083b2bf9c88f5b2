//! Draws the canvas, in real pixels or in characters, and the signs over it.

mod characters;
mod inks;
mod labels;
mod layers;
mod pixels;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

pub use self::layers::Layers;
use super::{Screen, Theme};
use crate::app::App;
use crate::numbers::brief;
use crate::view::{Point, View};

pub fn draw(app: &App, theme: &Theme, canvas: Rect, buffer: &mut Screen) {
    let layers = Layers::of(app);
    let area = Rect::from((canvas.as_position(), layers.projection.used));
    draw_layers(&layers, theme, area, buffer);
    if app.shows_labels {
        labels::draw(app, &layers.projection, theme, area, buffer);
    }
    if layers.counts.is_some() {
        explain_counts(theme, area, buffer);
    }
    let unobstructed = app.editor.is_viewing();
    match &app.frame.nearest_cells {
        Some(nearest_cells) if layers.cells.is_blank() => point_to(nearest_cells, &app.view, theme, area, buffer),
        None if app.frame.bounds.is_none() && unobstructed => {
            let (text, advice) = match (app.frame.evolved, app.frame.rule.has_b0()) {
                (true, true) => (" Only the background is left, which B0 brings to life ", " b steps back, r resets "),
                (true, false) => (" All cells have died ", " b steps back, r resets "),
                (false, true) => (" No cell differs from the background ", " e draws, / opens the library "),
                (false, false) => (" The universe is empty ", " e draws, / opens the library "),
            };
            let middle = canvas.centered_vertically(Constraint::Length(2));
            for (line, row) in [Line::styled(text, theme.strong), Line::raw(advice)].into_iter().zip(middle.rows()) {
                sign(&line, row.centered_horizontally(Constraint::Length(line.width() as u16)), buffer);
            }
        }
        _ => {}
    }
}

pub fn draw_layers(layers: &Layers, theme: &Theme, area: Rect, screen: &mut Screen) {
    if !layers.projection.has_real_pixels {
        characters::draw(layers, theme, area, screen);
    } else if let Some(pixels) = screen.pixels_for(area) {
        pixels::draw(layers, &theme.pixel_colors(), area, pixels);
    }
}

fn explain_counts(theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let line = Line::from_iter([
        Span::raw(" Live neighbors.  "),
        Span::styled("+ will be born", theme.newborn),
        Span::raw("  "),
        Span::styled("- will die", theme.dying),
        Span::raw("  Enter steps "),
    ]);
    let top_row = area.rows().next().unwrap_or_default();
    sign(&line, top_row.centered_horizontally(Constraint::Length(line.width() as u16)), buffer);
}

/// An arrow at the edge of the canvas, on the line from its middle to the live cells.
fn point_to(nearest_cells: &Point, view: &View, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let (dx, dy) = (&nearest_cells.x - &view.camera.center.x, &nearest_cells.y - &view.camera.center.y);
    let distance = dx.abs().max(dy.abs());
    let excess = distance.bits().saturating_sub(52) as u32;
    let (dx, dy) = ((dx >> excess).to_f64(), (dy >> excess).to_f64());
    let dx = if view.is_hexagonal { dx + dy / 2.0 } else { dx };
    let eighth = (dy.atan2(dx) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize;
    let arrow =
        theme.pick(["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"], [">", "^>", "^", "<^", "<", "<v", "v", "v>"])[eighth];
    let text = format!("live cells, {} away (t shows them)", brief(&distance));
    let line =
        Line::styled(if dx < 0.0 { format!("{arrow} {text} ") } else { format!(" {text} {arrow}") }, theme.accent);
    // A character is twice as high as it is wide. The place runs from 0 to 1 across the canvas.
    let (across, down) = (dx / f64::from(area.width), -dy / 2.0 / f64::from(area.height));
    let place =
        |along: f64, space: u16| ((0.5 + along / across.abs().max(down.abs()) / 2.0) * f64::from(space)).round() as u16;
    let width = area.width.min(line.width() as u16);
    let (x, y) = (place(across, area.width - width), place(down, area.height.saturating_sub(1)));
    sign(&line, Rect::new(area.x + x, area.y + y, width, 1).intersection(area), buffer);
}

fn sign(line: &Line, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    line.render(area, buffer);
}
