//! The styles and symbols of the screen.
//!
//! Without a named theme the colors come from the terminal's own palette and set no background, so they suit a light
//! terminal and a dark one. Nothing that is needed is told by color alone.

use anstyle::RgbColor;
use life_core::theme::{self, Colors, Rgb};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::symbols::{bar, border};

use crate::Settings;
use crate::notice::Tone;
use crate::view::SHADES;

/// What the terminal can show.
#[derive(Clone, Copy)]
pub struct Appearance {
    ascii: bool,
    linux_console: bool,
    color: bool,
    true_color: bool,
    /// Its own, if it has told.
    pub background: Option<Rgb>,
}

impl Appearance {
    pub fn new(&Settings { ascii, linux_console, color, true_color, .. }: &Settings) -> Self {
        Self { ascii, linux_console, color, true_color, background: None }
    }
}

pub struct Theme {
    pub ascii: bool,
    pub color: bool,
    linux_console: bool,
    true_color: bool,
    background: Option<Rgb>,
    /// None for the terminal's own colors.
    pub named: Option<Colors>,
    pub live: Style,
    pub newborn: Style,
    /// A character with one newborn cell and one steady.
    pub half_newborn: Style,
    pub dying: Style,
    pub just_dead: Style,
    /// The cursor, the selection and the floating paste.
    pub active: Style,
    /// Keys and headings.
    pub accent: Style,
    pub faint: Style,
    pub strong: Style,
    warning: Style,
    error: Style,
}

impl Theme {
    /// A terminal that has real pixels is taken to have 24-bit color, so that its text can match them.
    pub fn new(appearance: Appearance, named: Option<theme::Theme>, has_pixels: bool) -> Self {
        let Appearance { ascii, linux_console, color, background, .. } = appearance;
        let true_color = appearance.true_color || has_pixels;
        let named = named.filter(|_| color).map(theme::Theme::colors);
        let tint = |own: Color, themed: fn(Colors) -> Rgb| match named {
            Some(colors) => Style::new().fg(for_terminal(themed(colors), true_color)),
            None if color => Style::new().fg(own),
            None => Style::new(),
        };
        let (live, active) = (tint(Color::Cyan, |colors| colors.steady), tint(Color::Magenta, |colors| colors.active));
        let dying = tint(Color::Red, |colors| colors.dying);
        Self {
            ascii,
            color,
            linux_console,
            true_color,
            background,
            named,
            live,
            newborn: tint(Color::Yellow, |colors| colors.newborn),
            half_newborn: tint(Color::Green, |colors| colors.newborn.mixed(colors.steady, 0.5)),
            dying,
            just_dead: dying.dim(),
            active,
            accent: live.bold(),
            faint: Style::new().dim(),
            strong: Style::new().bold(),
            warning: active.bold(),
            error: dying.bold(),
        }
    }

    /// The first where the terminal has Unicode, and the second where not.
    pub fn pick<T>(&self, unicode: T, ascii: T) -> T {
        if self.has_braille() { unicode } else { ascii }
    }

    /// As [`pick`](Self::pick), for the blocks and shades that even the Linux console has.
    pub fn block<T>(&self, block: T, ascii: T) -> T {
        if self.ascii { ascii } else { block }
    }

    pub fn has_braille(&self) -> bool {
        !self.ascii && !self.linux_console
    }

    /// The style of a density, from 0 to just under [`SHADES`].
    pub fn shade(&self, shade: u8) -> Style {
        let shade = f32::from(shade) / f32::from(SHADES - 1);
        match self.named {
            // Braille is too thin for the faintest shades.
            Some(colors) => Style::new().fg(self.for_terminal(colors.shade(0.2 + 0.8 * shade))),
            None if !self.color => Style::new(),
            None if shade < 0.4 => self.live.dim(),
            None if shade < 0.85 => self.live,
            None => self.strong,
        }
    }

    /// Real pixels have no palette of the terminal's, but take its background.
    pub fn pixel_colors(&self) -> Colors {
        self.named.or(self.background.map(Colors::on)).unwrap_or(theme::Theme::default().colors())
    }

    pub fn for_terminal(&self, color: Rgb) -> Color {
        for_terminal(color, self.true_color)
    }

    /// Gives a named theme's ink and ground to all that has no color of its own.
    pub fn fill_in(&self, buffer: &mut Buffer) {
        let Some(colors) = self.named else { return };
        let (ink, ground) = (self.for_terminal(colors.ink), self.for_terminal(colors.ground));
        let or = |color: Color, usual: Color| if color == Color::Reset { usual } else { color };
        for cell in &mut buffer.content {
            cell.fg = or(cell.fg, ink);
            cell.bg = or(cell.bg, ground);
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Info => self.strong,
            Tone::Warning => self.warning,
            Tone::Error => self.error,
        }
    }

    pub fn border(&self) -> border::Set<'static> {
        let plain = border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        };
        self.pick(border::ROUNDED, plain)
    }

    pub fn bars(&self) -> bar::Set<'static> {
        let plain = bar::Set {
            full: "#",
            seven_eighths: "#",
            three_quarters: "#",
            five_eighths: ":",
            half: ":",
            three_eighths: ".",
            one_quarter: ".",
            one_eighth: "_",
            empty: " ",
        };
        self.pick(bar::NINE_LEVELS, plain)
    }
}

/// The color itself, or the nearest of xterm's 256.
fn for_terminal(Rgb([red, green, blue]): Rgb, true_color: bool) -> Color {
    if true_color {
        Color::Rgb(red, green, blue)
    } else {
        Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index())
    }
}
