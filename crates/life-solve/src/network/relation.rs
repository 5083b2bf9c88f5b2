//! What a constraint can say of its terms.

use life_core::TruthTable;

/// A condition on up to ten terms; those not given are dead.
///
/// All but the rule are links of a chain, which states a condition on many cells. A link's first term is the carry
/// from the link before, its second the carry to the next, and the rest are its items.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    /// The first nine are a 3×3 square, and the tenth is the next state of its center.
    Rule(TruthTable),
    /// The carry says whether an item has been live.
    AnyLive,
    /// The carry says whether all items so far were as the bits of this number.
    Matches(u8),
    /// The items are pairs. The carry says whether a pair has differed.
    AnyDiffers,
    /// The same, and of the first pair that differs, the first is the live one.
    FirstIsGreater,
    /// The items are one cell in each generation of this period. The carry says whether a cell has changed, and the
    /// first that does must start with the greatest of its rotations.
    FirstChangeLeads(u8),
}

impl Relation {
    /// Bit `i` of `terms` is set if term `i` is live.
    pub fn holds(self, terms: u16) -> bool {
        let (carried, carry, items) = (terms & 1 != 0, terms & 2 != 0, terms >> 2);
        let differing = (items ^ items >> 1) & 0x55;
        match self {
            Self::Rule(table) => table.lives(terms & 0x1ff) == (terms >> 9 == 1),
            Self::AnyLive => carry == (carried || items != 0),
            Self::Matches(bits) => carry == (carried && items == u16::from(bits)),
            Self::AnyDiffers => carry == (carried || differing != 0),
            Self::FirstIsGreater if carried || differing == 0 => carry == carried,
            Self::FirstIsGreater => carry && items >> differing.trailing_zeros() & 1 == 1,
            Self::FirstChangeLeads(period) => {
                let all = (1 << period) - 1;
                let rotated = |by: u8| (items >> by | items << (period - by)) & all;
                // Reversed, the first generation is the highest bit.
                let leads = || (1..period).all(|by| items.reverse_bits() >= rotated(by).reverse_bits());
                if carried || items == 0 || items == all { carry == carried } else { carry && leads() }
            }
        }
    }
}
