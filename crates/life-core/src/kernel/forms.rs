//! For each family of rules, a polynomial in facts about the neighbors that can express them all, at two gates a term.

use super::features::count;
use super::row::Sum;
use super::{Bits, Row};

pub(super) trait Form {
    const TERMS: usize;

    /// The rows run upward. `coefficient` gives the cells for which a term takes part.
    fn evaluate<V: Bits>(rows: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V;
}

/// Rules that ask only how many of the eight neighbors live.
#[derive(Debug, Clone, Copy)]
pub(super) struct Totalistic;

impl Form for Totalistic {
    const TERMS: usize = 9;

    #[inline(always)]
    fn evaluate<V: Bits>([below, row, above]: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V {
        let [ones, twos, fours, eights] = count(below.all, row.sides, above.all);
        let terms = &mut Terms::new(coefficient);
        terms.bilinear([fours], [ones, twos, ones & twos]) ^ eights & terms.constant()
    }
}

/// Rules that are the same when turned or flipped. The neighbors N, E, S and W are edges, and the others corners.
#[derive(Debug, Clone, Copy)]
pub(super) struct Isotropic;

impl Form for Isotropic {
    const TERMS: usize = 52;

    /// Edges and corners each form one of six shapes. That gives 36 of the 51 shapes of Hensel's notation, and the rest
    /// differ in how the two lie to each other. Their terms were found by a search.
    #[inline(always)]
    fn evaluate<V: Bits>([below, row, above]: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V {
        let ([sw, s, se], [w, _, e], [nw, n, ne]) = (below.cells, row.cells, above.cells);
        let edges = Ring::new(Sum::of_two(n, s), row.sides);
        let corners = Ring::new(Sum::of_two(ne, sw), Sum::of_two(nw, se));

        // A contact is a live edge beside a live corner, and a flanked cell has two. Each is counted modulo 2.
        let side_contacts_above = (e & ne) ^ (w & nw);
        let side_contacts_below = (e & se) ^ (w & sw);
        let contacts = side_contacts_above ^ side_contacts_below ^ (n & above.sides.ones) ^ (s & below.sides.ones);
        let flanked_corners = (n & side_contacts_above) ^ (s & side_contacts_below);
        let flanked_edges = (n & above.sides.twos) ^ (s & below.sides.twos) ^ (e & ne & se) ^ (w & nw & sw);

        let terms = &mut Terms::new(coefficient);
        terms.bilinear(edges.facts(), corners.facts())
            ^ contacts & terms.bilinear([edges.is_odd, edges.has_one_line], [corners.is_odd, corners.has_one_line])
            ^ flanked_edges & terms.linear([edges.is_odd, edges.has_one_line, edges.is_right_angle])
            ^ flanked_corners & terms.linear([corners.is_odd, corners.has_one_line])
    }
}

/// Four cells around the center. A line is two live ones that are opposite.
struct Ring<V> {
    is_odd: V,
    has_one_line: V,
    is_right_angle: V,
    is_full: V,
}

impl<V: Bits> Ring<V> {
    /// From the sums of its two opposite pairs.
    #[inline(always)]
    fn new(a: Sum<V>, b: Sum<V>) -> Self {
        Self {
            is_odd: a.ones ^ b.ones,
            has_one_line: a.twos ^ b.twos,
            is_right_angle: a.ones & b.ones,
            is_full: a.twos & b.twos,
        }
    }

    /// With a constant, these add up to any set of its six shapes.
    #[inline(always)]
    fn facts(&self) -> [V; 5] {
        [self.is_odd, self.has_one_line, self.is_odd & self.has_one_line, self.is_right_angle, self.is_full]
    }
}

/// Builds polynomials, and gives each term the next coefficient.
struct Terms<C> {
    coefficient: C,
    used: usize,
}

impl<V: Bits, C: Fn(usize) -> V> Terms<C> {
    #[inline(always)]
    fn new(coefficient: C) -> Self {
        Self { coefficient, used: 0 }
    }

    #[inline(always)]
    fn constant(&mut self) -> V {
        self.used += 1;
        (self.coefficient)(self.used - 1)
    }

    /// A constant, and a term for each fact.
    #[inline(always)]
    fn linear<const N: usize>(&mut self, facts: [V; N]) -> V {
        let mut sum = self.constant();
        for fact in facts {
            sum = sum ^ fact & self.constant();
        }
        sum
    }

    /// Linear in the `outer` facts, with coefficients that are linear in the `inner` ones.
    #[inline(always)]
    fn bilinear<const N: usize, const M: usize>(&mut self, outer: [V; N], inner: [V; M]) -> V {
        let mut sum = self.linear(inner);
        for fact in outer {
            sum = sum ^ fact & self.linear(inner);
        }
        sum
    }
}
