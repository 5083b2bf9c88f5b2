//! Facts about a 3×3 block that take few gates, and from which the rules that people use take few more.

use std::ops::Range;

use super::row::{Sum, count};
use super::{Bits, Row};

pub(super) const FEATURES: usize = 27;
/// The cell and its neighbor count, and facts about the neighbors' shape. They tell all of Hensel's letters apart.
pub(super) const ISOTROPIC: Range<usize> = 3..19;
/// The count of hexagonal neighbors, and the cell.
pub(super) const HEXAGONAL: Range<usize> = 0..4;

/// Writes at least the features whose bit is in `wanted`, for the middle four rows. An edge is N, E, S or W.
#[inline(always)]
pub(super) fn write_features<V: Bits>(rows: &[Row<V>; 6], wanted: u32, features: &mut [[V; 4]; FEATURES]) {
    // Each range of features shares its gates. The compiler does not always unroll a loop over the rows.
    macro_rules! on_request {
        (|$rows:pat_param, $cells:pat_param| $($range:expr => $values:expr,)*) => {$(
            if (wanted % (1 << $range.end)) >> $range.start != 0 {
                on_request!(0, $rows, $cells, $range, $values);
                on_request!(1, $rows, $cells, $range, $values);
                on_request!(2, $rows, $cells, $range, $values);
                on_request!(3, $rows, $cells, $range, $values);
            }
        )*};
        ($y:literal, $rows:pat, $cells:pat, $range:expr, $values:expr) => {
            let [below, row, above] = [rows[$y].cells, rows[$y + 1].cells, rows[$y + 2].cells];
            #[allow(unused_variables)]
            let ($rows, $cells) = ([summed(below), summed(row), summed(above)], [below, row, above]);
            let values = $values;
            for feature in $range {
                features[feature][$y] = values[feature - $range.start];
            }
        };
    }
    on_request! {
        |[below, row, above], [[sw, s, se], [w, center, e], [nw, n, ne]]|
        0..3 => count(Sum::of_two(s, se), row.sides, Sum::of_two(nw, n)),
        3..4 => [center],
        4..7 => count(below.all, above.all, row.sides),
        // The count of live edges, in binary; the twos of the count of live corners.
        7..8 => [n ^ s ^ row.sides.ones],
        8..9 => [twos_of(Sum::of_two(n, s), row.sides)],
        9..10 => [twos_of(below.sides, above.sides)],
        // Two edges, or two corners, are opposite; or at a right angle.
        10..11 => [n & s | w & e],
        11..12 => [ne & sw | nw & se],
        12..13 => [(n | s) & (w | e)],
        13..14 => [(ne | sw) & (nw | se)],
        // An edge touches a corner; a corner is between two edges; an edge is between two corners.
        14..15 => [n & (ne | nw) | s & (se | sw) | e & (ne | se) | w & (nw | sw)],
        15..16 => [n & (ne & e | nw & w) | s & (se & e | sw & w)],
        16..17 => [n & above.sides.twos | s & below.sides.twos | e & ne & se | w & nw & sw],
        // Edges touch corners an odd number of times.
        17..18 => [n & above.sides.ones ^ s & below.sides.ones ^ e & (ne ^ se) ^ w & (nw ^ sw)],
        18..19 => [below.sides.ones ^ above.sides.ones],
        19..23 => [n, e, s, w],
        23..27 => [ne, se, sw, nw],
    }
}

/// Adding a row up again in each group costs less than keeping its sums, for which there are too few registers.
#[inline(always)]
fn summed<V: Bits>([west, center, east]: [V; 3]) -> Row<V> {
    Row { all: Sum::of_two(west, east).plus(center), ..Row::new(west, center, east) }
}

#[inline(always)]
fn twos_of<V: Bits>(a: Sum<V>, b: Sum<V>) -> V {
    a.twos ^ b.twos ^ a.ones & b.ones
}
