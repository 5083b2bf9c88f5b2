//! What one dot of a picture shows.
//!
//! A cell is *occupied* in any state but 0. Under History and Super only those in odd states are *live*.

/// How many shades of density there are. With the other colors of two states, they fit a VT340's sixteen.
pub const SHADES: u8 = 10;

/// Only a rule of two states has dots that are newborn, just dead or shaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dot {
    Dead,
    JustDead,
    Newborn,
    /// The lowest state under it, which is not 0.
    State(u8),
    /// Many cells, of which some are occupied: from 0 for the sparsest to just under [`SHADES`].
    Shaded(u8),
}

impl Dot {
    pub fn of_state(state: u8) -> Self {
        if state == 0 { Self::Dead } else { Self::State(state) }
    }

    pub fn state(self) -> u8 {
        match self {
            Self::Dead | Self::JustDead => 0,
            Self::Newborn | Self::Shaded(_) => 1,
            Self::State(state) => state,
        }
    }

    pub fn is_occupied(self) -> bool {
        !matches!(self, Self::Dead | Self::JustDead)
    }

    /// The one that stands for both: that of the lower state, if either is occupied.
    pub fn merged(self, other: Self) -> Self {
        let is_lower = other.is_occupied() && other.state() < self.state();
        if self.is_occupied() && !is_lower { self } else { other }
    }

    /// This dot, marked if it was otherwise `before`.
    pub fn since(self, before: Self) -> Self {
        match (before.is_occupied(), self.is_occupied()) {
            (false, true) => Self::Newborn,
            (true, false) => Self::JustDead,
            _ => self,
        }
    }
}
