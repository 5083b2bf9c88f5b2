//! Apgcodes, such as `xq4_153`: a kind of object, and then its cells in extended Wechsler format.
//!
//! That format has strips of five rows, from the top and with `z` between. A strip has one digit for each column, in
//! which bit 0 is uppermost. `w`, `x`, and `y` with a digit stand for 2, 3, and 4 or more empty columns.

use crate::Cell;
use crate::geometry::Rect;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that one `y` item stands for.
const LONGEST_GAP: i64 = 39;

/// Where the strips of an apgcode are malformed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected a digit or a letter at byte {index}")]
pub struct DecodeError {
    /// The byte that is no digit or letter, or the length of strips that end too soon.
    pub index: usize,
}

/// The cells of the strips, which follow the `_` of an apgcode. The top-left of their rectangle is the origin.
///
/// ```
/// # use life_core::{Cell, apgcode};
/// let cells: Result<Vec<Cell>, _> = apgcode::decode("1w2").collect();
/// assert_eq!(cells, Ok(vec![Cell::new(0, 0), Cell::new(3, -1)]));
/// ```
pub fn decode(strips: &str) -> impl Iterator<Item = Result<Cell, DecodeError>> {
    let mut decoder = Decoder { strips: strips.as_bytes(), index: 0, top: Cell::new(0, 0), bits: 0 };
    std::iter::from_fn(move || decoder.next_cell().transpose())
}

struct Decoder<'a> {
    strips: &'a [u8],
    index: usize,
    /// The top of the next column.
    top: Cell,
    /// The cells of the column before it that are yet to be given.
    bits: u32,
}

impl Decoder<'_> {
    fn next_cell(&mut self) -> Result<Option<Cell>, DecodeError> {
        const W: u32 = 32;
        const X: u32 = 33;
        const Y: u32 = 34;
        while self.bits == 0 {
            if self.index >= self.strips.len().max(1) {
                return Ok(None);
            }
            match self.digit()? {
                bits @ ..W => {
                    self.bits = bits;
                    self.top.x += 1;
                }
                W => self.top.x += 2,
                X => self.top.x += 3,
                Y => self.top.x += 4 + i64::from(self.digit()?),
                _ => self.top = Cell::new(0, self.top.y - STRIP_HEIGHT),
            }
        }
        let row = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Ok(Some(self.top.shifted(-1, -i64::from(row))))
    }

    fn digit(&mut self) -> Result<u32, DecodeError> {
        let index = self.index;
        self.index += 1;
        self.strips.get(index).and_then(|&byte| char::from(byte).to_digit(36)).ok_or(DecodeError { index })
    }
}

/// The strips for some cells of `rect`.
pub(crate) fn encode(rect: Rect, cells: impl Iterator<Item = Cell>) -> String {
    let place = |cell: Cell| {
        let row = rect.high.y - cell.y;
        ((row / STRIP_HEIGHT, cell.x - rect.low.x), 1 << (row % STRIP_HEIGHT))
    };
    let mut bits: Vec<((i64, i64), usize)> = cells.map(place).collect();
    bits.sort_unstable();
    let (mut code, mut last_strip, mut next_column) = (String::new(), 0, 0);
    for column_bits in bits.chunk_by(|a, b| a.0 == b.0) {
        let (strip, column) = column_bits[0].0;
        if strip > last_strip {
            code.extend((last_strip..strip).map(|_| 'z'));
            (last_strip, next_column) = (strip, 0);
        }
        push_gap(&mut code, column - next_column);
        code.push(DIGITS[column_bits.iter().map(|(_, bit)| bit).sum::<usize>()].into());
        next_column = column + 1;
    }
    code
}

fn push_gap(code: &mut String, columns: i64) {
    (0..columns / LONGEST_GAP).for_each(|_| code.push_str("yz"));
    match columns % LONGEST_GAP {
        0 => {}
        1 => code.push('0'),
        2 => code.push('w'),
        3 => code.push('x'),
        rest => code.extend(['y', DIGITS[rest as usize - 4].into()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_cells_apart(x: i64, y: i64) -> String {
        let cells = [Cell::new(0, 0), Cell::new(x, -y)];
        encode(Rect::around(cells), cells.into_iter())
    }

    #[test]
    fn gaps_take_their_short_forms() {
        let codes = [0, 1, 2, 3, 4, 39, 40, 82].map(|gap| two_cells_apart(gap + 1, 0));
        assert_eq!(codes, ["11", "101", "1w1", "1x1", "1y01", "1yz1", "1yz01", "1yzyzy01"]);
    }

    #[test]
    fn cells_come_back_from_their_strips() {
        for (x, y) in [(1, 0), (4, 3), (40, 5), (83, 11)] {
            let cells: Result<Vec<Cell>, _> = decode(&two_cells_apart(x, y)).collect();
            assert_eq!(cells, Ok(vec![Cell::new(0, 0), Cell::new(x, -y)]));
        }
    }

    #[test]
    fn a_fault_is_placed() {
        let faults = ["", "3_3", "33y"].map(|strips| decode(strips).find_map(Result::err).map(|error| error.index));
        assert_eq!(faults, [Some(0), Some(1), Some(3)]);
    }

    #[test]
    fn an_empty_strip_is_a_bare_z() {
        assert_eq!(two_cells_apart(0, 4), "h");
        assert_eq!(two_cells_apart(1, 11), "1zz02");
    }
}
