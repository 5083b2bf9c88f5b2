//! Keeps one shard of the answers: the first variables are split into cases, which are dealt out in turn.

use super::{Encoder, ITEMS_PER_LINK};
use crate::Shard;
use crate::network::{Literal, Relation, Term};
use crate::propagator::Propagator;

/// The cases differ greatly in size, so that a shard needs many to get its share.
const CASES_PER_SHARD: u64 = 64;

/// Lists the ways to make the first decisions that propagation does not refute.
struct Cases<'a> {
    propagator: Propagator<'a>,
    cell_variables: usize,
    shard: Shard,
    decisions: Vec<Literal>,
    count: u64,
    /// Whether a case has variables left that could split it.
    is_cut_short: bool,
    own: Vec<Vec<Literal>>,
}

impl Encoder<'_> {
    pub(super) fn require_shard(&mut self, shard: Shard) {
        let matched: Vec<Term> = self.cases(shard).iter().map(|case| self.matches(case)).collect();
        let any = self.chain(Relation::AnyLive, &matched, ITEMS_PER_LINK);
        self.require_live(any);
    }

    fn cases(&self, shard: Shard) -> Vec<Vec<Literal>> {
        let network = self.builder.clone().build(vec![0; self.positions.len()]);
        let mut cases = Cases {
            propagator: Propagator::new(&network),
            cell_variables: self.variables.places.len(),
            shard,
            decisions: Vec::new(),
            count: 0,
            is_cut_short: true,
            own: Vec::new(),
        };
        let is_possible = cases.propagator.propagate(|_, _, _| ()).is_ok();
        let mut depth = 0;
        while is_possible && cases.is_cut_short && cases.count < CASES_PER_SHARD * u64::from(shard.count) {
            (cases.count, cases.is_cut_short) = (0, false);
            cases.own.clear();
            cases.list(0, depth);
            depth += 1;
        }
        cases.own
    }

    /// A term that is live if all the literals are true.
    fn matches(&mut self, case: &[Literal]) -> Term {
        // Short links keep the number of their tables small.
        case.chunks(4).fold(Term::LIVE, |carried, literals| {
            let bits = literals.iter().rev().fold(0, |bits, literal| bits << 1 | u8::from(literal.is_live()));
            let items: Vec<Term> = literals.iter().map(|literal| Term::Variable(literal.variable() as u32)).collect();
            self.link(Relation::Matches(bits), carried, &items)
        })
    }
}

impl Cases<'_> {
    fn list(&mut self, first: usize, depth: usize) {
        let unknown = (first..self.cell_variables).find(|&variable| !self.propagator.is_known(variable));
        let Some(variable) = unknown.filter(|_| depth > 0) else {
            if self.count % u64::from(self.shard.count) == u64::from(self.shard.index) {
                self.own.push(self.decisions.clone());
            }
            self.count += 1;
            self.is_cut_short |= unknown.is_some();
            return;
        };
        let kept = self.propagator.trail.len();
        for literal in [false, true].map(|is_live| Literal::new(variable, is_live)) {
            self.propagator.assign(literal);
            if self.propagator.propagate(|_, _, _| ()).is_ok() {
                self.decisions.push(literal);
                self.list(variable + 1, depth - 1);
                self.decisions.pop();
            }
            self.propagator.undo(kept);
        }
    }
}
