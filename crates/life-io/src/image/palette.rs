//! The colors of an image: a theme's shades for two states, and the rule's own colors for more.

use life_core::Rule;
use life_core::theme::{Rgb, Theme};

pub(super) type Color = [u8; 3];

pub(super) const GROUND: u8 = 0;
pub(super) const LINE: u8 = 1;
pub(super) const OUTLINE: u8 = 2;
/// The shades run from that of the sparsest dot to that of a live cell, which is also the color of text.
pub(super) const FAINTEST: u8 = 3;
pub(super) const LIVE: u8 = 63;
/// The least contrast of a state with the ground, as the web's accessibility guidelines measure it.
const LEAST_CONTRAST: f32 = 2.0;

pub(super) struct Palette {
    /// At most 256, as a GIF allows.
    pub colors: Vec<Color>,
    /// The index of each state's color, under a rule of more than two states.
    pub states: Option<Vec<u8>>,
}

impl Palette {
    pub fn new(theme: Theme, rule: Option<Rule>) -> Self {
        let theme = theme.colors();
        let shades =
            (FAINTEST..=LIVE).map(|index| theme.shade(f32::from(index - FAINTEST) / f32::from(LIVE - FAINTEST)));
        let mut colors: Vec<Color> =
            [theme.ground, theme.line, theme.outline].into_iter().chain(shades).map(|color| color.0).collect();
        let Some(rule) = rule.filter(|rule| rule.states() > 2) else { return Self { colors, states: None } };
        // The shades are not needed, so their places are free too.
        let mut free = (FAINTEST..=u8::MAX).filter(|&index| index != LIVE);
        let mut states = vec![GROUND];
        for color in theme.states(&rule, LEAST_CONTRAST) {
            let nearest =
                || states[1..].iter().copied().min_by_key(|&index| color.distance(Rgb(colors[usize::from(index)])));
            match free.next() {
                Some(index) => {
                    colors.resize(colors.len().max(usize::from(index) + 1), theme.ground.0);
                    colors[usize::from(index)] = color.0;
                    states.push(index);
                }
                None => states.push(nearest().unwrap_or(LIVE)),
            }
        }
        Self { colors, states: Some(states) }
    }

    /// The color as SVG spells it.
    pub fn hex(&self, index: u8) -> String {
        let [red, green, blue] = self.colors[usize::from(index)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state_colors(theme: Theme, rule: &str) -> (Color, Vec<Color>) {
        let Palette { colors, states } = Palette::new(theme, rule.parse().ok());
        assert!(colors.len() <= 256);
        (colors[0], states.unwrap()[1..].iter().map(|&index| colors[usize::from(index)]).collect())
    }

    #[test]
    fn every_state_shows_on_every_ground() {
        for &theme in Theme::ALL {
            for (rule, states) in [("WireWorld", 3), ("LifeSuper", 25), ("LifeInvestigator", 20), ("/2/256", 255)] {
                let (ground, colors) = state_colors(theme, rule);
                assert_eq!(colors.len(), states);
                assert!(
                    colors.iter().all(|&color| Rgb(color).contrast(Rgb(ground)) >= LEAST_CONTRAST),
                    "{rule} {theme:?}"
                );
            }
        }
    }

    #[test]
    fn colors_that_show_are_left_as_the_rule_has_them() {
        assert_eq!(state_colors(Theme::Dark, "/2/3").1, [[255, 0, 0], [255, 255, 0]]);
    }
}
