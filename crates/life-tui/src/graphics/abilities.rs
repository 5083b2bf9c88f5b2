//! Decides from the settings and the terminal's replies whether to draw real pixels, and how.

use std::ops::RangeInclusive;

use life_core::theme::Rgb;
use ratatui::layout::Size;

use super::reply::{ASK_FOR_BACKGROUND, ASK_FOR_CHARACTER_SIZE, ASK_FOR_KITTY, ASK_FOR_REGISTERS, Reply};
use crate::{Graphics, Settings};

/// A VT340's, for a terminal that does not tell its own.
const USUAL_REGISTERS: usize = 16;
const USUAL_CHARACTER: Size = Size::new(10, 20);

/// A terminal that gives its characters another size is mistaken.
const CHARACTER_WIDTHS: RangeInclusive<u16> = 3..=128;
const CHARACTER_HEIGHTS: RangeInclusive<u16> = 6..=256;

/// An 8K screen has fewer. More would take too much memory, and too long to draw.
const MOST_PIXELS: u64 = 1 << 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel { registers: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Support {
    pub protocol: Protocol,
    /// The size of a character, in pixels.
    pub character: Size,
}

/// What is known of the terminal so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Abilities {
    wanted: Graphics,
    has_kitty: bool,
    has_sixel: bool,
    registers: Option<u16>,
    character: Option<Size>,
    background: Option<Rgb>,
}

impl Abilities {
    pub fn new(settings: &Settings) -> Self {
        let is_plain = settings.ascii || !settings.color || settings.linux_console;
        let wanted = if settings.graphics == Graphics::Auto && is_plain { Graphics::Off } else { settings.graphics };
        Self { wanted, ..Self::default() }
    }

    /// What to ask at the start, ahead of the attributes, whose reply then ends the rest.
    pub fn questions(&self) -> Option<String> {
        let about_kitty = if self.wanted == Graphics::Auto { ASK_FOR_KITTY } else { "" };
        (self.wanted != Graphics::Off).then(|| [ASK_FOR_BACKGROUND, ASK_FOR_CHARACTER_SIZE, about_kitty].concat())
    }

    /// What to ask because of a reply that was news. Terminals without sixel log this question as an error.
    pub fn question_after(&self, reply: Reply) -> Option<&'static str> {
        let uses_sixel = self.wanted == Graphics::Sixel || (self.wanted == Graphics::Auto && !self.has_kitty);
        (uses_sixel && reply == Reply::Attributes { has_sixel: true }).then_some(ASK_FOR_REGISTERS)
    }

    /// What to ask again when the window has changed, as its font may have.
    pub fn question_after_resize(&self) -> Option<&'static str> {
        self.character.map(|_| ASK_FOR_CHARACTER_SIZE)
    }

    /// Returns whether the reply was news.
    pub fn note(&mut self, reply: Reply) -> bool {
        let before = *self;
        match reply {
            Reply::Attributes { has_sixel } => self.has_sixel = has_sixel,
            Reply::HasKitty => self.has_kitty = true,
            Reply::Background(color) => self.background = Some(color),
            Reply::CharacterSize(size) => self.character = Some(size),
            Reply::Registers(count) => self.registers = Some(count),
        }
        *self != before
    }

    pub fn background(&self) -> Option<Rgb> {
        self.background
    }

    /// For a screen of so many characters, in a window of so many pixels as the system has it, which may be 0×0.
    pub fn support(&self, screen: Size, window: Size) -> Option<Support> {
        let sixel = Protocol::Sixel { registers: self.registers.map_or(USUAL_REGISTERS, usize::from) };
        let protocol = match self.wanted {
            Graphics::Kitty => Protocol::Kitty,
            Graphics::Sixel => sixel,
            Graphics::Auto if self.has_kitty => Protocol::Kitty,
            Graphics::Auto if self.has_sixel => sixel,
            Graphics::Auto | Graphics::Off => return None,
        };
        // Some terminals count their margins into the window, so their own word comes first.
        let share_of_window = Size::new(window.width / screen.width.max(1), window.height / screen.height.max(1));
        let guess = (self.wanted != Graphics::Auto).then_some(USUAL_CHARACTER);
        let is_plausible =
            |size: &Size| CHARACTER_WIDTHS.contains(&size.width) && CHARACTER_HEIGHTS.contains(&size.height);
        let character = [self.character, Some(share_of_window), guess].into_iter().flatten().find(is_plausible)?;
        let pixels: u64 =
            [screen.width, screen.height, character.width, character.height].map(u64::from).iter().product();
        // A sixel image on the last line scrolls the screen, and a screen of one line has no other.
        (screen.height > 1 && (1..=MOST_PIXELS).contains(&pixels)).then_some(Support { protocol, character })
    }
}
