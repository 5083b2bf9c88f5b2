//! History and Super: marks on top of a Life-like rule, for which the odd states are live.

use std::fmt;

/// The state that never changes, and kills the live cells next to it.
pub(crate) const BOUNDARY: u8 = 6;

/// Marks that cells carry on top of a Life-like rule. Odd states are live, and even ones dead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Overlay {
    /// Seven states, which show where cells have been.
    History,
    /// History's states and 19 more, some of which pass from cell to cell.
    Super,
}

impl Overlay {
    /// The one mark that acts on live cells: it never changes, and kills those next to it.
    pub const BOUNDARY_STATE: u8 = BOUNDARY;

    pub(super) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }
}

impl fmt::Display for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::History => "History",
            Self::Super => "Super",
        })
    }
}

/// The next state under Super, and so under History, which is Super without the states from 7 up.
/// `lives` is the base rule's verdict on the odd cells.
pub(super) fn next_state(state: u8, lives: bool, neighbors: &[u8]) -> u8 {
    let is_live = state % 2 == 1;
    let at_boundary = neighbors.contains(&BOUNDARY);
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if at_boundary => 0,
        _ if is_live && lives && !at_boundary => state,
        _ if is_live => after_death(state),
        _ if lives => after_birth(state, neighbors),
        _ => while_dead(state, neighbors),
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        1 => 2,
        3 | 5 => 4,
        7 | 9 | 11 => state + 1,
        _ => 0,
    }
}

fn after_birth(state: u8, neighbors: &[u8]) -> u8 {
    let mut parents: Vec<u8> = neighbors.iter().copied().filter(|neighbor| neighbor % 2 == 1).collect();
    parents.sort_unstable();
    parents.dedup();
    match (state, &parents[..]) {
        (4, _) => 3,
        (8, _) => 7,
        (_, &[parent @ (9..)] | &[3, parent @ (13..)] | &[7, parent @ (9 | 11)]) => parent,
        (_, [_, ..]) if parents.iter().all(|parent| matches!(parent, 7 | 13..)) => 13,
        _ => 1,
    }
}

fn while_dead(state: u8, neighbors: &[u8]) -> u8 {
    let touches = |state| neighbors.contains(&state);
    let touches_live = neighbors.iter().any(|neighbor| neighbor % 2 == 1);
    match state {
        14 => 0,
        16 if touches_live || touches(14) => 14,
        18 if touches(22) => 22,
        20 if touches(18) => 18,
        22 if touches(20) => 20,
        24 if touches_live || touches(14) || touches(18) => 18,
        _ => state,
    }
}
