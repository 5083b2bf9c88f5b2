//! The circuit for any rule that asks only whether a cell lives and how many of its eight neighbors do.

use fearless_simd::{Simd, SimdInt};

use super::features::count;
use super::{Bits, Circuit, Row};

const CENTER: usize = 1 << 4;

/// The rule as a polynomial over GF(2) in the four bits of the neighbor count.
///
/// That costs two gates a term, where a tree of selections would cost three.
#[derive(Debug, Clone, Copy)]
pub(super) struct Totalistic {
    /// Element `n` goes with the product of the bits of `n`.
    coefficients: [Coefficient; 9],
}

/// The cells for which a term takes part. Looking that up costs no gate.
#[derive(Debug, Clone, Copy)]
enum Coefficient {
    None,
    Dead,
    Live,
    All,
}

impl Totalistic {
    pub(super) fn new(table: &[u64; 8]) -> Option<Self> {
        let mut outcomes = [None; 18];
        for arrangement in 0..512 {
            let case = 2 * (arrangement & !CENTER).count_ones() as usize + usize::from(arrangement & CENTER != 0);
            let lives = table[arrangement / 64] >> (arrangement % 64) & 1 == 1;
            if *outcomes[case].get_or_insert(lives) != lives {
                return None;
            }
        }
        // The Möbius transform: a term takes part if an odd number of the counts that it implies live.
        let takes_part = |term: usize, alive: usize| {
            let implied = (0..=term).filter(|&count| count & !term == 0);
            implied.filter(|&count| outcomes[2 * count + alive] == Some(true)).count() % 2 == 1
        };
        let coefficient = |term| match (takes_part(term, 0), takes_part(term, 1)) {
            (false, false) => Coefficient::None,
            (true, false) => Coefficient::Dead,
            (false, true) => Coefficient::Live,
            (true, true) => Coefficient::All,
        };
        Some(Self { coefficients: std::array::from_fn(coefficient) })
    }
}

pub(super) struct Gates<V> {
    rules: [Totalistic; 2],
    /// The cells of each [`Coefficient`], in the four rows at hand.
    cells: [[V; 4]; 4],
}

impl<V> Gates<V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, rules: &[Totalistic; 2]) -> Self
    where
        V: SimdInt<S, Element = u32>,
    {
        let mut cells = [[V::splat(simd, 0); 4]; 4];
        cells[Coefficient::All as usize] = [V::splat(simd, u32::MAX); 4];
        Self { rules: *rules, cells }
    }
}

impl<V: Bits> Circuit<V> for Gates<V> {
    #[inline(always)]
    fn next(&mut self, [a, b, c, d, e, f]: &[Row<V>; 6], odd: bool) -> [V; 4] {
        let live = [b.cells[1], c.cells[1], d.cells[1], e.cells[1]];
        self.cells[Coefficient::Live as usize] = live;
        self.cells[Coefficient::Dead as usize] = [!live[0], !live[1], !live[2], !live[3]];
        let rule = &self.rules[usize::from(odd)];
        [
            self.next_row(rule, 0, [a, b, c]),
            self.next_row(rule, 1, [b, c, d]),
            self.next_row(rule, 2, [c, d, e]),
            self.next_row(rule, 3, [d, e, f]),
        ]
    }
}

impl<V: Bits> Gates<V> {
    #[inline(always)]
    fn next_row(&self, rule: &Totalistic, index: usize, [below, row, above]: [&Row<V>; 3]) -> V {
        let [ones, twos, fours, eights] = count(below.all, row.sides, above.all);
        let mut terms = [ones; 9];
        for (term, coefficient) in terms.iter_mut().zip(rule.coefficients) {
            *term = self.cells[coefficient as usize][index];
        }
        in_two_bits(&terms[..4], ones, twos) ^ fours & in_two_bits(&terms[4..8], ones, twos) ^ eights & terms[8]
    }
}

#[inline(always)]
fn in_two_bits<V: Bits>(terms: &[V], a: V, b: V) -> V {
    terms[0] ^ a & terms[1] ^ b & (terms[2] ^ a & terms[3])
}
