//! Facts about a 3×3 block that take few gates, and from which the rules that people use take few more.

use super::row::Sum;
use super::{Bits, Row};

/// The cell, four digits of its neighbor count, its eight neighbors, and twelve facts about their shape.
pub(super) const FEATURES: usize = 25;
/// The features that are the binary digits of the neighbor count, lowest first.
pub(super) const COUNT_DIGITS: [usize; 4] = [1, 2, 3, 4];

/// Sets of features that are enough for hexagonal rules, for nearly all isotropic ones, and for any rule.
pub(super) const FAMILIES: [u32; 3] = [1 | 0b111 << 22, 0b1_1111 | 0b1_1111_1111 << 13, u32::MAX];

/// Calls `write(feature, value)` for at least the features whose bit is in `wanted`.
///
/// Together they tell all the shapes of Hensel's notation apart. An edge is N, E, S or W.
#[inline(always)]
pub(super) fn write_features<V: Bits>(
    below: &Row<V>,
    row: &Row<V>,
    above: &Row<V>,
    wanted: u32,
    mut write: impl FnMut(usize, V),
) {
    let ([sw, s, se], [w, center, e], [nw, n, ne]) = (below.cells, row.cells, above.cells);
    let [ones, twos, fours, eights] = count(below.all, row.sides, above.all);
    for (feature, value) in [center, ones, twos, fours, eights].into_iter().enumerate() {
        write(feature, value);
    }
    if wanted >> 5 & 0xff != 0 {
        for (feature, value) in (5..).zip([sw, s, se, w, e, nw, n, ne]) {
            write(feature, value);
        }
    }
    macro_rules! on_request {
        ($($feature:literal => $value:expr,)*) => {$(
            if wanted >> $feature & 1 == 1 {
                write($feature, $value);
            }
        )*};
    }
    on_request! {
        // The count of live edges, in binary; the twos of the count of live corners.
        13 => n ^ s ^ row.sides.ones,
        14 => twos_of(Sum::of_two(n, s), row.sides),
        15 => twos_of(below.sides, above.sides),
        // Two edges, or two corners, at a right angle.
        16 => (n ^ s) & row.sides.ones,
        17 => (ne ^ sw) & (nw ^ se),
        // An edge touches a corner; a corner is between two edges; an edge is between two corners.
        18 => n & (ne | nw) | s & (se | sw) | e & (ne | se) | w & (nw | sw),
        19 => n & (ne & e | nw & w) | s & (se & e | sw & w),
        20 => n & above.sides.twos | s & below.sides.twos | e & ne & se | w & nw & sw,
        // Edges touch corners an odd number of times.
        21 => n & above.sides.ones ^ s & below.sides.ones ^ e & (ne ^ se) ^ w & (nw ^ sw),
        // The count of hexagonal neighbors, in binary.
        22 => count(Sum::of_two(s, se), row.sides, Sum::of_two(nw, n))[0],
        23 => count(Sum::of_two(s, se), row.sides, Sum::of_two(nw, n))[1],
        24 => count(Sum::of_two(s, se), row.sides, Sum::of_two(nw, n))[2],
    }
}

/// The binary digits of the total, lowest first.
#[inline(always)]
pub(super) fn count<V: Bits>(a: Sum<V>, b: Sum<V>, c: Sum<V>) -> [V; 4] {
    let Sum { ones, twos: carry } = Sum::of_two(a.ones, c.ones).plus(b.ones);
    let pairs = Sum::of_two(a.twos, c.twos).plus(b.twos);
    let Sum { ones: twos, twos: carry } = Sum::of_two(pairs.ones, carry);
    let Sum { ones: fours, twos: eights } = Sum::of_two(pairs.twos, carry);
    [ones, twos, fours, eights]
}

#[inline(always)]
fn twos_of<V: Bits>(a: Sum<V>, b: Sum<V>) -> V {
    a.twos ^ b.twos ^ a.ones & b.ones
}
