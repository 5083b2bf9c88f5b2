//! The circuit for a rule with symmetry: a polynomial over GF(2), whose form suits a whole family of rules.
//!
//! The gates are fixed when the program is compiled, and a rule only picks the coefficients.

use std::array::from_fn;
use std::marker::PhantomData;

use fearless_simd::{Simd, SimdInt};

use super::arrangements::{self, Arrangements};
use super::forms::Form;
use super::{Bits, Circuit, Row};

const MOST_TERMS: usize = 64;

#[derive(Debug, Clone, Copy)]
pub(super) struct Polynomial<F> {
    coefficients: [Coefficient; MOST_TERMS],
    form: PhantomData<F>,
}

/// The cells for which a term takes part. Looking that up costs no gate.
#[derive(Debug, Clone, Copy)]
enum Coefficient {
    None,
    Dead,
    Live,
    All,
}

impl<F: Form> Polynomial<F> {
    /// `None` if the rule is not of this form.
    pub(super) fn new(table: &Arrangements) -> Option<Self> {
        const { assert!(F::TERMS <= MOST_TERMS) };
        let basis = Combination::basis::<F>();
        let Combination { arrangements, parts } = Combination { arrangements: *table, parts: 0 }.reduced(&basis);
        let coefficient = |term: usize| match parts >> (2 * term) & 0b11 {
            0b00 => Coefficient::None,
            0b01 => Coefficient::Dead,
            0b10 => Coefficient::Live,
            _ => Coefficient::All,
        };
        (arrangements == [0; 8]).then(|| Self { coefficients: from_fn(coefficient), form: PhantomData })
    }
}

/// A row in the Gaussian elimination that finds a rule's coefficients.
#[derive(Clone, Copy)]
struct Combination {
    arrangements: Arrangements,
    /// What was added up: bit `2 * i` is term `i` for dead cells, and the next bit is that term for live ones.
    parts: u128,
}

impl Combination {
    /// Combinations that span the form's rules. None has the leading bit of an earlier one.
    fn basis<F: Form>() -> Vec<Self> {
        let rows = arrangements::rows();
        let mut basis = Vec::new();
        for part in 0..2 * F::TERMS {
            let arrangements = rows.each_ref().map(|[below, row, above]| {
                let cells = if part % 2 == 1 { row.cells[1] } else { !row.cells[1] };
                F::evaluate([below, row, above], |term| if term == part / 2 { cells } else { 0 })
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

pub(super) struct Gates<'a, F, V> {
    rules: &'a [Polynomial<F>; 2],
    /// For each of the four rows at hand, the cells of each [`Coefficient`].
    cells: [[V; 4]; 4],
}

impl<'a, F, V> Gates<'a, F, V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, rules: &'a [Polynomial<F>; 2]) -> Self
    where
        V: SimdInt<S, Element = u32>,
    {
        let mut cells = [V::splat(simd, 0); 4];
        cells[Coefficient::All as usize] = V::splat(simd, u32::MAX);
        Self { rules, cells: [cells; 4] }
    }
}

impl<F: Form, V: Bits> Circuit<V> for Gates<'_, F, V> {
    #[inline(always)]
    fn next(&mut self, [a, b, c, d, e, f]: &[Row<V>; 6], odd: bool) -> [V; 4] {
        for (cells, row) in self.cells.iter_mut().zip([b, c, d, e]) {
            cells[Coefficient::Live as usize] = row.cells[1];
            cells[Coefficient::Dead as usize] = !row.cells[1];
        }
        let rule = &self.rules[usize::from(odd)];
        [
            rule.next_row(&self.cells[0], [a, b, c]),
            rule.next_row(&self.cells[1], [b, c, d]),
            rule.next_row(&self.cells[2], [c, d, e]),
            rule.next_row(&self.cells[3], [d, e, f]),
        ]
    }
}

impl<F: Form> Polynomial<F> {
    #[inline(always)]
    fn next_row<V: Bits>(&self, cells: &[V; 4], rows: [&Row<V>; 3]) -> V {
        F::evaluate(
            rows,
            #[inline(always)]
            |term| cells[self.coefficients[term] as usize],
        )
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
            let live = rows[1].cells[1];
            polynomial.next_row(&[0, !live, live, u64::MAX], rows.each_ref())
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
