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
    fn an_empty_strip_is_a_bare_z() {
        assert_eq!(two_cells_apart(0, 4), "h");
        assert_eq!(two_cells_apart(1, 11), "1zz02");
    }
}
