//! The circuit for any 3×3 rule: a decision diagram over features of the block, run as chains of selections.

use fearless_simd::Simd;

use super::arrangements::Arrangements;
use super::features::{FEATURES, write_features};
use super::{Bits, Circuit, Lanes, Row, synthesis};

/// The features are the first wires. Then comes this one, which is always off, and then one for each chain.
pub(super) const DEAD: usize = FEATURES;

#[derive(Debug, Clone, Default)]
pub(super) struct Diagram {
    /// The last one gives the next generation.
    pub(super) chains: Vec<Chain>,
    /// One bit for each feature that a chain reads.
    pub(super) features: u32,
}

/// A value that stays in registers while selections change it.
#[derive(Debug, Clone)]
pub(super) struct Chain {
    pub(super) start: Literal,
    pub(super) selections: Vec<Selection>,
}

/// Where `control` is on, the value becomes `replacement`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Selection {
    pub(super) control: Literal,
    pub(super) replacement: Literal,
}

/// A wire or its inverse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Literal {
    pub(super) wire: usize,
    /// All zeros or all ones.
    pub(super) inversion: u32,
}

impl Diagram {
    pub(super) fn new(table: &Arrangements) -> Self {
        synthesis::cheapest_diagram(table)
    }

    /// Its time, where a selection takes 2.
    pub(super) fn cost(&self) -> usize {
        let selections: usize = self.chains.iter().map(|chain| chain.selections.len()).sum();
        2 * selections + 3 * self.chains.len() + 2 * self.features.count_ones() as usize
    }
}

impl Chain {
    #[inline(always)]
    pub(super) fn evaluate<V: Bits, const N: usize>(&self, read: impl Fn(&Literal) -> [V; N]) -> [V; N] {
        let mut value = read(&self.start);
        for selection in &self.selections {
            let (control, replacement) = (read(&selection.control), read(&selection.replacement));
            for i in 0..N {
                value[i] = value[i] & !control[i] | replacement[i] & control[i];
            }
        }
        value
    }
}

pub(super) struct Gates<'a, S, V> {
    simd: S,
    diagrams: &'a [Diagram; 2],
    /// Four rows go through at once, to spread the cost of reading the diagram.
    wires: Vec<[V; 4]>,
}

impl<'a, S: Simd, V: Lanes<S>> Gates<'a, S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S, diagrams: &'a [Diagram; 2]) -> Self {
        let chains = diagrams[0].chains.len().max(diagrams[1].chains.len());
        Self { simd, diagrams, wires: vec![[V::splat(simd, 0); 4]; DEAD + chains] }
    }
}

impl<S: Simd, V: Lanes<S>> Circuit<V> for Gates<'_, S, V> {
    #[inline(always)]
    fn next(&mut self, rows: &[Row<V>; 6], odd: bool) -> [V; 4] {
        let (diagram, wires) = (&self.diagrams[usize::from(odd)], &mut self.wires[..]);
        write_features(rows, diagram.features, wires.first_chunk_mut().expect("each feature has a wire"));
        let (last, others) = diagram.chains.split_last().expect("a diagram has a chain");
        for (wire, chain) in (DEAD + 1..).zip(others) {
            wires[wire] = run(self.simd, chain, wires);
        }
        run(self.simd, last, wires)
    }
}

#[inline(always)]
fn run<S: Simd, V: Lanes<S>>(simd: S, chain: &Chain, wires: &[[V; 4]]) -> [V; 4] {
    chain.evaluate(
        #[inline(always)]
        |literal| {
            let ([a, b, c, d], inversion) = (wires[literal.wire], V::splat(simd, literal.inversion));
            [a ^ inversion, b ^ inversion, c ^ inversion, d ^ inversion]
        },
    )
}
