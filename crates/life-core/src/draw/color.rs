//! Mixes colors, and measures their contrast as WCAG 2 does.

const BLACK: Rgb = Rgb([0; 3]);
const WHITE: Rgb = Rgb([255; 3]);

/// Red, green and blue, in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// From 1, for equally bright colors, to 21 for black and white.
    pub fn contrast(self, other: Self) -> f32 {
        let (ours, theirs) = (self.luminance() + 0.05, other.luminance() + 0.05);
        ours.max(theirs) / ours.min(theirs)
    }

    /// Whether black stands out from it more than white does.
    pub(crate) fn is_light(self) -> bool {
        self.contrast(BLACK) > self.contrast(WHITE)
    }

    /// With this share, from 0 to 1, of the other color.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |ours: u8, theirs: u8| (f32::from(ours) * (1.0 - share) + f32::from(theirs) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// How far apart two colors are: the sum of the differences in red, green and blue.
    pub fn distance(self, other: Self) -> u32 {
        (0..3).map(|channel| u32::from(self.0[channel].abs_diff(other.0[channel]))).sum()
    }

    /// Made just as much lighter or darker as it takes to have this contrast with the ground.
    #[must_use]
    pub fn standing_out(self, ground: Self, contrast: f32) -> Self {
        let opposite = if ground.is_light() { BLACK } else { WHITE };
        let mut mixtures = (0..20_u8).map(|twentieths| self.mixed(opposite, f32::from(twentieths) / 20.0));
        mixtures.find(|mixture| mixture.contrast(ground) >= contrast).unwrap_or(opposite)
    }

    /// The same hue, as light as it was dark. What stood out from a dark ground then stands out from a light one.
    pub(crate) fn with_lightness_inverted(self) -> Self {
        let Self([red, green, blue]) = self;
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        Self(self.0.map(|channel| (u8::MAX - most) + (channel - least)))
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| match f32::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_color_is_changed_only_if_it_would_not_stand_out() {
        let (gray, navy, yellow) = (Rgb([0x30; 3]), Rgb([0, 0, 0x80]), Rgb([255, 255, 0]));
        assert_eq!(BLACK.contrast(WHITE).round(), 21.0);
        assert_eq!((yellow.standing_out(gray, 3.0), navy.standing_out(WHITE, 3.0)), (yellow, navy));
        for (color, ground) in [(navy, gray), (yellow, WHITE), (gray, gray)] {
            let contrast = color.standing_out(ground, 3.0).contrast(ground);
            assert!((3.0..3.6).contains(&contrast), "{color:?}: {contrast}");
        }
    }

    #[test]
    fn inverting_the_lightness_keeps_the_hue() {
        assert_eq!(Rgb([0, 0, 128]).with_lightness_inverted(), Rgb([127, 127, 255]));
    }
}
