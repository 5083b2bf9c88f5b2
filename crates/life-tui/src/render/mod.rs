//! Draws the state of the [`App`] on a screen, and changes nothing.

mod axes;
mod boxes;
mod canvas;
mod dialog;
mod footer;
mod forecast;
mod glyphs;
mod graph;
mod info;
mod palette;
mod screen;
mod status;
mod theme;
mod thumbnail;

use life_core::is_printable;
pub use screen::Screen;
#[cfg(test)]
pub use theme::rgb_of;
pub use theme::{Appearance, Theme};

use crate::app::App;

/// Text goes through ratatui's widgets, which drop control characters: nothing from a file can command the terminal.
pub fn render(app: &App, appearance: Appearance) -> Screen {
    let character_pixels = app.view.canvas.character_pixels;
    let theme = &Theme::new(appearance, app.theme, character_pixels.is_some());
    let mut buffer = Screen::blank(app.size, character_pixels);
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
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().contains(is_unprintable)) {
        let rest = cell.symbol().replace(is_unprintable, "");
        cell.set_symbol(if rest.is_empty() { " " } else { &rest });
    }
    theme.fill_in(&mut buffer);
    buffer.finish();
    buffer
}

/// Marks of direction have no width, so they stay in a cell beside a letter, and would reorder the line.
fn is_unprintable(character: char) -> bool {
    !is_printable(character)
}
