//! Turns a seed into a soup, as Catagolue does.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::rule::truth_table::{ALL_LIVE, Arrangement, bit_at, offsets};
use crate::small::set_bits;
use crate::{Cell, Rule};

/// A map of the plane, with y growing downward: `[a, b, c, d, e, f]` takes `(x, y)` to `(ax + by + c, dx + ey + f)`.
type Map = [i8; 6];

// A name ends in 1, 2 or 4 as the center is that of a cell, of an edge between two cells, or of a block of four.
const HALF_TURN_1: Map = [-1, 0, 0, 0, -1, 0];
const HALF_TURN_2: Map = [-1, 0, 0, 0, -1, -1];
const HALF_TURN_4: Map = [-1, 0, -1, 0, -1, -1];
const QUARTER_TURN_1: Map = [0, 1, 0, -1, 0, 0];
const QUARTER_TURN_4: Map = [0, 1, 0, -1, 0, -1];
const FLIP_X_1: Map = [-1, 0, 0, 0, 1, 0];
const FLIP_X_2: Map = [-1, 0, -1, 0, 1, 0];
const FLIP_Y_1: Map = [1, 0, 0, 0, -1, 0];
const FLIP_Y_2: Map = [1, 0, 0, 0, -1, -1];
const TRANSPOSE: Map = [0, 1, 0, 1, 0, 0];

/// Which of the hash's cells a soup starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    /// All of them, in rows of this length.
    Rows(u16),
    /// Those of the 16×16 square with `x >= y`.
    Triangle,
    /// Those, and the images under this map of the cells with `x <= y`.
    Triangles(Map),
}

const SQUARE: Start = Start::Rows(16);

impl Start {
    /// y grows downward.
    fn cells(self, seed: &str) -> Vec<Cell> {
        let upper_half = |square: Vec<Cell>| square.into_iter().filter(|cell| cell.x >= cell.y);
        match self {
            Self::Rows(length) => hash_in_rows(seed, length),
            Self::Triangle => upper_half(SQUARE.cells(seed)).collect(),
            Self::Triangles(map) => {
                let lower_half = SQUARE.cells(seed).into_iter().filter(|cell| cell.x <= cell.y);
                upper_half(SQUARE.cells(seed)).chain(lower_half.map(|cell| apply(map, cell))).collect()
            }
        }
    }
}

/// The ones of the seed's SHA-256, from the high bit of the first byte on. The length of a row is a power of two.
fn hash_in_rows(seed: &str, length: u16) -> Vec<Cell> {
    let cell_at = |index: usize| Cell::new(index as i64 & i64::from(length - 1), index as i64 >> length.ilog2());
    let mut cells = Vec::with_capacity(256);
    for (word, bytes) in Sha256::digest(seed).as_chunks().0.iter().enumerate() {
        cells.extend(set_bits(u64::from_be_bytes(*bytes)).map(|bit| cell_at(64 * word + 63 - bit)));
    }
    cells
}

/// One of Catagolue's 20 ways to make a soup from a seed, such as `C1`, `D4_+2` or `8x32`. The default is `C1`.
///
/// Under a hexagonal rule Catagolue mirrors every soup in x. A name with `_unmirrored` after it leaves that out, as
/// the hauls of format version 1 did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    start: Start,
    /// Each map in turn adds the images of the cells so far.
    maps: &'static [Map],
    is_unmirrored: bool,
}

const UNMIRRORED: &str = "_unmirrored";

/// Catagolue files the searches of graphics cards under other names, but their soups are the same.
const GPU_PREFIXES: [(&str, &str); 4] = [("G1", "C1"), ("G2_", "C2_"), ("H2_+", "D2_+"), ("H4_+", "D4_+")];

const ALL: [Symmetry; 20] = [
    Symmetry::new("C1", SQUARE, &[]),
    Symmetry::new("C2_1", SQUARE, &[HALF_TURN_1]),
    Symmetry::new("C2_2", SQUARE, &[HALF_TURN_2]),
    Symmetry::new("C2_4", SQUARE, &[HALF_TURN_4]),
    Symmetry::new("C4_1", SQUARE, &[QUARTER_TURN_1, HALF_TURN_1]),
    Symmetry::new("C4_4", SQUARE, &[QUARTER_TURN_4, HALF_TURN_4]),
    Symmetry::new("D2_+1", SQUARE, &[FLIP_Y_1]),
    Symmetry::new("D2_+2", SQUARE, &[FLIP_Y_2]),
    Symmetry::new("D2_x", Start::Triangle, &[TRANSPOSE]),
    Symmetry::new("D4_+1", SQUARE, &[FLIP_X_1, FLIP_Y_1]),
    Symmetry::new("D4_+2", SQUARE, &[FLIP_X_2, FLIP_Y_1]),
    Symmetry::new("D4_+4", SQUARE, &[FLIP_X_2, FLIP_Y_2]),
    Symmetry::new("D4_x1", Start::Triangles(QUARTER_TURN_1), &[TRANSPOSE, HALF_TURN_1]),
    Symmetry::new("D4_x4", Start::Triangles(QUARTER_TURN_4), &[TRANSPOSE, HALF_TURN_4]),
    Symmetry::new("D8_1", Start::Triangle, &[TRANSPOSE, QUARTER_TURN_1, HALF_TURN_1]),
    Symmetry::new("D8_4", Start::Triangle, &[TRANSPOSE, QUARTER_TURN_4, HALF_TURN_4]),
    Symmetry::new("8x32", Start::Rows(32), &[]),
    Symmetry::new("4x64", Start::Rows(64), &[]),
    Symmetry::new("2x128", Start::Rows(128), &[]),
    Symmetry::new("1x256", Start::Rows(256), &[]),
];

impl Symmetry {
    const fn new(name: &'static str, start: Start, maps: &'static [Map]) -> Self {
        Self { name, start, maps, is_unmirrored: false }
    }

    /// The same symmetry, with or without `_unmirrored` after its name.
    #[must_use]
    pub fn with_unmirrored(self, is_unmirrored: bool) -> Self {
        Self { is_unmirrored, ..self }
    }

    /// Whether its name has `_unmirrored` after it.
    pub fn is_unmirrored(&self) -> bool {
        self.is_unmirrored
    }

    pub(super) fn is_mirrored_under(&self, rule: &Rule) -> bool {
        !self.is_unmirrored && rule.is_hexagonal()
    }

    /// The live cells of the seed's soup, in no particular order. A cell on an axis may be listed more than once.
    pub fn soup(&self, seed: &str, rule: &Rule) -> Vec<Cell> {
        self.cells(seed, self.is_mirrored_under(rule))
    }

    pub(super) fn cells(&self, seed: &str, is_mirrored: bool) -> Vec<Cell> {
        let mut cells = self.start.cells(seed);
        for &map in self.maps {
            for index in 0..cells.len() {
                cells.push(apply(map, cells[index]));
            }
        }
        cells.iter_mut().for_each(|cell| *cell = oriented(*cell, is_mirrored));
        cells
    }

    /// Whether soups keep this symmetry as they run. That is not known, and taken to be so, unless the rule is Life-like.
    pub fn is_kept_by(&self, rule: &Rule) -> bool {
        let table = rule.table_for_stored_cells(false);
        let is_mirrored = self.is_mirrored_under(rule);
        let is_kept = |&[a, b, _, d, e, _]: &Map| {
            let image = |(dx, dy): (i64, i64)| {
                let moved = apply([a, b, 0, d, e, 0], oriented(Cell::new(dx, dy), is_mirrored));
                let Cell { x, y } = oriented(moved, is_mirrored);
                bit_at(x, y)
            };
            (0..=ALL_LIVE)
                .all(|cells| table.lives(cells) == table.lives(offsets(cells).map(image).sum::<Arrangement>()))
        };
        !rule.is_life_like() || self.maps.iter().all(is_kept)
    }
}

/// From the coordinates of the maps to those of the universe, or back.
fn oriented(Cell { x, y }: Cell, is_mirrored: bool) -> Cell {
    Cell::new(if is_mirrored { -x } else { x }, -y)
}

fn apply(map: Map, Cell { x, y }: Cell) -> Cell {
    let [a, b, c, d, e, f] = map.map(i64::from);
    Cell::new(a * x + b * y + c, d * x + e * y + f)
}

impl Default for Symmetry {
    fn default() -> Self {
        ALL[0]
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.name, if self.is_unmirrored { UNMIRRORED } else { "" })
    }
}

/// The text names no [`Symmetry`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", ALL.map(|symmetry| symmetry.name).join(", "))]
pub struct ParseSymmetryError;

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    /// Letter case does not matter.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        let usual = GPU_PREFIXES.iter().find_map(|(gpu, usual)| Some(format!("{usual}{}", text.strip_prefix(gpu)?)));
        let text = usual.unwrap_or(text);
        let mut all = ALL.into_iter().flat_map(|symmetry| [symmetry, symmetry.with_unmirrored(true)]);
        all.find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(&text)).ok_or(ParseSymmetryError)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_first_row_of_a_soup_is_the_start_of_the_hash() {
        // The SHA-256 of "abc" starts ba78, as FIPS 180 gives it.
        let soup = Symmetry::default().soup("abc", &Rule::LIFE);
        let row: String = (0..16).map(|x| if soup.contains(&Cell::new(x, 0)) { 'O' } else { '.' }).collect();
        assert_eq!(row, "O.OOO.O..OOOO...");
    }

    #[test]
    fn every_soup_has_the_symmetry_of_its_name() {
        for symmetry in ALL {
            let soup: BTreeSet<Cell> =
                symmetry.soup("seed", &Rule::LIFE).iter().map(|cell| Cell::new(cell.x, -cell.y)).collect();
            for &map in symmetry.maps {
                assert_eq!(soup, soup.iter().map(|&cell| apply(map, cell)).collect(), "{symmetry}");
            }
            assert_eq!(symmetry.name.to_lowercase().parse(), Ok(symmetry));
        }
    }

    #[test]
    fn the_names_for_graphics_cards_are_the_usual_symmetries() {
        let usual = |name: &str| name.parse::<Symmetry>().map_or("none", |symmetry| symmetry.name);
        let names = ["G1", "g2_4", "H2_+1", "H4_+2", "G1x256", "H2_x"];
        assert_eq!(names.map(usual), ["C1", "C2_4", "D2_+1", "D4_+2", "none", "none"]);
    }

    #[test]
    fn every_hexagonal_rule_mirrors_the_soup_unless_the_name_says_otherwise() {
        let plain = Symmetry::default().soup("abc", &Rule::LIFE);
        let mirrored: Vec<Cell> = plain.iter().map(|cell| Cell::new(-cell.x, cell.y)).collect();
        for rule in ["B2/S34H", "13/24/3H", "B2/S34HHistory", "R2,C2,S3-5,B4,NH"].map(|rule| rule.parse().unwrap()) {
            assert_eq!(Symmetry::default().soup("abc", &rule), mirrored, "{rule}");
            assert_eq!("c1_unmirrored".parse::<Symmetry>().unwrap().soup("abc", &rule), plain, "{rule}");
        }
    }

    #[test]
    fn a_hexagonal_rule_keeps_only_half_turns_and_diagonal_flips() {
        let kept_by = |rule: &str| {
            let rule = rule.parse().unwrap();
            ALL.into_iter().filter(move |symmetry| !symmetry.maps.is_empty() && symmetry.is_kept_by(&rule))
        };
        let names: Vec<_> = kept_by("B2/S34H").map(|symmetry| symmetry.name).collect();
        assert_eq!(names, ["C2_1", "C2_2", "C2_4", "D2_x", "D4_x1", "D4_x4"]);
        assert_eq!(kept_by("B2-a/S12").count(), 15);
    }
}
