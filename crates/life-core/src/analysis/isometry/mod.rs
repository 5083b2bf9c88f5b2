//! The turns and flips of a rule's grid, and which of them leave the rule as it is.

mod allowed;

use std::fmt;

use self::allowed::keeps_weights;
pub(crate) use self::allowed::{about_center, allows_move, allows_turn};
use super::simulation::StateCell;
use crate::rule::Family;
use crate::rule::truth_table::{Arrangement, CENTER, HEXAGONAL, MOORE, TruthTable, bit_at, offsets};
use crate::{Cell, Orientation, Rule};

/// An [`Orientation`], which on a hexagonal grid may be followed by a turn that is a shear of the squares.
///
/// It displays as `flip_x`, `rot120` or `swap_xy+rot240`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Isometry {
    orientation: Orientation,
    /// How many times it then turns the hexagons 120° anticlockwise.
    thirds: u8,
    /// Whether the hexagons are those that touch their neighbor to the northeast, as only a `MAP` rule's can.
    touches_northeast: bool,
}

impl Isometry {
    /// The 8 of the square grid, or for six `neighbors` the 12 of the hexagonal one.
    fn of_grid(neighbors: Arrangement) -> impl Iterator<Item = Self> {
        let (shape, turns) = if neighbors.count_ones() == 6 { (neighbors, 3) } else { (MOORE, 1) };
        let touches_northeast = turns > 1 && shape & bit_at(1, 1) != 0;
        let turned = move |thirds| Orientation::ALL.map(|orientation| Self { orientation, thirds, touches_northeast });
        (0..turns).flat_map(turned).filter(move |map| map.arranged(shape) == Some(shape))
    }

    /// Those that a Life-like rule has. For any other rule, all those of its grid.
    pub(crate) fn of_rule(rule: &Rule) -> Vec<Self> {
        if !rule.is_life_like() {
            return Self::of_grid(if rule.is_hexagonal() { HEXAGONAL } else { MOORE }).collect();
        }
        Self::of_table(&rule.table_for_stored_cells(false))
    }

    /// Those that the rule is known to have. Investigator, which has no apgcodes, is taken to have all.
    pub(crate) fn symmetries_of(rule: &Rule) -> Vec<Self> {
        let mut all = Self::of_rule(rule);
        let is_identity = |map: &Self| map.orientation() == Some(Orientation::Identity);
        match rule.family() {
            Family::Generations { .. } => return Self::of_table(&rule.table_for_stored_cells(false)),
            Family::LargerThanLife(family) if !family.neighborhood.is_moore() => {
                all.retain(|map| keeps_weights(rule, |cell| map.apply_under(rule, cell)));
            }
            Family::VonNeumann(_) => all.retain(is_identity),
            // A large file has no proof even of the identity.
            Family::File(file) => {
                all.retain(|map| is_identity(map) || file.is_proved_symmetric(|cell| map.apply(cell)))
            }
            _ => {}
        }
        all
    }

    /// Those that leave the table as it is.
    pub fn of_table(table: &TruthTable) -> Vec<Self> {
        let seen = neighborhood(table);
        let is_kept = |map: &Self, arrangement| {
            map.arranged(arrangement & seen).is_some_and(|image| table.lives(image) == table.lives(arrangement))
        };
        Self::of_grid(seen & MOORE).filter(|map| (0..512).all(|arrangement| is_kept(map, arrangement))).collect()
    }

    /// The same as an orientation, unless it is a shear.
    pub fn orientation(self) -> Option<Orientation> {
        (self.thirds == 0).then_some(self.orientation)
    }

    /// Where a cell goes.
    pub fn apply(self, cell: Cell) -> Cell {
        let turn = |Cell { x, y }| if self.touches_northeast { Cell::new(-y, x - y) } else { Cell::new(-x - y, x) };
        (0..self.thirds).fold(self.orientation.apply(cell), |cell, _| turn(cell))
    }

    /// A triangle that is turned upside down moves over, to land on one that points that way.
    pub(super) fn apply_under(self, rule: &Rule, cell: Cell) -> Cell {
        let moves_over = rule.is_triangular() && self.apply(Cell::new(0, 1)).y < 0;
        self.apply(cell).shifted(moves_over.into(), 0)
    }

    pub(super) fn image(self, cells: &[StateCell]) -> Vec<StateCell> {
        cells.iter().map(|&cell| StateCell { place: self.apply(cell.place), ..cell }).collect()
    }

    pub(super) fn is_mirror(self) -> bool {
        self.orientation.is_flip()
    }

    /// The image of some cells of a 3×3 block, if it stays in the block.
    pub(super) fn arranged(self, arrangement: Arrangement) -> Option<Arrangement> {
        let images = offsets(arrangement).map(|(dx, dy)| self.apply(Cell::new(dx, dy)));
        images.map(|Cell { x, y }| (x.abs() <= 1 && y.abs() <= 1).then(|| bit_at(x, y))).sum()
    }
}

impl fmt::Display for Isometry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.orientation, 120 * u32::from(self.thirds)) {
            (orientation, 0) => orientation.fmt(formatter),
            (Orientation::Identity, degrees) => write!(formatter, "rot{degrees}"),
            (Orientation::Rotate180, degrees) => write!(formatter, "rot{}", (180 + degrees) % 360),
            (flip, degrees) => write!(formatter, "{flip}+rot{degrees}"),
        }
    }
}

/// The cells of a 3×3 block that ever matter to its center, and the center itself.
pub(crate) fn neighborhood(table: &TruthTable) -> Arrangement {
    let matters = |&cell: &Arrangement| (0..512).any(|block| table.lives(block) != table.lives(block ^ cell));
    (0..9).map(|bit| 1 << bit).filter(matters).fold(CENTER, |all, cell| all | cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_has_the_symmetries_of_its_neighborhood_and_table() {
        let count = |rule: &str| Isometry::of_rule(&rule.parse().unwrap()).len();
        assert_eq!(count("B3/S23"), 8);
        assert_eq!(count("B2-a/S12"), 8);
        assert_eq!(count("B13/S012V"), 8);
        assert_eq!(count("B2/S34H"), 12);
        assert_eq!(count("W110"), 1);
    }

    #[test]
    fn other_families_have_only_the_symmetries_that_keep_their_neighbors() {
        let count = |rule: &str| Isometry::symmetries_of(&rule.parse().unwrap()).len();
        assert_eq!(["345/2/4", "13/24/3H", "Bosco", "WireWorld", "JvN29"].map(count), [8, 12, 8, 8, 1]);
        let shapes = ["N", "H", "3", "L", "@80"].map(|shape| count(&format!("R1,C2,S1,B1,N{shape}")));
        assert_eq!(shapes, [8, 12, 6, 4, 2]);
    }
}
