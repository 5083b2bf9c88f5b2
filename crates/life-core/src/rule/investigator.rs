//! Investigator: a Life-like rule on states 0 and 1, among fixed cells that feign life, kill or cause births.

use super::{Family, Rule};

pub(super) const STATES: u16 = 21;
/// The state that never changes, looks dead, and kills the live cells next to it.
pub(crate) const KILLER: u8 = 3;

impl Rule {
    /// If this rule has an overlay, the Investigator rule with the same base and grid.
    pub(crate) fn overlay_as_investigator(&self) -> Option<Self> {
        let Family::Overlay { neighbors, .. } = self.family else { return None };
        Some(Self { family: Family::Investigator { neighbors }, ..self.clone() })
    }
}

/// Whether a neighbor counts as live to a cell in `state`.
pub(super) fn looks_live(neighbor: u8, state: u8) -> bool {
    match neighbor {
        1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
        17 | 19 => state == 0,
        18 | 20 => state == 1,
        _ => false,
    }
}

/// `lives` is the base rule's verdict on the cells that [look live](looks_live).
pub(super) fn next_state(state: u8, lives: bool, neighbors: &[u8]) -> u8 {
    let touches = |states: &[u8]| neighbors.iter().any(|neighbor| states.contains(neighbor));
    match state {
        0 if touches(&[8, 9, 12, 13, 14]) => 1,
        0 if touches(&[15, 16]) && !touches(&[1]) => 0,
        1 if touches(&[2, 3, 6, 7, 14, 16]) => 0,
        0 | 1 => lives.into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
