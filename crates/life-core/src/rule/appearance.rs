//! The colors and names of a rule's states. The colors are those that Golly gives them.

use super::file::{Color, gradient};
use super::{Family, Overlay, Rule};

const BACKGROUND: u32 = 0x303030;
const WHITE: u32 = 0xFFFFFF;
const RED: u32 = 0xFF0000;
const YELLOW: u32 = 0xFFFF00;

const HISTORY: [u32; 7] = [BACKGROUND, 0x00FF00, 0x000080, 0xD8FFD8, RED, YELLOW, 0x606060];
#[rustfmt::skip]
const SUPER: [u32; 26] = [
    BACKGROUND, 0x00FF00, 0x0000A0, 0xFFD8FF, RED, YELLOW, 0x606060, 0xFF69B4, 0x800080, 0x00BFFF, 0x004080, 0x40E0D0,
    0x008040, WHITE, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500, 0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F,
    0x010101, 0xFF007F,
];
#[rustfmt::skip]
const INVESTIGATOR: [u32; 21] = [
    0x000000, 0x00EC5B, 0x00C0FE, 0xFE0000, 0xFEFEFE, 0x4B4B4B, 0xEF29FE, 0x400080, 0xFEE600, 0x968000, 0x82C800,
    0x007828, 0xFE8C00, 0x8C4600, 0x0000FE, 0xC0C0C0, 0x808080, 0xFE708C, 0xAE00A8, 0x00987F, 0x00493B,
];
#[rustfmt::skip]
const VON_NEUMANN: [u32; 32] = [
    BACKGROUND, RED, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D, 0xFBFF00, 0x5959FF, 0x6A6AFF,
    0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49, 0x6AFF6A, 0xEB2424, 0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF,
    0xBF49FF, 0xC559FF, 0xCB6AFF, 0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989,
];

/// History's names are the first seven.
#[rustfmt::skip]
const SUPER_NAMES: [&str; 26] = [
    "dead", "live", "history", "marked live", "marked dead", "starting live", "boundary",
    "second marked live", "second marked dead", "first lineage", "first lineage's history", "second lineage",
    "second lineage's history", "no trail", "flash", "no trail 2", "fuse", "no trail 3", "cycle 1", "no trail 4",
    "cycle 2", "no trail 5", "cycle 3", "no trail 6", "hidden label", "no trail 7",
];
#[rustfmt::skip]
const INVESTIGATOR_NAMES: [&str; 21] = [
    "dead", "live", "live killer", "dead killer", "fixed live", "fixed dead", "blinking killer, live",
    "blinking killer, dead", "live spawner", "dead spawner", "blinking, live", "blinking, dead",
    "blinking spawner, live", "blinking spawner, dead", "toggler", "quiet live", "quiet killer", "live to births",
    "live to survivals", "blinking, live to births", "blinking, live to survivals",
];
#[rustfmt::skip]
const VON_NEUMANN_NAMES: [&str; 32] = [
    "ground", "sensitized", "sensitized 0", "sensitized 1", "sensitized 00", "sensitized 01", "sensitized 10",
    "sensitized 11", "sensitized 000", "ordinary east", "ordinary north", "ordinary west", "ordinary south",
    "ordinary east, excited", "ordinary north, excited", "ordinary west, excited", "ordinary south, excited",
    "special east", "special north", "special west", "special south", "special east, excited",
    "special north, excited", "special west, excited", "special south, excited", "confluent",
    "confluent, excited next", "confluent, excited", "confluent, excited now and next",
    "crossing, excited horizontally", "crossing, excited vertically", "crossing, excited both ways",
];

impl Rule {
    /// The red, green and blue of each state, from state 0, for a dark background.
    pub fn colors(&self) -> Vec<[u8; 3]> {
        let listed = |colors: &[u32]| colors.iter().copied().map(rgb).collect();
        let shaded = |first, last| -> Vec<Color> {
            std::iter::once(rgb(BACKGROUND)).chain(gradient(rgb(first), rgb(last), self.states())).collect()
        };
        match &self.family {
            Family::LifeLike => listed(&[BACKGROUND, WHITE]),
            Family::Overlay { overlay: Overlay::History, .. } => listed(&HISTORY),
            Family::Overlay { overlay: Overlay::Super, .. } => listed(&SUPER),
            Family::Investigator { .. } => listed(&INVESTIGATOR),
            Family::Generations { .. } => shaded(RED, YELLOW),
            Family::LargerThanLife(_) => shaded(YELLOW, RED),
            Family::VonNeumann(_) => listed(&VON_NEUMANN[..self.states().into()]),
            Family::File(file) => file.colors_over(shaded(RED, YELLOW)),
        }
    }

    /// What a state is called, if the rule has it and names it. A name is short and has no control characters.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        if u16::from(state) >= self.states() {
            return None;
        }
        let index = usize::from(state);
        match &self.family {
            Family::Overlay { .. } => Some(SUPER_NAMES[index]),
            Family::Investigator { .. } => Some(INVESTIGATOR_NAMES[index]),
            Family::VonNeumann(_) => Some(VON_NEUMANN_NAMES[index]),
            Family::File(file) => file.state_name(state),
            _ => Some(["dead", "live", "dying"][index.min(2)]),
        }
    }
}

fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}
