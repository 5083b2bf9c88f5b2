//! How the viewer starts.

use std::sync::Arc;
use std::time::Duration;

use life_core::theme::Theme;
use life_core::{Bounds, Options};

use crate::{Gallery, Listing};

/// How the viewer starts and looks.
#[derive(Debug, Clone)]
pub struct Settings {
    /// The wait between two generations.
    pub tick: Duration,
    /// Whether to wait for a key before running.
    pub paused: bool,
    /// The region to show first, in place of the document's own camera.
    pub region: Option<Bounds>,
    /// The most rows and columns of dots that the canvas may have.
    pub display_limit: Option<u32>,
    /// Whether to draw with ASCII characters only.
    pub ascii: bool,
    /// Whether to use color.
    pub color: bool,
    /// Whether the terminal has 24-bit color. If not, the states of a rule get the nearest of 256 colors.
    pub true_color: bool,
    /// Whether the terminal is the Linux console, whose font has block characters but no braille.
    pub linux_console: bool,
    /// Whether and how to draw the canvas in real pixels.
    pub graphics: Graphics,
    /// The colors to start with; none for the terminal's own.
    pub theme: Option<Theme>,
    /// The engine, threads and memory. The memory covers checkpoints, pastes and analyses too.
    pub options: Options,
    /// The seed of the first random fill.
    pub seed: u64,
    /// The files that the first pattern is one of, if a folder was opened.
    pub listing: Option<Listing>,
    /// The patterns that the first is one of, if its source holds several.
    pub gallery: Option<Arc<Gallery>>,
    /// Whether to begin with the list of those.
    pub shows_gallery: bool,
    /// Shown at the start, after those of the first pattern.
    pub warnings: Vec<String>,
    /// The numbers of the signals that the process was started with ignored, as by `nohup`. The viewer leaves them so.
    pub ignored_signals: Vec<i32>,
}

/// How the viewer draws real pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Graphics {
    /// By whichever protocol the terminal says that it has, if color and Unicode are on.
    #[default]
    Auto,
    /// Not at all. The terminal is asked nothing.
    Off,
    /// By the kitty graphics protocol.
    Kitty,
    /// As sixels.
    Sixel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tick: Duration::from_millis(500),
            paused: false,
            region: None,
            display_limit: None,
            ascii: false,
            color: true,
            true_color: false,
            linux_console: false,
            graphics: Graphics::default(),
            theme: None,
            options: Options::default(),
            seed: 0,
            listing: None,
            gallery: None,
            shows_gallery: false,
            warnings: Vec::new(),
            ignored_signals: Vec::new(),
        }
    }
}
