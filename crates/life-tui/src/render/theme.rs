//! The styles and symbols of the screen.
//!
//! Without a named theme the screen sets no background, and its colors suit the terminal's: dark, light, or unknown.
//! Nothing that is needed is told by color alone.

use anstyle::RgbColor;
use anstyle_lossy::palette::VGA;
use life_core::Rule;
use life_core::theme::{self, Colors, Rgb};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::symbols::{bar, border};

use crate::Settings;
use crate::notice::Tone;
use crate::view::SHADES;

/// The least contrasts with the ground that WCAG asks of cells, as graphics, and of text.
const CELL_CONTRAST: f32 = 3.0;
const TEXT_CONTRAST: f32 = 4.5;

/// Of xterm's 256 colors, those for a terminal that has not told its background: they show on black and on white.
const MID_BLUE: u8 = 31;
const MID_TEAL: u8 = 30;
const MID_RED: u8 = 196;
const MID_PURPLE: u8 = 133;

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
    /// None for the terminal's own background and text.
    pub named: Option<Colors>,
    /// The named theme's, or those that suit the terminal's background. None if that is unknown, or without color.
    known: Option<Colors>,
    pub live: Style,
    pub newborn: Style,
    pub dying: Style,
    pub just_dead: Style,
    /// The cursor, the selection and the floating paste.
    pub active: Style,
    /// Keys and headings.
    pub accent: Style,
    /// Text of less weight.
    pub faint: Style,
    /// The points that mark dead cells.
    pub mark: Style,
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
        let known = named.or(background.filter(|_| color).map(Colors::on));
        let tint = |themed: fn(Colors) -> Rgb, contrast: f32| {
            known.map(|colors| Style::new().fg(standing_out(themed(colors), colors.ground, contrast, true_color)))
        };
        let legible = |themed, mid_tone| {
            let otherwise = if color { Style::new().fg(Color::Indexed(mid_tone)) } else { Style::new() };
            tint(themed, TEXT_CONTRAST).unwrap_or(otherwise)
        };
        let live = legible(|colors| colors.steady, MID_BLUE);
        let active = legible(|colors| colors.active, MID_PURPLE);
        let dying = legible(|colors| colors.dying, MID_RED);
        let dim = Style::new().dim();
        Self {
            ascii,
            color,
            linux_console,
            true_color,
            named,
            known,
            live,
            newborn: legible(|colors| colors.newborn, MID_TEAL),
            dying,
            // Its characters are mostly ground, which makes them fainter still.
            just_dead: tint(|colors| colors.ground.mixed(colors.steady, 0.5), 1.0).unwrap_or(live),
            active,
            accent: live.bold(),
            faint: tint(|colors| colors.ground.mixed(colors.ink, 0.6), TEXT_CONTRAST).unwrap_or(dim),
            mark: tint(|colors| colors.ground.mixed(colors.ink, 0.3), 1.0).unwrap_or(dim),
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
        match self.known {
            Some(colors) => Style::new().fg(self.for_cell(shade_color(&colors, shade), colors.ground)),
            None if self.color && shade >= SHADES - 2 => self.strong,
            None => self.live,
        }
    }

    /// Real pixels have no palette of the terminal's, but take its background.
    pub fn pixel_colors(&self) -> Colors {
        self.known.unwrap_or(theme::Theme::default().colors())
    }

    pub fn for_terminal(&self, color: Rgb) -> Color {
        for_terminal(color, self.true_color)
    }

    fn for_cell(&self, color: Rgb, ground: Rgb) -> Color {
        standing_out(color, ground, CELL_CONTRAST, self.true_color)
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

/// The color of a density, from 0 to just under [`SHADES`]. Even one cell among many is plain to see.
pub fn shade_color(colors: &Colors, shade: u8) -> Rgb {
    let shade = f32::from(shade) / f32::from(SHADES - 1);
    colors.shade(0.3 + 0.7 * shade).standing_out(colors.ground, CELL_CONTRAST)
}

/// The color of each state from 1 up. Dying cells, and the trail of History and Super, are far fainter than live ones.
pub fn state_colors(colors: &Colors, rule: &Rule) -> Vec<Rgb> {
    // The rule's own colors would make them as strong as live cells, or stronger.
    if rule.has_dying_states() {
        let dying_states = rule.states() - 2;
        let dying = |age| colors.ground.mixed(colors.steady, 0.4 - 0.2 * f32::from(age) / f32::from(dying_states));
        let live = colors.newborn.standing_out(colors.ground, CELL_CONTRAST);
        return std::iter::once(live).chain((0..dying_states).map(dying)).collect();
    }
    let mut states = colors.states(rule, CELL_CONTRAST);
    if let (Some(_), [_live, trail, ..]) = (rule.overlay(), &mut states[..]) {
        *trail = colors.ground.mixed(*trail, 0.4);
    }
    states
}

/// The terminal's color for one that must have this contrast with the ground, which rounding to 256 colors may cost.
fn standing_out(color: Rgb, ground: Rgb, contrast: f32, true_color: bool) -> Color {
    let shown = |color: Rgb| if true_color { color } else { rgb_of(nearest_of_256(color)) };
    let mut stronger = (0..10_u8).map(|tenths| color.standing_out(ground, contrast * (1.0 + f32::from(tenths) / 10.0)));
    for_terminal(stronger.find(|color| shown(*color).contrast(ground) >= contrast).unwrap_or(color), true_color)
}

/// The color itself, or the nearest of xterm's 256.
fn for_terminal(color @ Rgb([red, green, blue]): Rgb, true_color: bool) -> Color {
    if true_color { Color::Rgb(red, green, blue) } else { Color::Indexed(nearest_of_256(color)) }
}

fn nearest_of_256(Rgb([red, green, blue]): Rgb) -> u8 {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index()
}

/// The color that xterm shows for an index of 16 or more.
pub fn rgb_of(index: u8) -> Rgb {
    let RgbColor(red, green, blue) = anstyle_lossy::xterm_to_rgb(index.into(), VGA);
    Rgb([red, green, blue])
}
