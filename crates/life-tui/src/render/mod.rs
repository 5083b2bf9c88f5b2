//! Draws the state of the [`App`] into a buffer, and changes nothing.

mod axes;
mod canvas;
mod color;
mod dialog;
mod footer;
mod forecast;
mod glyphs;
mod graph;
mod info;
mod palette;
mod status;
mod theme;
mod thumbnail;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use theme::Theme;

use crate::app::App;

/// Text goes through ratatui's widgets, which drop control characters: nothing from a file can command the terminal.
pub fn render(app: &App, theme: &Theme) -> Buffer {
    let mut buffer = Buffer::empty(Rect::from(app.size));
    if !buffer.area.is_empty() {
        let regions = app.regions();
        canvas::draw(app, theme, regions.canvas, &mut buffer);
        axes::draw(&app.view, theme, &regions, &mut buffer);
        graph::draw(&app.graph, theme, &regions, &mut buffer);
        status::draw(app, theme, &regions, &mut buffer);
        info::draw_panel(app, theme, &regions, &mut buffer);
        forecast::draw_picture(app, theme, &regions, &mut buffer);
        dialog::draw(app, theme, regions.above_status(), &mut buffer);
        footer::draw(app, theme, &regions, &mut buffer);
    }
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().contains(changes_direction)) {
        let rest = cell.symbol().replace(changes_direction, "");
        cell.set_symbol(if rest.is_empty() { " " } else { &rest });
    }
    buffer
}

/// Unicode's Bidi_Control characters. Having no width, they stay in a cell beside a letter, and would reorder the line.
fn changes_direction(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
