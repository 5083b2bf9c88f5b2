//! Takes the terminal over, writes screens to it, and gives it back as it was, whatever happens.

use std::io::{self, Write, stdout};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::layout::Size;

use super::link::Link;
use super::message::Message;
use super::screen_encoder::ScreenEncoder;
use crate::graphics::reply::ASK_FOR_ATTRIBUTES;
use crate::graphics::{DELETE_KITTY_IMAGES, Protocol};
use crate::render::Screen;

/// Whether the terminal is ours. A panic on any thread gives it back, and nothing may be drawn after that.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether it holds images, which leaving the screen does not free.
static HAS_KITTY_IMAGES: AtomicBool = AtomicBool::new(false);

/// Stands in for ratatui's `Terminal`, which panics in its destructor if the terminal has hung up.
pub struct Terminal {
    encoder: ScreenEncoder,
    link: Arc<Link>,
}

/// In characters. A serial line, or a pseudo-terminal that nobody has sized, reports 0×0.
pub fn size() -> io::Result<Size> {
    let (width, height) = terminal::size()?;
    Ok(Size::new(if width == 0 { 80 } else { width }, if height == 0 { 24 } else { height }))
}

/// 0×0 if the system does not know.
pub fn size_in_pixels() -> Size {
    terminal::window_size().map_or(Size::ZERO, |window| Size::new(window.width, window.height))
}

impl Terminal {
    pub fn enter(link: Arc<Link>, messages: Sender<Message>) -> io::Result<Self> {
        let report = panic::take_hook();
        let mut terminal = Self { encoder: ScreenEncoder::default(), link: link.clone() };
        panic::set_hook(Box::new(move |panic| {
            give_back(&link);
            report(panic);
            _ = messages.send(Message::Panicked);
        }));
        terminal.reenter()?;
        Ok(terminal)
    }

    /// Sets the terminal up afresh.
    pub fn reenter(&mut self) -> io::Result<()> {
        // crossterm would skip setting raw mode again, though a shell undoes it when this process is stopped.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        if !TAKEN.swap(true, Ordering::SeqCst) {
            execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, Hide)?;
            // The legacy Windows console lacks this.
            _ = execute!(stdout(), EnableBracketedPaste);
        }
        self.forget_screen();
        Ok(())
    }

    /// Leaves the terminal to other programs, and draws nothing, until [`Terminal::reenter`].
    pub fn leave(&mut self) {
        give_back(&self.link);
    }

    /// Makes the next [`Terminal::show`] draw everything.
    pub fn forget_screen(&mut self) {
        self.encoder.forget_screen();
    }

    /// The replies come as messages. A terminal that does not know a question may print it, so this clears the screen.
    pub fn ask(&mut self, questions: &str) -> io::Result<()> {
        self.forget_screen();
        if TAKEN.load(Ordering::SeqCst) { self.send(questions.into(), true) } else { Ok(()) }
    }

    /// If the terminal is still taking in earlier screens, when to stop waiting for it.
    pub fn busy_until(&self) -> Option<Instant> {
        self.link.questions().busy_until(Instant::now())
    }

    /// Sends what differs from the last screen, in one piece.
    pub fn show(&mut self, next: Screen, protocol: Option<Protocol>) -> io::Result<()> {
        let bytes = self.encoder.changes(next, protocol)?;
        if bytes.is_empty() || !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        HAS_KITTY_IMAGES.fetch_or(protocol == Some(Protocol::Kitty), Ordering::SeqCst);
        let asks_for_receipt = self.link.questions().is_worth_asking();
        self.send(bytes, asks_for_receipt)
    }

    fn send(&self, mut bytes: Vec<u8>, asks_for_receipt: bool) -> io::Result<()> {
        if asks_for_receipt {
            self.link.questions().note_asked(bytes.len(), Instant::now());
            bytes.extend(ASK_FOR_ATTRIBUTES.bytes());
        }
        stdout().write_all(&bytes)?;
        stdout().flush()
    }

    /// Asks the terminal to set the clipboard. It sends no answer, so there is no failure to report.
    pub fn copy(&mut self, text: String) {
        _ = execute!(stdout(), CopyToClipboard::to_clipboard_from(text));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back(&self.link);
    }
}

/// Each step is tried even if another fails, and a terminal that has hung up needs none.
fn give_back(link: &Link) {
    if TAKEN.swap(false, Ordering::SeqCst) {
        if HAS_KITTY_IMAGES.swap(false, Ordering::SeqCst) {
            _ = execute!(stdout(), Print(DELETE_KITTY_IMAGES));
        }
        _ = execute!(stdout(), DisableBracketedPaste);
        _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        link.wait_for_answers();
        _ = terminal::disable_raw_mode();
    }
}
