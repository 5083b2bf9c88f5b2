//! Proofs that a rule has no pattern of some motion, in any box. Both look at the pattern's foremost cells.

use life_core::analysis::Motion;
use life_core::{Cell, Rect, TruthTable};

/// Eight ways to measure how far forward a cell is: by its scalar product with one of these.
const DIRECTIONS: [(i64, i64); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
/// The most cells of which every arrangement is tried.
const MOST_CELLS: usize = 15;

/// Whether no pattern can make this motion. `false` proves nothing.
pub(crate) fn forbids(table: &TruthTable, Motion { period, dx, dy }: Motion) -> bool {
    if dx.unsigned_abs().max(dy.unsigned_abs()) > period {
        return true;
    }
    let period = period as i64;
    DIRECTIONS.into_iter().any(|(x, y)| {
        let advance = x * dx + y * dy;
        let is_too_fast = |generations: i64| {
            let least_gain = (advance * generations + period - 1) / period;
            !can_gain(table, (x, y), least_gain, generations)
        };
        let is_too_slow = || x * y == 0 && advance < period && always_advances(table, (x, y));
        is_too_slow() || advance > 0 && (1..=3).any(is_too_fast)
    })
}

/// Whether the foremost row of any pattern gives birth in the next, in front of one of its two ends.
fn always_advances(table: &TruthTable, (x, y): (i64, i64)) -> bool {
    let bit = |dx: i64, dy: i64| 1 << (3 * (dy + 1) + dx + 1);
    let behind = bit(-x, -y);
    [bit(-x - y, -y - x), bit(-x + y, -y + x)]
        .into_iter()
        .any(|aslant| table.lives(aslant) || table.lives(behind) && table.lives(behind | aslant))
}

/// Whether, after some generations, a cell may be live that lies `gain` or more ahead of all that were.
fn can_gain(table: &TruthTable, (x, y): (i64, i64), gain: i64, generations: i64) -> bool {
    let origin = Cell::new(0, 0);
    let cone = Rect::around([origin]).grown(generations);
    let behind: Vec<Cell> = cone.cells().filter(|cell| x * cell.x + y * cell.y <= -gain).collect();
    let reaches_origin = |arrangement: u32| {
        let mut rows = [0; 7];
        for (_, cell) in behind.iter().enumerate().filter(|(bit, _)| arrangement >> bit & 1 == 1) {
            rows[(cell.y + generations) as usize] |= 1 << (cell.x + generations);
        }
        let last = (0..generations).fold(rows, |rows, done| inner_step(table, rows, 2 * (generations - done) - 1));
        last[0] == 1
    };
    behind.len() > MOST_CELLS || (0..1 << behind.len()).any(reaches_origin)
}

/// The next generation of a square without its rim, which leaves this `side`. Bit `x` of `rows[y]` is a cell.
fn inner_step(table: &TruthTable, rows: [u16; 7], side: i64) -> [u16; 7] {
    let mut next = [0; 7];
    for y in 0..side as usize {
        for x in 0..side {
            let around = (0..3).map(|dy| (rows[y + dy] >> x & 7) << (3 * dy)).sum();
            next[y] |= u16::from(table.lives(around)) << x;
        }
    }
    next
}

#[cfg(test)]
mod tests {
    use life_core::Rule;

    use super::*;

    fn is_forbidden(rule: &str, period: u64, dx: i64, dy: i64) -> bool {
        forbids(&rule.parse::<Rule>().unwrap().truth_table().unwrap(), Motion { period, dx, dy })
    }

    #[test]
    fn life_has_its_known_speed_limits() {
        for (period, dx, dy) in [(1, 0, 0), (2, 0, 1), (4, -1, 1), (6, 2, 1), (7, -3, 0)] {
            assert!(!is_forbidden("B3/S23", period, dx, dy), "({dx},{dy})c/{period}");
        }
        for (period, dx, dy) in [(1, 1, 0), (3, 0, -2), (3, 1, 1), (5, 2, -1), (9, i64::MIN, 0)] {
            assert!(is_forbidden("B3/S23", period, dx, dy), "({dx},{dy})c/{period}");
        }
    }

    #[test]
    fn other_rules_have_their_own() {
        assert!(!is_forbidden("B2/S", 1, 0, 1));
        assert!(!is_forbidden("B34/S345", 3, 1, 1));
        assert!(is_forbidden("B1/S", 2, 0, 0));
        assert!(is_forbidden("B4/S234", 100, 1, 0));
    }
}
