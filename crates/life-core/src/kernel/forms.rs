//! For each family of rules, a polynomial in facts about the neighbors that can express them all, at two gates a term.

use super::row::count;
use super::{Bits, Row};

pub(super) trait Form: Copy {
    const TERMS: usize;
    /// A coefficient is a function of the cell alone if this is 2, and also of [`has_line`] if it is 4.
    const CASES: usize;

    /// The rows run upward. `coefficient` gives the cells for which a term takes part.
    fn evaluate<V: Bits>(rows: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V;
}

/// Whether two opposite edges live.
#[inline(always)]
pub(super) fn has_line<V: Bits>([below, row, above]: [&Row<V>; 3]) -> V {
    below.cells[1] & above.cells[1] | row.sides.twos
}

/// Rules that ask only how many of the eight neighbors live.
#[derive(Debug, Clone, Copy)]
pub(super) struct Totalistic;

impl Form for Totalistic {
    const TERMS: usize = 9;
    const CASES: usize = 2;

    #[inline(always)]
    fn evaluate<V: Bits>([below, row, above]: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V {
        // This total includes the cell. Its lowest three digits are enough, unless all eight neighbors live.
        let [ones, twos, fours, eights] = count(below.all, row.all, above.all);
        let is_surrounded = eights & !(ones ^ row.cells[1]);
        let terms = &mut Terms::new(coefficient);
        terms.bilinear([twos], [ones]) ^ fours & terms.bilinear([twos], [ones]) ^ is_surrounded & terms.constant()
    }
}

/// Rules that are the same when turned or flipped. The neighbors N, E, S and W are edges, and the others corners.
#[derive(Debug, Clone, Copy)]
pub(super) struct Isotropic;

impl Form for Isotropic {
    const TERMS: usize = 28;
    const CASES: usize = 4;

    /// Edges and corners each form one of six shapes, known by whether they are odd in number, and whether two make a
    /// right angle or a line. That gives 36 of the 51 shapes of Hensel's notation, and the rest differ in how edges and
    /// corners lie to each other. Their terms were found by a search.
    #[inline(always)]
    fn evaluate<V: Bits>([below, row, above]: [&Row<V>; 3], coefficient: impl Fn(usize) -> V) -> V {
        let ([sw, s, se], [w, _, e], [nw, n, ne]) = (below.cells, row.cells, above.cells);
        let edges_odd = n ^ s ^ row.sides.ones;
        let edges_angle = (n | s) & (w | e);
        let corners_odd = below.sides.ones ^ above.sides.ones;
        let corners_angle = (ne | sw) & (nw | se);
        let corners_line = ne & sw | nw & se;

        // A contact is a live edge beside a live corner, and a flanked cell has two. Each is counted modulo 2.
        let side_contacts_above = (e & ne) ^ (w & nw);
        let side_contacts_below = (e & se) ^ (w & sw);
        let contacts = side_contacts_above ^ side_contacts_below ^ (n & above.sides.ones) ^ (s & below.sides.ones);
        let flanked_corners = (n & side_contacts_above) ^ (s & side_contacts_below);
        let flanked_edges = (n & above.sides.twos) ^ (s & below.sides.twos) ^ (e & ne & se) ^ (w & nw & sw);

        let terms = &mut Terms::new(coefficient);
        let (outer, inner) = ([edges_odd, edges_angle], [corners_odd, corners_angle]);
        terms.bilinear(outer, inner)
            ^ corners_line & terms.bilinear(outer, inner)
            ^ contacts & terms.linear([corners_odd, edges_odd])
            ^ flanked_edges & terms.linear([corners_odd, edges_angle])
            ^ flanked_corners & (terms.linear([corners_angle]) ^ corners_odd & terms.linear([corners_line]))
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
