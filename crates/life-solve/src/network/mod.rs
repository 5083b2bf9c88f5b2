//! Variables that are dead or live, and constraints of at most ten variables each.
//!
//! The *state* of a constraint is its place in a table. That is the table's start plus a number in base 3, whose digit
//! `i` is 0 while its variable `i` is unknown, 1 if that is dead and 2 if it is live. So an assignment adds to the
//! states of the variable's constraints, and undoing it subtracts.

mod relation;
mod table;

use std::ops::Not;

use ahash::AHashMap;

pub(crate) use self::relation::Relation;
pub(crate) use self::table::Implication;
use self::table::{Shape, Slot};

/// The most variables in a constraint: nine cells and their result.
pub(crate) const ARITY: usize = 10;
pub(crate) const POWERS_OF_THREE: [u32; ARITY + 1] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049];

/// A variable with a state. Bit 0 is set for live, and the rest is the variable's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

/// What stands in one place of a relation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Term {
    Constant(bool),
    Variable(u32),
}

/// The distinct variables of a constraint, and its state while all are unknown.
#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    pub variables: [u32; ARITY],
    pub arity: u8,
    pub start: u32,
}

/// A variable's part in one constraint.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occurrence {
    pub constraint: u32,
    /// The power of three of its digit.
    pub weight: u32,
}

pub(crate) struct Network {
    pub constraints: Vec<Constraint>,
    /// What each state implies: the tables of all shapes of constraint, one after the other.
    pub implications: Vec<Implication>,
    /// For each variable: how many cells of generation 0 it stands for, if the population is limited.
    pub weights: Vec<u8>,
    /// Those of variable `v` are at `starts[v]..starts[v + 1]`.
    pub occurrences: Vec<Occurrence>,
    pub starts: Vec<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct NetworkBuilder {
    constraints: Vec<Constraint>,
    implications: Vec<Implication>,
    starts_by_shape: AHashMap<Shape, u32>,
}

impl Literal {
    pub fn new(variable: usize, is_live: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(is_live))
    }

    pub fn variable(self) -> usize {
        self.index() >> 1
    }

    pub fn is_live(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Term {
    pub const DEAD: Self = Self::Constant(false);
    pub const LIVE: Self = Self::Constant(true);
}

impl Constraint {
    pub fn variables(&self) -> &[u32] {
        &self.variables[..usize::from(self.arity)]
    }
}

impl Network {
    pub fn variables(&self) -> usize {
        self.weights.len()
    }

    #[inline]
    pub fn occurrences(&self, variable: usize) -> &[Occurrence] {
        &self.occurrences[self.starts[variable] as usize..self.starts[variable + 1] as usize]
    }
}

impl NetworkBuilder {
    /// Requires that the relation holds of these terms. A variable may stand in several places.
    pub fn require(&mut self, relation: Relation, terms: &[Term]) {
        let mut constraint = Constraint { variables: [0; ARITY], arity: 0, start: 0 };
        let mut shape = Shape { relation, slots: [Slot::Constant(false); ARITY] };
        for (slot, &term) in shape.slots.iter_mut().zip(terms) {
            *slot = match term {
                Term::Constant(is_live) => Slot::Constant(is_live),
                Term::Variable(variable) => Slot::Digit(digit_for(&mut constraint, variable)),
            };
        }
        constraint.start = *self.starts_by_shape.entry(shape).or_insert_with(|| {
            let start = self.implications.len() as u32;
            self.implications.extend(shape.table(constraint.arity.into()));
            start
        });
        self.constraints.push(constraint);
    }

    pub fn build(self, weights: Vec<u8>) -> Network {
        let Self { constraints, implications, .. } = self;
        let mut starts = vec![0; weights.len() + 1];
        for &variable in constraints.iter().flat_map(Constraint::variables) {
            starts[variable as usize] += 1;
        }
        for variable in 0..weights.len() {
            starts[variable + 1] += starts[variable];
        }
        // Each start is now the end of its list, and moves back as the list fills.
        let mut occurrences = vec![Occurrence::default(); starts[weights.len()] as usize];
        for (number, constraint) in constraints.iter().enumerate().rev() {
            for (&variable, weight) in constraint.variables().iter().zip(POWERS_OF_THREE) {
                starts[variable as usize] -= 1;
                occurrences[starts[variable as usize] as usize] = Occurrence { constraint: number as u32, weight };
            }
        }
        Network { constraints, implications, weights, occurrences, starts }
    }
}

/// The variable's digit in the constraint, which gains one if the variable is new to it.
fn digit_for(constraint: &mut Constraint, variable: u32) -> u8 {
    let known = constraint.variables().iter().position(|&other| other == variable);
    known.map(|digit| digit as u8).unwrap_or_else(|| {
        constraint.variables[usize::from(constraint.arity)] = variable;
        constraint.arity += 1;
        constraint.arity - 1
    })
}
