//! The look in characters of occupied cells and of the canvas around them, under one rule.
//!
//! Two states get the theme's tones. More states get a color each, and without a theme the rule's own background,
//! so that they look the same in a dark terminal and a light one.

use life_core::theme::{self, Rgb};
use life_core::{Rule, state_symbol};
use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::theme::state_colors;
use super::{Theme, glyphs};
use crate::view::{Dot, Picture, Projection};

pub struct Palette<'a> {
    theme: &'a Theme,
    has_states: bool,
    has_overlay: bool,
    has_dying_states: bool,
    /// None for two states, or without color.
    colors: Option<Colors>,
}

struct Colors {
    /// One for each state. The first is the background.
    states: Vec<Color>,
    /// What stands out most from the background.
    text: Color,
    faint: Color,
    /// The background of a selection or a floating paste.
    active: Color,
}

impl<'a> Palette<'a> {
    pub fn new(rule: &Rule, theme: &'a Theme) -> Self {
        let has_states = rule.states() > 2;
        let colors = (has_states && theme.color).then(|| Colors::of(rule, theme));
        Self {
            theme,
            has_states,
            has_overlay: rule.overlay().is_some(),
            has_dying_states: rule.has_dying_states(),
            colors,
        }
    }

    /// The character at this place on the canvas, unless it shows no occupied dot.
    pub fn occupied(&self, picture: &Picture, projection: &Projection, at: Position) -> Option<(char, Style)> {
        let mut dots = glyphs::dots(picture, projection, at);
        let is_braille = projection.zoom.magnification() == 0;
        // A character has one letter, and braille one color. Marks and dying cells in it must not pass for live ones.
        if (is_braille || self.uses_letters()) && dots.iter().any(|dot| self.is_live(*dot)) {
            dots = dots.map(|dot| if self.is_live(dot) { dot } else { Dot::Dead });
        }
        let main = most_telling(dots)?;
        let (upper, lower) = (dots[0], dots[7]);
        let has_two_kinds = !is_braille && upper.is_occupied() && lower.is_occupied() && upper != lower;
        let shape = glyphs::shape(dots.map(Dot::is_occupied), projection.zoom, self.theme);
        Some(match &self.colors {
            _ if self.uses_letters() => (state_symbol(main.state()), self.style_of(main)),
            Some(colors) if has_two_kinds => ('▀', self.style_of(upper).bg(colors.state(lower.state()))),
            _ => (shape, self.style_of(main)),
        })
    }

    /// The trace of cells that have just died.
    pub fn just_dead(&self, picture: &Picture, projection: &Projection, at: Position) -> Option<(char, Style)> {
        let points = glyphs::dots(picture, projection, at).map(|dot| self.theme.color && dot == Dot::JustDead);
        Some((glyphs::faint_shape(points, projection.zoom, self.theme)?, self.theme.just_dead))
    }

    /// A sample of a state, for a list or the title line.
    pub fn swatch(&self, state: u8) -> (String, Style) {
        let glyph = if self.uses_letters() { state_symbol(state) } else { self.theme.block('█', '#') };
        (format!(" {glyph}{glyph} "), self.style_of(Dot::State(state)))
    }

    /// How an occupied character looks in a selection or a floating paste.
    pub fn active(&self, (glyph, style): (char, Style)) -> (char, Style) {
        match &self.colors {
            None if self.has_states => (glyph, self.theme.active.reversed()),
            None => (glyph, self.theme.active),
            Some(colors) if style.bg != Some(colors.state(0)) => (glyph, style),
            Some(colors) => (if glyph == '█' { '▓' } else { glyph }, style.bg(colors.active)),
        }
    }

    /// The style of the marks on dead cells.
    pub fn mark(&self) -> Style {
        self.colors.as_ref().map_or(self.theme.mark, |colors| Style::new().fg(colors.faint).bg(colors.state(0)))
    }

    /// The style of edges and of neighbor counts.
    pub fn faint(&self) -> Style {
        if self.colors.is_some() { self.mark() } else { self.theme.faint }
    }

    /// The look of dead cells in a selection.
    pub fn selected(&self) -> (char, Style) {
        let style = self.colors.as_ref().map(|colors| Style::new().fg(colors.faint).bg(colors.active));
        (self.theme.block('░', '~'), style.unwrap_or(self.theme.active.dim()))
    }

    /// The style of the cursor, over an occupied character of this style or over none.
    pub fn cursor(&self, occupied: Option<Style>) -> Style {
        match (&self.colors, occupied) {
            (Some(_), Some(occupied)) => occupied.reversed(),
            (Some(colors), None) => self.faint().fg(colors.text).bold(),
            (None, Some(_)) => self.theme.active.reversed(),
            (None, None) => self.theme.active.bold(),
        }
    }

    /// A style of the theme, on the canvas's own background.
    pub fn on_ground(&self, style: Style) -> Style {
        self.colors.as_ref().map_or(style, |colors| style.bg(colors.state(0)))
    }

    fn style_of(&self, dot: Dot) -> Style {
        match (&self.colors, dot) {
            (Some(colors), _) => Style::new().fg(colors.state(dot.state())).bg(colors.state(0)),
            (None, Dot::Newborn) => self.theme.newborn,
            (None, Dot::Shaded(shade)) => self.theme.shade(shade),
            (None, _) => self.theme.live,
        }
    }

    fn is_live(&self, dot: Dot) -> bool {
        match dot.state() {
            state if self.has_overlay => state % 2 == 1,
            state if self.has_dying_states => state == 1,
            state => state != 0,
        }
    }

    fn uses_letters(&self) -> bool {
        self.has_states && (self.theme.ascii || !self.theme.color)
    }
}

/// The occupied dot whose color a whole character takes: a newborn one, the densest, or that of the lowest state.
fn most_telling(dots: [Dot; 8]) -> Option<Dot> {
    dots.into_iter().filter(|dot| dot.is_occupied()).max_by_key(|dot| match *dot {
        Dot::Newborn => i16::MAX,
        Dot::Shaded(shade) => shade.into(),
        other => -i16::from(other.state()),
    })
}

impl Colors {
    fn of(rule: &Rule, theme: &Theme) -> Self {
        let colors = theme.named.unwrap_or_else(|| theme::Colors::on(Rgb(rule.colors()[0])));
        let states = [colors.ground].into_iter().chain(state_colors(&colors, rule));
        Self {
            states: states.map(|color| theme.for_terminal(color)).collect(),
            text: theme.for_terminal(colors.ink),
            faint: theme.for_terminal(colors.ground.mixed(colors.ink, 0.3)),
            active: theme.for_terminal(colors.ground.mixed(colors.active, 0.25)),
        }
    }

    /// A stroke can still be on screen in a state that a new rule lacks.
    fn state(&self, state: u8) -> Color {
        self.states.get(usize::from(state)).copied().unwrap_or(self.text)
    }
}
