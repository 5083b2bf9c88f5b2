//! The colors that the viewer and saved images share, and which shade a density gets.

pub use super::color::Rgb;
use crate::Rule;

/// A set of colors.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Theme {
    /// Light cells on a dark ground.
    #[default]
    Dark,
    /// Dark cells on a light ground.
    Light,
    /// Red to yellow, like embers, on a dark ground.
    Ember,
    /// The greens of an old monitor.
    Phosphor,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Dark, Self::Light, Self::Ember, Self::Phosphor];

    /// What users call it, in small letters.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Ember => "ember",
            Self::Phosphor => "phosphor",
        }
    }

    /// Its colors.
    pub fn colors(self) -> Colors {
        let table: [u32; 9] = match self {
            Self::Dark => [0x0d1117, 0x1e242e, 0x6e685c, 0x345496, 0x40bec4, 0xecf6e2, 0x9ef0dc, 0xe05a6e, 0xe678eb],
            Self::Light => [0xffffff, 0xe4e7ec, 0xb0a696, 0xa4c4e4, 0x1c64a0, 0x121a30, 0x0a3468, 0xc82850, 0xa028b4],
            Self::Ember => [0x140c0c, 0x281a18, 0x78645a, 0x78283c, 0xdc5a32, 0xfff0c8, 0xffa850, 0x8c78dc, 0x5ac8f0],
            Self::Phosphor => {
                [0x050f08, 0x102216, 0x5a785f, 0x145a32, 0x28aa50, 0xdcffdc, 0x82e678, 0xdc783c, 0x64b4ff]
            }
        };
        let [ground, line, outline, sparse, steady, ink, newborn, dying, active] = table.map(|color| {
            let [_, red, green, blue] = color.to_be_bytes();
            Rgb([red, green, blue])
        });
        Colors { ground, line, outline, sparse, steady, ink, newborn, dying, active }
    }
}

/// The colors of a [`Theme`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colors {
    /// Dead cells.
    pub ground: Rgb,
    /// The lines between cells.
    pub line: Rgb,
    /// Frames and axes.
    pub outline: Rgb,
    /// The faintest shade.
    pub sparse: Rgb,
    /// Cells that have stayed alive, and the middle shade.
    pub steady: Rgb,
    /// Text, live cells of unknown age in a saved image, and the full shade.
    pub ink: Rgb,
    /// Cells that have just been born. It is near `steady` in hue, so that the two make one shape.
    pub newborn: Rgb,
    /// Cells that are about to die, and errors.
    pub dying: Rgb,
    /// A cursor, a selection or a floating paste.
    pub active: Rgb,
}

impl Colors {
    /// Those of the dark theme or of the light one, whichever suits this ground.
    pub fn on(ground: Rgb) -> Self {
        let colors = if ground.is_light() { Theme::Light } else { Theme::Dark }.colors();
        Self { ground, line: ground.mixed(colors.ink, 0.09), ..colors }
    }

    /// The color of a shade from 0, the faintest, to 1.
    pub fn shade(&self, shade: f32) -> Rgb {
        match 2.0 * shade {
            faint @ ..1.0 => self.sparse.mixed(self.steady, faint),
            strong => self.steady.mixed(self.ink, strong - 1.0),
        }
    }

    /// The rule's own color for each state from 1 up, changed only as far as it takes to have this
    /// [contrast](Rgb::contrast) with the ground.
    pub fn states(&self, rule: &Rule, least_contrast: f32) -> Vec<Rgb> {
        let own = rule.colors();
        let is_inverted = Rgb(own[0]).is_light() != self.ground.is_light();
        let wanted = |color: Rgb| if is_inverted { color.with_lightness_inverted() } else { color };
        own[1..].iter().map(|&color| wanted(Rgb(color)).standing_out(self.ground, least_contrast)).collect()
    }
}

/// Turns densities into shades, measured against the densest part of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shading {
    densest: f32,
}

impl Shading {
    /// Gives the full shade to one occupied dot in fifty, so that a few crowded dots do not dim the rest.
    pub fn of(densities: &[f32]) -> Self {
        let mut occupied: Vec<f32> = densities.iter().copied().filter(|&density| density > 0.0).collect();
        let rank = occupied.len() / 50;
        let densest =
            if occupied.is_empty() { 1.0 } else { *occupied.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1 };
        Self { densest }
    }

    /// The least density that gets the full shade.
    pub fn densest(self) -> f32 {
        self.densest
    }

    /// From 0 to 1.
    pub fn shade(self, density: f32) -> f32 {
        // The root lifts sparse streams of gliders into view beside dense machinery.
        (density / self.densest).min(1.0).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stand_out_from_the_ground_and_from_each_other() {
        for theme in Theme::ALL {
            let Colors { ground, steady, ink, newborn, dying, active, .. } = theme.colors();
            assert!(ink.contrast(ground) >= 7.0, "{theme:?}");
            let cells = [steady, newborn, dying, active];
            for (index, color) in cells.iter().enumerate() {
                assert!(color.contrast(ground) >= 3.0, "{theme:?} {color:?}");
                assert!(cells[..index].iter().all(|other| other.distance(*color) > 120), "{theme:?} {color:?}");
            }
        }
    }

    #[test]
    fn a_denser_shade_stands_out_more() {
        for colors in Theme::ALL.iter().map(|theme| theme.colors()) {
            let contrasts = (0..=10_u8).map(|tenths| colors.shade(f32::from(tenths) / 10.0).contrast(colors.ground));
            assert!(contrasts.is_sorted_by(|fainter, stronger| fainter < stronger), "{colors:?}");
        }
    }
}
