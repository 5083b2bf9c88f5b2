//! Speeds and directions, in words.

use std::fmt;

use num_integer::Integer;

/// A displacement in a number of generations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Motion {
    /// The generations.
    pub period: u64,
    /// How far to the right.
    pub dx: i64,
    /// How far up.
    pub dy: i64,
}

/// A point of the compass, with north up. An oblique course gets the name between the two that it lies between.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(&'static str);

impl Motion {
    /// The speed in lowest terms, unless it is 0: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(self) -> Option<String> {
        let slope = match (self.dx.unsigned_abs(), self.dy.unsigned_abs()) {
            (0, 0) => return None,
            (0, _) | (_, 0) => "orthogonal",
            (dx, dy) if dx == dy => "diagonal",
            _ => "oblique",
        };
        Some(format!("{} {slope}", self.fraction_of_c()))
    }

    /// Which way it goes, if it moves.
    pub(super) fn direction(self) -> Option<Direction> {
        /// For each quadrant: the names from the vertical to the horizontal.
        const NAMES: [[&str; 5]; 4] = [
            ["north", "north-north-east", "north-east", "east-north-east", "east"],
            ["north", "north-north-west", "north-west", "west-north-west", "west"],
            ["south", "south-south-east", "south-east", "east-south-east", "east"],
            ["south", "south-south-west", "south-west", "west-south-west", "west"],
        ];
        let quadrant = 2 * usize::from(self.dy < 0) + usize::from(self.dx < 0);
        let slope = match (self.dx.unsigned_abs(), self.dy.unsigned_abs()) {
            (0, 0) => return None,
            (0, _) => 0,
            (_, 0) => 4,
            (dx, dy) if dx < dy => 1,
            (dx, dy) if dx == dy => 2,
            _ => 3,
        };
        Some(Direction(NAMES[quadrant][slope]))
    }

    pub(super) fn fraction_of_c(self) -> String {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = dx.gcd(&dy).gcd(&self.period);
        let (long, short) = (dx.max(dy) / common, dx.min(dy) / common);
        let cells = match long {
            _ if short != 0 && short != long => format!("({long},{short})"),
            1 => String::new(),
            _ => long.to_string(),
        };
        match self.period / common {
            1 => format!("{cells}c"),
            period => format!("{cells}c/{period}"),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_in_lowest_terms() {
        let speed = |dx, dy, period| Motion { period, dx, dy }.speed();
        assert_eq!(speed(1, -1, 4).unwrap(), "c/4 diagonal");
        assert_eq!(speed(-2, 0, 4).unwrap(), "c/2 orthogonal");
        assert_eq!(speed(0, 102, 270).unwrap(), "17c/45 orthogonal");
        assert_eq!(speed(1, -2, 6).unwrap(), "(2,1)c/6 oblique");
        assert_eq!(speed(2, 0, 2).unwrap(), "c orthogonal");
        assert_eq!(speed(0, 0, 3), None);
    }

    #[test]
    fn north_is_up_and_east_is_right() {
        let name = |(dx, dy)| Motion { period: 9, dx, dy }.direction().unwrap().to_string();
        let expected = ["north", "west", "south-east", "south-south-west", "east-north-east"];
        assert_eq!([(0, 3), (-1, 0), (2, -2), (-1, -2), (2, 1)].map(name), expected);
    }
}
