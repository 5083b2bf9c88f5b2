//! The circuit for a rule with symmetry: a polynomial over GF(2), whose form suits a whole family of rules.
//!
//! The gates are fixed when the program is compiled, and a rule only picks the coefficients. Each is one of the 4 or 16
//! functions of one or two facts about the cell. Every row tabulates those first, so looking one up costs no gate.

use std::array::from_fn;
use std::marker::PhantomData;

use fearless_simd::Simd;

use super::arrangements::{self, Arrangements};
use super::batch::MOST_LANES;
use super::forms::{Form, has_line};
use super::{Bits, Circuit, Lanes, Row};

const MOST_TERMS: usize = 32;
const MOST_FUNCTIONS: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(super) struct Polynomial<F> {
    /// Where each term's coefficient starts in a [`Table`].
    coefficients: [u8; MOST_TERMS],
    form: PhantomData<F>,
}

impl<F: Form> Polynomial<F> {
    /// `None` if the rule is not of this form.
    pub(super) fn new(table: &Arrangements) -> Option<Self> {
        const { assert!(F::TERMS <= MOST_TERMS) };
        let basis = Combination::basis::<F>();
        let Combination { arrangements, parts } = Combination { arrangements: *table, parts: 0 }.reduced(&basis);
        let function = |term: usize| (parts >> (F::CASES * term)) as usize % (1 << F::CASES);
        let coefficients = from_fn(|term| (function(term) * MOST_LANES) as u8);
        (arrangements == [0; 8]).then_some(Self { coefficients, form: PhantomData })
    }
}

/// Function `i` is the sum of those among functions 1, 2, 4 and 8 that add up to `i`.
#[inline(always)]
fn functions<V: Bits>(rows: [&Row<V>; 3]) -> [V; MOST_FUNCTIONS] {
    let (cell, line) = (rows[1].cells[1], has_line(rows));
    let both = cell & line;
    let [a, b, c, d, e, f, g, h] = [cell & !cell, cell, line, cell ^ line, both, both ^ cell, both ^ line, cell | line];
    [a, !a, b, !b, c, !c, d, !d, e, !e, f, !f, g, !g, h, !h]
}

/// A row in the Gaussian elimination that finds a rule's coefficients.
#[derive(Clone, Copy)]
struct Combination {
    arrangements: Arrangements,
    /// What was added up: for each term, a bit for each of the functions 1, 2, 4 and 8 that the form uses.
    parts: u128,
}

impl Combination {
    /// Combinations that span the form's rules. None has the leading bit of an earlier one.
    fn basis<F: Form>() -> Vec<Self> {
        let rows = arrangements::rows();
        let mut basis = Vec::new();
        for part in 0..F::CASES * F::TERMS {
            let arrangements = rows.each_ref().map(|[below, row, above]| {
                let cells = functions([below, row, above])[1 << (part % F::CASES)];
                F::evaluate([below, row, above], |term| if term == part / F::CASES { cells } else { 0 })
            });
            basis.push(Self { arrangements, parts: 1 << part }.reduced(&basis));
        }
        basis
    }

    /// Adds each one whose leading bit this one has.
    fn reduced(mut self, basis: &[Self]) -> Self {
        for other in basis {
            let added = from_fn(|word| self.arrangements[word] ^ other.arrangements[word]);
            if added < self.arrangements {
                self = Self { arrangements: added, parts: self.parts ^ other.parts };
            }
        }
        self
    }
}

/// The [`functions`] of one row. It counts in words, so that a `u8` makes an address with no shift or bounds check.
#[repr(align(64))]
struct Table([u32; (MOST_FUNCTIONS + 1) * MOST_LANES]);

pub(super) struct Gates<'a, F, S> {
    simd: S,
    rules: &'a [Polynomial<F>; 2],
    table: Table,
}

impl<'a, F: Form, S: Simd> Gates<'a, F, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, rules: &'a [Polynomial<F>; 2]) -> Self {
        // The first two functions are constants.
        let mut table = Table([0; _]);
        table.0[MOST_LANES..2 * MOST_LANES].fill(u32::MAX);
        Self { simd, rules, table }
    }

    #[inline(always)]
    fn next_row<V: Lanes<S>>(&mut self, rule: &Polynomial<F>, rows: [&Row<V>; 3]) -> V {
        let functions = functions(rows);
        #[allow(clippy::needless_range_loop, reason = "with iterators, the compiler does not unroll it")]
        for index in 2..1 << F::CASES {
            functions[index].store_slice(&mut self.table.0[index * MOST_LANES..][..V::LEN]);
        }
        F::evaluate(
            rows,
            #[inline(always)]
            |term| V::from_slice(self.simd, &self.table.0[rule.coefficients[term].into()..][..V::LEN]),
        )
    }
}

impl<F: Form, S: Simd, V: Lanes<S>> Circuit<V> for Gates<'_, F, S> {
    #[inline(always)]
    fn next(&mut self, [a, b, c, d, e, f]: &[Row<V>; 6], odd: bool) -> [V; 4] {
        // A copy, which the compiler can keep in registers.
        let rule = &{ self.rules[usize::from(odd)] };
        [
            self.next_row(rule, [a, b, c]),
            self.next_row(rule, [b, c, d]),
            self.next_row(rule, [c, d, e]),
            self.next_row(rule, [d, e, f]),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::super::forms::{Isotropic, Totalistic};
    use super::*;
    use crate::Rule;

    /// The polynomial's verdict on every arrangement, if there is one for the rule.
    fn evaluated<F: Form>(table: &Arrangements) -> Option<Arrangements> {
        let polynomial = Polynomial::<F>::new(table)?;
        Some(arrangements::rows().map(|rows| {
            let functions = functions(rows.each_ref());
            F::evaluate(rows.each_ref(), |term| functions[usize::from(polynomial.coefficients[term]) / MOST_LANES])
        }))
    }

    fn table(rule: &str) -> Arrangements {
        rule.parse::<Rule>().unwrap().table(false)
    }

    /// Polynomials add, so these prove every isotropic rule.
    #[test]
    fn each_shape_of_hensels_notation_has_a_polynomial() {
        let letters = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];
        let mut shapes = vec!["8".to_owned()];
        for (count, letters) in letters.into_iter().enumerate() {
            shapes.extend(letters.chars().map(|letter| format!("{count}{letter}")));
        }
        let rules = shapes.iter().flat_map(|shape| [format!("B{shape}/S"), format!("B/S{shape}")]);
        for rule in rules.chain(["B/S0".to_owned(), "B0/S".to_owned()]) {
            assert_eq!(evaluated::<Isotropic>(&table(&rule)), Some(table(&rule)), "{rule}");
        }
    }

    #[test]
    fn each_count_has_a_polynomial() {
        for count in 0..=8 {
            for rule in [format!("B{count}/S"), format!("B/S{count}")] {
                assert_eq!(evaluated::<Totalistic>(&table(&rule)), Some(table(&rule)), "{rule}");
            }
        }
    }

    #[test]
    fn a_rule_of_another_family_has_none() {
        assert_eq!(evaluated::<Totalistic>(&table("B2-a/S12")), None);
        assert_eq!(evaluated::<Isotropic>(&table("B2/S34H")), None);
    }
}
