//! The colors of an image: a theme's shades for two states, and the rule's own colors for more.

use life_core::theme::Theme;
use life_core::{Ink, Palette, Rule};

pub(super) const GROUND: Ink = 0;
pub(super) const LINE: Ink = 1;
pub(super) const OUTLINE: Ink = 2;
/// The shades run from that of a live cell, which is also the color of text, to that of the sparsest dot.
pub(super) const LIVE: Ink = 3;
pub(super) const FAINTEST: Ink = 63;
/// The least contrast of a state with the ground, as the web's accessibility guidelines measure it.
const LEAST_CONTRAST: f32 = 2.0;

pub(super) struct Inks {
    pub palette: Palette,
    /// The ink of each state, under a rule of more than two. There are then no shades.
    pub states: Option<Vec<Ink>>,
}

impl Inks {
    pub fn new(theme: Theme, rule: &Rule) -> Self {
        let colors = theme.colors();
        if rule.states() == 2 {
            let shades =
                (LIVE..=FAINTEST).map(|ink| colors.shade(f32::from(FAINTEST - ink) / f32::from(FAINTEST - LIVE)));
            let palette = Palette::new(colors.ground, [colors.line, colors.outline].into_iter().chain(shades));
            return Self { palette, states: None };
        }
        let mut palette = Palette::new(colors.ground, [colors.line, colors.outline, colors.ink]);
        let live_states = colors.states(rule, LEAST_CONTRAST).into_iter().map(|color| palette.ink(color));
        let states = std::iter::once(GROUND).chain(live_states).collect();
        Self { palette, states: Some(states) }
    }

    /// The color as SVG spells it.
    pub fn hex(&self, ink: Ink) -> String {
        let [red, green, blue] = self.palette.colors()[usize::from(ink)].0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use life_core::theme::Rgb;

    use super::*;

    fn state_colors(theme: Theme, rule: &str) -> (Rgb, Vec<Rgb>) {
        let Inks { palette, states } = Inks::new(theme, &rule.parse().unwrap());
        let colors = palette.colors();
        (colors[0], states.unwrap()[1..].iter().map(|&ink| colors[usize::from(ink)]).collect())
    }

    #[test]
    fn every_state_shows_on_every_ground() {
        for &theme in Theme::ALL {
            for (rule, states) in [("WireWorld", 3), ("LifeSuper", 25), ("LifeInvestigator", 20), ("/2/256", 255)] {
                let (ground, colors) = state_colors(theme, rule);
                assert_eq!(colors.len(), states);
                assert!(colors.iter().all(|color| color.contrast(ground) >= LEAST_CONTRAST), "{rule} {theme:?}");
            }
        }
    }

    #[test]
    fn colors_that_show_are_left_as_the_rule_has_them() {
        assert_eq!(state_colors(Theme::Dark, "/2/3").1, [Rgb([255, 0, 0]), Rgb([255, 255, 0])]);
    }
}
