//! The neighborhoods of a `@TABLE`, and the symmetries that each can have.

use super::error::{Cause, Excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ring {
    VonNeumann,
    Moore,
    Hexagonal,
    OneDimensional,
}

/// In which other orders a transition's neighbors match too.
pub(super) enum Reorderings {
    /// Each order says which of the transition's neighbors goes to each place of the ring.
    Listed(Vec<Vec<usize>>),
    All,
}

impl Ring {
    pub(super) fn parse(text: &str) -> Result<Self, Cause> {
        match text.to_ascii_lowercase().as_str() {
            "vonneumann" => Ok(Self::VonNeumann),
            "moore" => Ok(Self::Moore),
            "hexagonal" => Ok(Self::Hexagonal),
            "onedimensional" => Ok(Self::OneDimensional),
            _ => Err(Cause::unexpected(text, "vonNeumann, Moore, hexagonal or oneDimensional")),
        }
    }

    pub(super) fn is_hexagonal(self) -> bool {
        self == Self::Hexagonal
    }

    /// The `(dx, dy)` of the cell itself and then of the ring of neighbors, in the order of a transition.
    pub(super) fn inputs(self) -> &'static [(i64, i64)] {
        match self {
            Self::VonNeumann => &[(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)],
            Self::Moore => &[(0, 0), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
            Self::Hexagonal => &[(0, 0), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)],
            Self::OneDimensional => &[(0, 0), (-1, 0), (1, 0)],
        }
    }

    /// Each symmetry but `none` and `permute`: its name, its number of rotations, and whether it mirrors them.
    fn symmetries(self) -> &'static [(&'static str, usize, bool)] {
        const SQUARE: [(&str, usize, bool); 5] = [
            ("rotate4", 4, false),
            ("rotate4reflect", 4, true),
            ("reflect_horizontal", 1, true),
            ("rotate8", 8, false),
            ("rotate8reflect", 8, true),
        ];
        match self {
            Self::VonNeumann => &SQUARE[..3],
            Self::Moore => &SQUARE,
            Self::Hexagonal => {
                &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)]
            }
            // Half a turn of a ring of two swaps west and east.
            Self::OneDimensional => &[("reflect", 2, false)],
        }
    }

    pub(super) fn parse_symmetry(self, text: &str) -> Result<Reorderings, Cause> {
        if text.eq_ignore_ascii_case("permute") {
            return Ok(Reorderings::All);
        }
        let known = || [("none", 1, false)].iter().chain(self.symmetries());
        let Some(&(_, rotations, mirrors)) = known().find(|(name, ..)| name.eq_ignore_ascii_case(text)) else {
            let names: Vec<&str> = known().map(|&(name, ..)| name).chain(["permute"]).collect();
            return Err(Cause::Symmetry { found: Excerpt::of(text), known: names.join(", ") });
        };
        let ring = self.inputs().len() - 1;
        let mut orders = Vec::new();
        for shift in (0..ring).step_by(ring / rotations) {
            orders.push((0..ring).map(|place| (shift + place) % ring).collect());
            if mirrors {
                orders.push((0..ring).map(|place| (shift + ring - place) % ring).collect());
            }
        }
        Ok(Reorderings::Listed(orders))
    }
}
