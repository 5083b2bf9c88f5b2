//! For each state of a constraint, what follows from it.

use super::{ARITY, POWERS_OF_THREE, Relation};

/// Nothing, a conflict, or the state of one unknown variable. Once that is assigned, the next state names the next.
///
/// Bit 7 is set for a conflict. Bit 5 is set if a variable is forced: bits 1 to 4 are its digit, and bit 0 its state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Implication(pub u8);

/// All that constraints must have in common to share a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub relation: Relation,
    pub slots: [Slot; ARITY],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Constant(bool),
    Digit(u8),
}

impl Implication {
    pub const NOTHING: Self = Self(0);
    pub const CONFLICT: Self = Self(1 << 7);
    const FORCED: u8 = 1 << 5;

    /// The digit of the forced variable and whether it is live, unless this is nothing or a conflict.
    #[inline]
    pub fn forced(self) -> Option<(usize, bool)> {
        (self.0 & Self::FORCED != 0).then_some((usize::from(self.0 >> 1 & 15), self.0 & 1 == 1))
    }
}

/// Of a state: bit `2 * i` is set if some solution has the unknown variable `i` dead, and the next bit if one has it
/// live. Both are set for a known variable. It is 0 if there is no solution.
type Possible = u32;

impl Shape {
    /// The implication of each state of its `arity` variables. That is exact: what it leaves open can be either.
    pub fn table(&self, arity: usize) -> impl Iterator<Item = Implication> + use<> {
        let mut states = vec![0; POWERS_OF_THREE[arity] as usize];
        self.fill(&mut states, arity, 0);
        states.into_iter().map(|possible| {
            let excluded = (!possible).trailing_zeros() as u8;
            match possible {
                0 => Implication::CONFLICT,
                Possible::MAX => Implication::NOTHING,
                _ => Implication(Implication::FORCED | (excluded ^ 1)),
            }
        })
    }

    /// Fills the states of the lowest `digits` variables, given that `live` has a bit for each higher one that is.
    fn fill(&self, states: &mut [Possible], digits: usize, live: u16) {
        let Some(digit) = digits.checked_sub(1) else {
            states[0] = if self.holds(live) { Possible::MAX } else { 0 };
            return;
        };
        let (if_unknown, known) = states.split_at_mut(states.len() / 3);
        let (if_dead, if_live) = known.split_at_mut(if_unknown.len());
        self.fill(if_dead, digit, live);
        self.fill(if_live, digit, live | 1 << digit);
        let (can_be_dead, can_be_live) = (1 << (2 * digit), 2 << (2 * digit));
        for ((unknown, &dead), &live) in if_unknown.iter_mut().zip(&*if_dead).zip(&*if_live) {
            *unknown = dead & !can_be_live | live & !can_be_dead;
        }
    }

    fn holds(&self, live: u16) -> bool {
        let is_live = |slot: &Slot| match *slot {
            Slot::Constant(is_live) => is_live,
            Slot::Digit(digit) => live >> digit & 1 == 1,
        };
        self.relation.holds(self.slots.iter().rev().fold(0, |terms, slot| terms << 1 | u16::from(is_live(slot))))
    }
}
