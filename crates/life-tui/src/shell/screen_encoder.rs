//! The bytes that turn one screen into the next.

use std::io::{self, Write};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;

use crate::graphics::{DELETE_KITTY_IMAGES, Protocol, send_changes};
use crate::render::Screen;

#[derive(Default)]
pub struct ScreenEncoder {
    /// What the terminal shows; empty if that is not known.
    shown: Screen,
    /// The one that its pixels were sent by.
    protocol: Option<Protocol>,
}

impl ScreenEncoder {
    /// Makes the next screen be drawn whole.
    pub fn forget_screen(&mut self) {
        self.shown = Screen::default();
    }

    /// Nothing at all, if nothing has changed.
    pub fn changes(&mut self, next: Screen, protocol: Option<Protocol>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if next == self.shown && protocol == self.protocol {
            return Ok(bytes);
        }
        queue!(bytes, BeginSynchronizedUpdate)?;
        let is_alike = next.area == self.shown.area && next.character_pixels() == self.shown.character_pixels();
        if !is_alike || protocol != self.protocol {
            if self.protocol == Some(Protocol::Kitty) {
                write!(bytes, "{DELETE_KITTY_IMAGES}")?;
            }
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Screen { text: Buffer::empty(next.area), pixels: None };
        }
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff(&next).into_iter())?;
        if let Some((pixels, protocol)) = next.pixels.as_ref().zip(protocol) {
            let overdrawn = send_changes(self.shown.pixels.as_ref(), pixels, protocol, &mut bytes)?;
            let is_overdrawn = |x, y| overdrawn.iter().any(|part| part.contains(Position::new(x, y)));
            // Against a screen that is like no text, the difference is all the text, less what wide letters cover.
            let unlike = Buffer::filled(next.area, Cell::new("\u{fffe}"));
            let text =
                unlike.diff(&next).into_iter().filter(|&(x, y, cell)| !Screen::has_pixels(cell) && is_overdrawn(x, y));
            CrosstermBackend::new(&mut bytes).draw(text)?;
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        (self.shown, self.protocol) = (next, protocol);
        Ok(bytes)
    }
}
