//! The colors of a canvas in real pixels, as inks of the screen's bitmap.

use life_core::theme::{Colors, Rgb};
use life_core::{Bitmap, Ink, Rule};

use crate::render::theme::{shade_color, state_colors};
use crate::view::{Dot, SHADES};

pub struct Inks {
    pub ground: Ink,
    pub line: Ink,
    /// That of every tenth line.
    pub strong_line: Ink,
    pub outline: Ink,
    pub active: Ink,
    /// Dead cells in a selection.
    pub selected: Ink,
    pub newborn: Ink,
    /// A cell that is about to be born.
    pub unborn: Ink,
    pub dying: Ink,
    just_dead: Ink,
    shades: [Ink; SHADES as usize],
    /// A stroke can still be on screen in a state that a new rule lacks, so there is one for every byte.
    states: [Ink; 256],
    has_states: bool,
}

impl Inks {
    pub fn new(colors: &Colors, rule: &Rule, bitmap: &mut Bitmap) -> Self {
        let tint = |color: Rgb, share| colors.ground.mixed(color, share);
        let mut inks = Self {
            ground: bitmap.ink(colors.ground),
            line: bitmap.ink(colors.line),
            strong_line: bitmap.ink(colors.line.mixed(colors.ink, 0.08)),
            outline: bitmap.ink(tint(colors.ink, 0.45)),
            active: bitmap.ink(colors.active),
            selected: bitmap.ink(tint(colors.active, 0.18)),
            newborn: bitmap.ink(colors.newborn),
            unborn: bitmap.ink(tint(colors.newborn, 0.22)),
            dying: bitmap.ink(colors.dying),
            just_dead: bitmap.ink(tint(colors.steady, 0.13)),
            shades: std::array::from_fn(|shade| bitmap.ink(shade_color(colors, shade as u8))),
            states: [bitmap.ink(colors.steady); 256],
            has_states: rule.states() > 2,
        };
        if inks.has_states {
            for (ink, color) in inks.states[1..].iter_mut().zip(state_colors(colors, rule)) {
                *ink = bitmap.ink(color);
            }
        }
        inks
    }

    pub fn of(&self, dot: Dot) -> Ink {
        match dot {
            Dot::Dead => self.ground,
            Dot::JustDead => self.just_dead,
            Dot::Newborn => self.newborn,
            Dot::State(state) => self.states[usize::from(state)],
            Dot::Shaded(shade) => self.shades[usize::from(shade)],
        }
    }

    /// In a selection or a floating paste. States keep their colors, and only the ground around them is tinted.
    pub fn of_active(&self, dot: Dot) -> Ink {
        match dot.is_occupied() {
            true if self.has_states => self.of(dot),
            true => self.active,
            false => self.selected,
        }
    }
}
