//! The bit-sliced step: one bit for each cell, hundreds of cells for each instruction.
//!
//! A [`Circuit`] turns rows of cells into the rows of the next generation. An engine wraps its inner loop in a
//! [`Job`], and [`Kernel::run`] compiles that loop once for each circuit and instruction set. Everything below
//! `run` is `#[inline(always)]`, because only inlined code gets the instruction set chosen there.
//!
//! Conway's rule has a circuit of its own, of 17 operations a vector. Other outer-totalistic rules pick the coefficients
//! of a polynomial with 9 terms. Under AVX-512 all the rest look each cell up in their table. Elsewhere they get a decision
//! diagram over features of the 3×3 block, or if they are isotropic and that is long, a polynomial with 28 terms.
//! Generations and History keep each bit of the state in a plane of its own, and add a few gates around the base rule's.
//!
//! `fearless_simd` compiles each loop for AVX-512 (Ice Lake and later), AVX2, SSE2, NEON and plain integers. Tiles and
//! bounded grids fill vectors of any width. HashLife uses 256 bits even under AVX-512, where it gains the three-input logic.

mod arrangements;
pub(crate) mod batch;
mod conway;
mod diagram;
mod features;
mod forms;
#[cfg(target_arch = "x86_64")]
mod lookup;
mod polynomial;
mod row;
pub(crate) mod states;
mod synthesis;
mod transpose;
pub(crate) mod window;

use fearless_simd::{Level, Simd, SimdInt};

use self::arrangements::Arrangements;
use self::conway::Conway;
use self::diagram::Diagram;
use self::forms::{Form, Isotropic, Totalistic};
#[cfg(target_arch = "x86_64")]
use self::lookup::Lookup;
use self::polynomial::Polynomial;
pub(crate) use self::row::{Bits, Row};
use self::states::States;
use crate::Rule;

/// A rule as logic gates.
pub(crate) trait Circuit<V> {
    /// The middle four of six rows, which run upward, one generation later. `odd` is the present generation's parity.
    fn next(&mut self, rows: &[Row<V>; 6], odd: bool) -> [V; 4];
}

/// A vector with a row of 32 cells in each lane.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, Element = u32> {}

impl<S: Simd, V: SimdInt<S, Element = u32>> Lanes<S> for V {}

/// A loop around a circuit.
pub(crate) trait Job {
    type Vector<S: Simd>: SimdInt<S, Element = u32>;

    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<Self::Vector<S>>);
}

/// Compiles `work`, which must be inlined, as a function with this instruction set.
///
/// The compiler aligns a stack frame only for its variables, not for the vectors that it spills. A spill across two
/// cache lines can double a circuit's time, so the frame gets a variable that is aligned like a line.
#[inline(always)]
pub(crate) fn vectorize<S: Simd>(simd: S, work: impl FnOnce()) {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code)] u8);

    simd.vectorize(
        #[inline(always)]
        || {
            let line = CacheLine(0);
            std::hint::black_box(&line);
            work();
        },
    );
}

/// The cheapest circuit for a rule, for even and odd generations.
#[derive(Debug, Clone)]
enum Wiring {
    Conway,
    Totalistic([Polynomial<Totalistic>; 2]),
    Isotropic([Polynomial<Isotropic>; 2]),
    Diagram([Diagram; 2]),
    #[cfg(target_arch = "x86_64")]
    Lookup(Box<[Lookup; 2]>),
}

/// The [cost](Diagram::cost) of a diagram that takes as long as an isotropic polynomial.
const ISOTROPIC_COST: usize = 46;

impl Wiring {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn new(tables: &[Arrangements; 2], instructions: Level) -> Self {
        if *tables == [Rule::LIFE.table(false); 2] {
            return Self::Conway;
        }
        if let Some(rules) = polynomials(tables) {
            return Self::Totalistic(rules);
        }
        #[cfg(target_arch = "x86_64")]
        if instructions.as_avx512().is_some() {
            return Self::Lookup(Box::new(tables.each_ref().map(Lookup::new)));
        }
        let even = Diagram::new(&tables[0]);
        let odd = if tables[0] == tables[1] { even.clone() } else { Diagram::new(&tables[1]) };
        let diagrams = [even, odd];
        let isotropic = (cost_of(&diagrams) > ISOTROPIC_COST).then(|| polynomials(tables)).flatten();
        isotropic.map_or(Self::Diagram(diagrams), Self::Isotropic)
    }
}

fn polynomials<F: Form>([even, odd]: &[Arrangements; 2]) -> Option<[Polynomial<F>; 2]> {
    Some([Polynomial::new(even)?, Polynomial::new(odd)?])
}

fn cost_of([even, odd]: &[Diagram; 2]) -> usize {
    even.cost().max(odd.cost())
}

/// A rule, made ready for this processor.
#[derive(Debug, Clone)]
pub(crate) struct Kernel {
    instructions: Level,
    wiring: Wiring,
    states: States,
    alternates: bool,
}

impl Kernel {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self::with_instructions(rule, Level::new())
    }

    fn with_instructions(rule: &Rule, instructions: Level) -> Self {
        let tables = [false, true].map(|odd| rule.table(odd));
        Self {
            instructions,
            wiring: Wiring::new(&tables, instructions),
            states: States::of(rule).unwrap_or(States::Two),
            alternates: tables[0] != tables[1],
        }
    }

    /// A kernel for each instruction set that this processor has, the best first.
    #[cfg(test)]
    pub(crate) fn every_variant(rule: &Rule) -> Vec<Self> {
        let best = Level::new();
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        #[cfg(target_arch = "x86_64")]
        let levels =
            [best.as_avx512().map(Level::Avx512), best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)];
        levels.into_iter().flatten().map(|instructions| Self::with_instructions(rule, instructions)).collect()
    }

    pub(crate) fn states(&self) -> States {
        self.states
    }

    /// Whether odd and even generations follow different rules, as under most rules with B0.
    pub(crate) fn alternates(&self) -> bool {
        self.alternates
    }

    /// About how many times as long as Conway's rule this one takes.
    pub(crate) fn relative_cost(&self) -> f64 {
        let of_diagram = |cost: usize| cost as f64 / 7.0;
        let circuit = match &self.wiring {
            Wiring::Conway => 1.0,
            Wiring::Totalistic(_) => 2.0,
            Wiring::Isotropic(_) => of_diagram(ISOTROPIC_COST),
            Wiring::Diagram(diagrams) => of_diagram(cost_of(diagrams)),
            #[cfg(target_arch = "x86_64")]
            Wiring::Lookup(_) => 4.0,
        };
        circuit + (self.states.planes() - 1) as f64
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline]
    pub(crate) fn run<J: Job>(&self, job: J) {
        fearless_simd::dispatch!(self.instructions, simd => self.run_with(simd, job))
    }

    /// Leaves out the SSE4.2 that `dispatch!` would add: it lengthens the build, and has no wider vectors.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) fn run<J: Job>(&self, job: J) {
        match (self.instructions, &self.wiring) {
            (Level::Avx512(simd), Wiring::Lookup(rules)) => vectorize(
                simd,
                #[inline(always)]
                || job.run(simd, &**rules),
            ),
            (Level::Avx512(simd), _) => self.run_totalistic(simd, job),
            (Level::Avx2(simd), _) => self.run_with(simd, job),
            (other, _) => self.run_with(other.as_sse2().expect("every x86-64 processor has SSE2"), job),
        }
    }

    /// Each circuit gets a function of its own, so that Conway's does not pay for the stack that the others need.
    #[inline(always)]
    fn run_with<S: Simd, J: Job>(&self, simd: S, job: J) {
        match &self.wiring {
            Wiring::Isotropic(rules) => vectorize(
                simd,
                #[inline(always)]
                || job.run(simd, polynomial::Gates::new(simd, rules)),
            ),
            Wiring::Diagram(rules) => vectorize(
                simd,
                #[inline(always)]
                || job.run(simd, diagram::Gates::new(simd, rules)),
            ),
            _ => self.run_totalistic(simd, job),
        }
    }

    #[inline(always)]
    fn run_totalistic<S: Simd, J: Job>(&self, simd: S, job: J) {
        match &self.wiring {
            Wiring::Conway => vectorize(
                simd,
                #[inline(always)]
                || job.run(simd, Conway),
            ),
            Wiring::Totalistic(rules) => vectorize(
                simd,
                #[inline(always)]
                || job.run(simd, polynomial::Gates::new(simd, rules)),
            ),
            _ => unreachable!("the wiring was chosen for these instructions"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_avx512(rule: &str) -> Wiring {
        Kernel::every_variant(&rule.parse().unwrap()).pop().unwrap().wiring
    }

    #[test]
    fn only_an_isotropic_rule_with_a_long_diagram_gets_the_long_polynomial() {
        assert!(matches!(without_avx512("B36/S23"), Wiring::Totalistic(_)));
        for rule in ["B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8", "B02ck3aeq4jrtz5iy6n/S1e2ai3kr4cw5ej7c"] {
            assert!(matches!(without_avx512(rule), Wiring::Isotropic(_)), "{rule}");
        }
    }

    #[test]
    fn the_rules_that_people_use_need_few_selections() {
        for rule in ["B2-a/S12", "B3/S2-i34q", "B2n3/S23-q", "B2/S34H", "B13/S012V"] {
            let Wiring::Diagram([diagram, _]) = without_avx512(rule) else { panic!("{rule} has no diagram") };
            let selections: usize = diagram.chains.iter().map(|chain| chain.selections.len()).sum();
            assert!(selections <= 7, "{rule} needs {selections}");
        }
    }
}
